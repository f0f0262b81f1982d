#include "rules/policy/platform_excuses.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/roles/language.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/source/branches.h"
#include "checker/source/graph.h"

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

Outcome excuse_for_old_standard(const Evidence *evidence, const Compilation *usual,
                                const Variant *variant, const Error *error) {
  Str standard = variant->standard;
  if (!standard || !project_guesses_platform(evidence->project, variant) ||
      standard_number(standard) >= standard_number(compilation_standard(evidence, usual)) ||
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

Outcome excuse_for_platform(const Evidence *evidence, const Compilation *compilation) {
  const Project *project = evidence->project;
  const Error *first = list_first(compilation->errors);
  const Configuration *configuration = compilation->configuration;
  Str target = configuration->variant->target;
  if (!first)
    return (Outcome){0};
  if (!target)
    return excuse_for_old_standard(
        evidence, alone_find(evidence, compilation->unit, configuration->language, NULL),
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

/* A branch that stops, or that asks for a header which is not here, is no offer on this machine.
 * And a C header may refuse C++. */
static bool is_withdrawn(const Compilation *compilation, bool is_offered) {
  const Error *first = list_first(compilation->errors);
  FaultKind kind = first ? first->diag->kind : FAULT_OTHER;
  const Directive *test =
      kind == FAULT_ERROR_DIRECTIVE && first->diag->at.file == compilation->unit->path
          ? text_branch_at(text_get(first->diag->at.file), first->diag->at.line)
          : NULL;
  if (test && !test->earlier && directive_tested(test)->len == 1 &&
      directive_mentions(test, str("__cplusplus")) &&
      macro_is_tested_for_presence(test, list_first(directive_tested(test))))
    return true;
  return is_offered && (kind == FAULT_MISSING_INCLUDE || kind == FAULT_ERROR_DIRECTIVE);
}

Outcome excuse_for_language(const Compilation *compilation, bool is_offered) {
  if (!is_withdrawn(compilation, is_offered))
    return (Outcome){0};
  return WAIVED(WAIVER_ROLE, str_f("their branches for %s stop on this machine",
                                   language_title(compilation->configuration->language)));
}

Outcome excuse_for_other_port(const Evidence *evidence, const Compilation *compilation) {
  const Unit *unit = compilation->unit;
  Language language = compilation->configuration->language;
  if (language_host_pass(language) != LANGUAGE_CUDA ||
      !language_takes_hip(evidence->project, unit, compilation->trace) ||
      language_takes_hip(evidence->project, unit,
                         alone_find(evidence, unit, language, NULL)->trace))
    return (Outcome){0};
  return WAIVED(WAIVER_ROLE, str_f("HIP%s, which takes a run with that build's flags",
                                   variant_describe(compilation->configuration->variant)));
}
