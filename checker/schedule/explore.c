#include "checker/schedule/explore.h"

#include "checker/diagnose/errors.h"
#include "checker/project/features.h"
#include "checker/project/flags.h"
#include "checker/project/guards.h"
#include "checker/project/implementation.h"
#include "checker/project/units.h"
#include "checker/schedule/changes.h"
#include "checker/schedule/drift.h"
#include "checker/schedule/stages.h"
#include "checker/source/graph.h"
#include "rules/common/old_names.h"

static Evidence *evidence_new(Project *project, unsigned needs) {
  Evidence evidence = {.project = project,
                       .trials = list_new(),
                       .faults = list_new(),
                       .drifts = list_new(),
                       .unavailable = list_new(),
                       .unchecked = list_copy(project->unreadable),
                       .old_uses = list_new(),
                       .reached = map_new(),
                       .partly_varied = map_new(),
                       .needs = needs};
  return COPY(evidence);
}

static Explorer explorer_new(Project *project, Runner *runner, unsigned needs) {
  return (Explorer){.project = project,
                    .evidence = evidence_new(project, needs),
                    .toolchain = toolchain_new(project),
                    .runner = runner,
                    .asked = list_new(),
                    .queued = list_new(),
                    .once = list_new(),
                    .bans = list_new(),
                    .faults = map_new(),
                    .symptoms = map_new(),
                    .errors = map_new(),
                    .old_lines = map_new(),
                    .counted = map_new(),
                    .refuted = map_new(),
                    .usable_flags = map_new(),
                    .replays = map_new(),
                    .shared = map_new()};
}

/* Clang gives no reason when it cannot even start, so the flag is found by leaving each out. */
static bool fail_on_flags(Explorer *explorer, const List *flags, GError **error) {
  Str reason = flags_rejection(explorer, flags);
  if (!runner_probe(explorer->runner, flags)->failure)
    return fail(error, "clang rejects the flags: %s", reason);
  EACH (Str, flag, explorer->project->settings->flags) {
    List *others = list_copy(flags);
    if (g_ptr_array_remove(others, (void *)flag) &&
        !runner_probe(explorer->runner, flags_intern(others))->failure)
      return fail(error, "clang rejects the flag '%s'", flag);
  }
  return fail(error, "%s with the flags '%s'", reason,
              list_join(explorer->project->settings->flags, " "));
}

/* Flags need not suit a language that no file is in. */
static bool check_flags(Explorer *explorer, GError **error) {
  bool seen[LANGUAGE_COUNT] = {false};
  EACH (const Unit *, unit,
        explorer->project->settings->flags->len ? explorer->project->units : NULL) {
    Language ladder[LANGUAGE_COUNT];
    language_ladder(explorer->toolchain, &explorer->dialect, unit, ladder);
    if (seen[*ladder] || toolchain_lacks(explorer->toolchain, *ladder, unit->flags))
      continue;
    seen[*ladder] = true;
    const List *flags = toolchain_flags(explorer->toolchain, *ladder, NULL);
    if (flags_rejection(explorer, flags))
      return fail_on_flags(explorer, flags, error);
  }
  return true;
}

static bool prepare(Explorer *explorer, GError **error) {
  Project *project = explorer->project;
  Toolchain *toolchain = explorer->toolchain;
  const List *flags =
      toolchain_flags(toolchain, toolchain->has_sycl ? LANGUAGE_SYCL : LANGUAGE_CXX, NULL);
  if (flags_rejection(explorer, flags) &&
      !flags_rejection(explorer, toolchain_flags(toolchain, LANGUAGE_C, NULL)))
    flags = toolchain_flags(toolchain, LANGUAGE_C, NULL);
  if (flags_rejection(explorer, flags))
    return fail_on_flags(explorer, flags, error);
  const List *search_path = runner_search_path(explorer->runner, flags);
  units_prepare(project, toolchain, search_path);
  explorer->dialect = language_dialect(toolchain);
  explorer->evidence->installed_sets = units_installed_sets(search_path);
  if (!check_flags(explorer, error) || !units_add_vendors(project, search_path, error))
    return false;
  return !project->settings->changed_since || changes_apply(project, toolchain, error);
}

static void read_text(Explorer *explorer) {
  Evidence *evidence = explorer->evidence;
  old_names_find(evidence, explorer->toolchain);
  errors_index_old_names(explorer);
  evidence->suggested_sets = units_suggest_sets(explorer->project);
  if (explorer_needs(explorer, NEED_BACKENDS))
    evidence->sycl_backends = implementation_get(explorer->toolchain)->backends;
}

static void parse_all(Explorer *explorer) {
  Evidence *evidence = explorer->evidence;
  ladder_climb(explorer);
  evidence->guard_groups = guards_shared(explorer->project, evidence->reached);
  alone_check(explorer);
  twice_check(explorer, list_copy(evidence->trials));
  discover_features(explorer->project, evidence->reached);
  explorer->reach = reach_new(explorer->project);
  if (explorer_needs(explorer, NEED_FEATURES))
    variants_check(explorer);
  if (explorer_needs(explorer, NEED_LAYOUTS))
    drift_check_macros(explorer);
  if (explorer_needs(explorer, NEED_PAIRS))
    pairs_check(explorer);
  if (explorer_needs(explorer, NEED_MACRO_PAIRS))
    combos_check(explorer);
  sources_check(explorer);
  cures_find(explorer);
}

/* Without parses, what the headers can include stands in for what they do. */
static void follow_text(Explorer *explorer) {
  Evidence *evidence = explorer->evidence;
  EACH (const Unit *, unit, explorer->project->units) {
    const List *flags = toolchain_flags(explorer->toolchain, explorer->dialect.cxx, unit->flags);
    if (!map_has(evidence->reached, unit->path))
      EACH (Str, path,
            includes_reachable(unit->path, runner_search_path(explorer->runner, flags), NULL))
        map_add(evidence->reached, path);
  }
  evidence->guard_groups = guards_shared(explorer->project, evidence->reached);
}

Evidence *explore(Project *project, Runner *runner, unsigned needs, GError **error) {
  Explorer explorer = explorer_new(project, runner, needs);
  if (!prepare(&explorer, error))
    return NULL;
  read_text(&explorer);
  if (needs & NEED_ALONE)
    parse_all(&explorer);
  else
    follow_text(&explorer);
  return explorer.evidence;
}
