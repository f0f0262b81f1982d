#include "checker/obligations/platforms.h"

#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/cross_targets.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"

static bool suits_architecture(const Evidence *evidence, const Compilation *usual, Str name) {
  Language language = usual->configuration->language;
  const Unit *unit = usual->unit;
  if (!language_is_device(language) || !architectures_for(list_of(name, NULL), language)->len)
    return false;
  const List *stated = toolchain_architectures(evidence->project->toolchain, language, unit->flags);
  if (stated->len)
    return list_has(stated, name) && name != list_first(stated);
  /* One that needs a newer GPU than the default has shown that it is not for all. */
  return unit->kind == UNIT_HEADER && !subject_of(evidence, unit)->platform->architecture &&
         !subject_target(evidence, unit) && name != architecture_default(language) &&
         !feature_find(evidence->project->features, choice_option(CHOICE_ARCHITECTURE));
}

static bool suits_standard(const Evidence *evidence, const Compilation *usual, Str name) {
  const Project *project = evidence->project;
  const Unit *unit = usual->unit;
  Language language = usual->configuration->language;
  Str own = compilation_standard(evidence, usual);
  if (!standard_is_for(name, language))
    return false;
  if (project->settings->standards->len)
    return name != own;
  if (language_is_device(language) || standard_number(name) == standard_number(own))
    return false;
  bool is_tested = list_has(unit->tested_platforms, choice_of_platform(CHOICE_STANDARD, name));
  if (standard_number(name) > standard_number(own))
    return name == standard_newest(language) || (is_tested && language < LANGUAGE_CUDA);
  /* A standard that the flags name, or that the header needs, rules out the older ones. */
  return is_tested && !toolchain_states_standard(project->toolchain, language, unit->flags) &&
         own == toolchain_standard(project->toolchain, language, unit->flags);
}

static bool suits(const Evidence *evidence, const Compilation *usual, const Choice *choice) {
  Language language = usual->configuration->language;
  Str value = choice->value;
  if (choice->kind == CHOICE_ARCHITECTURE)
    return suits_architecture(evidence, usual, value);
  if (usual->unit->kind != UNIT_HEADER)
    return false;
  if (choice->kind == CHOICE_STANDARD)
    return suits_standard(evidence, usual, value);
  if (choice->kind == CHOICE_WITHOUT)
    return language == LANGUAGE_CXX && list_has(usual->unit->tested_platforms, choice) &&
           !list_has(usual->job->flags, str_f("-fno-%s", value));
  return !language_is_device(language) && !subject_target(evidence, usual->unit) &&
         cross_target_is_for(cross_target_find(evidence->project->settings, value), language);
}

bool platform_suits(const Evidence *evidence, const Compilation *usual, const Variant *variant) {
  EACH (const Choice *, choice, variant->choices)
    if (!choice_is_macro(choice) && !suits(evidence, usual, choice))
      return false;
  return true;
}

Outcome platform_obstacle(const Evidence *evidence, const Compilation *usual,
                          const Variant *variant) {
  const Project *project = evidence->project;
  Language language = usual->configuration->language;
  Str target = variant->target;
  if (target && language >= LANGUAGE_CUDA)
    return WAIVED(WAIVER_ROLE, str("CUDA and HIP code is not tried for other targets"));
  Str obstacle = target || variant->standard
                     ? toolchain_obstacle(project->toolchain, language, usual->unit, variant)
                     : NULL;
  /* Where no C++ library can be had for it, the target is one for C. */
  bool is_optional =
      project_guesses_platform(project, variant) ||
      (str_in(target, "musl") && language != subject_of(evidence, usual->unit)->language);
  return !obstacle     ? (Outcome){0}
         : is_optional ? WAIVED(WAIVER_ROLE, obstacle)
                       : BLOCKED(obstacle, NULL);
}
