#include "checker/obligations/platforms.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/cross_targets.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/source/branches.h"
#include "checker/source/graph.h"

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

Str platform_standard(const Evidence *evidence, const Compilation *usual) {
  Language language = usual->configuration->language;
  Str needed = subject_of(evidence, usual->unit)->platform->standard;
  if (needed && standard_is_for(needed, language))
    return needed;
  return toolchain_standard(evidence->project->toolchain, language, usual->unit->flags);
}

static bool suits_standard(const Evidence *evidence, const Compilation *usual, Str name) {
  const Project *project = evidence->project;
  const Unit *unit = usual->unit;
  Language language = usual->configuration->language;
  Str own = platform_standard(evidence, usual);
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

static bool is_in_branch_not_taken(const Project *project, Place at, const Compilation *other) {
  return project_ships(project, at.file) && !compilation_reads(other, at);
}

bool platform_owns_error(const Project *project, const Error *error, const Compilation *other) {
  if (error->diag->kind == FAULT_ERROR_DIRECTIVE || error->diag->detail == DETAIL_ASSERTION)
    return false;
  EACH (const Diag *, note, error->notes)
    if (note->detail == DETAIL_MACRO_EXPANSION && is_in_branch_not_taken(project, note->at, other))
      return true;
  return is_in_branch_not_taken(project, error->diag->at, other) ||
         (error->diag->kind == FAULT_MISSING_NAME && error->name &&
          macros_definition(project->macros, error->name));
}

Outcome platform_too_old(const Evidence *evidence, const Compilation *usual, const Variant *variant,
                         const Error *error) {
  Str standard = variant->standard;
  if (!standard || !project_guesses_platform(evidence->project, variant) ||
      standard_number(standard) >= standard_number(platform_standard(evidence, usual)) ||
      platform_owns_error(evidence->project, error, usual))
    return (Outcome){0};
  return WAIVED(WAIVER_ROLE, str_f("taken not to be for use as %s, by the errors there", standard));
}

/* Whether a header that fails for a target is one that the project includes only elsewhere. */
static bool is_for_other_systems(const Evidence *evidence, const Compilation *compilation) {
  const Diag *stop = ((const Error *)list_first(compilation->errors))->diag;
  Str path = compilation->unit->path;
  if (stop->kind == FAULT_MISSING_INCLUDE)
    return sdk_of(stop->name) == SDK_UNIX &&
           inclusions_depend_on_system(evidence->inclusions, path);
  return stop->kind == FAULT_ERROR_DIRECTIVE && stop->at.file == path &&
         map_has(evidence->inclusions, path) &&
         macro_decides_branch(text_get(path), text_branch_at(text_get(path), stop->at.line),
                              macro_names_a_system);
}

Outcome platform_excuse(const Evidence *evidence, const Compilation *compilation) {
  const Project *project = evidence->project;
  const Error *first = list_first(compilation->errors);
  const Configuration *configuration = compilation->configuration;
  Str target = configuration->variant->target;
  if (!first)
    return (Outcome){0};
  if (!target)
    return platform_too_old(evidence,
                            alone_find(evidence, compilation->unit, configuration->language, NULL),
                            configuration->variant, first);
  if (is_for_other_systems(evidence, compilation))
    return WAIVED(WAIVER_ROLE, str_f("not for %s, as the project's own tests show", target));
  Str name = first->diag->kind == FAULT_MISSING_INCLUDE ? first->name : NULL;
  if (name && list_has(subject_of(evidence, compilation->unit)->added, str_f("<%s>", name)))
    return WAIVED(WAIVER_ROLE,
                  str_f("not tried for %s until their missing includes are added", target));
  Str native =
      name ? graph_find(name, toolchain_search_path(project->toolchain, compilation->unit->flags))
           : NULL;
  if (!native || project_ships(project, native) ||
      (sdk_of(name) == SDK_UNIX && project_ships(project, first->diag->at.file)))
    return (Outcome){0};
  return BLOCKED(str_f("it needs <%s>, which is not installed for that target; give its folder "
                       "after --, or exclude the header",
                       name),
                 NULL);
}
