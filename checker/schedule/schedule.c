#include "checker/schedule/schedule.h"

#include "checker/diagnose/remedies.h"
#include "checker/ledger/faults.h"
#include "checker/project/roles/features.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/files.h"
#include "checker/project/tree/guards.h"
#include "checker/run/pool.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/alone/fatal_warnings.h"
#include "checker/schedule/alone/languages.h"
#include "checker/schedule/alone/other_systems.h"
#include "checker/schedule/alone/passes.h"
#include "checker/schedule/alone/roles.h"
#include "checker/schedule/alone/second_opinions.h"
#include "checker/schedule/alone/sources.h"
#include "checker/schedule/alone/staged.h"
#include "checker/schedule/alone/twice.h"
#include "checker/schedule/budgets.h"
#include "checker/schedule/changes.h"
#include "checker/schedule/pairs/pairs.h"
#include "checker/schedule/variants/variants.h"
#include "checker/source/graph.h"

static void list_obligations(Evidence *evidence) {
  const Project *project = evidence->project;
  Ledger *ledger = evidence->ledger;
  EACH (const Remark *, remark, project->unreadable)
    ledger_note(ledger,
                (Obligation){CHECK_ALONE, remark->file, NULL, true, BLOCKED(remark->reason, NULL)});
  EACH (const Remark *, remark, project->skipped)
    ledger_note(ledger, (Obligation){CHECK_ALONE, remark->file, NULL, true,
                                     WAIVED(WAIVER_CONFIGURATION, remark->reason)});
  EACH (Str, path, evidence->needs & NEED_ALONE ? map_keys(project->files) : NULL) {
    bool is_source = files_is_source(path);
    if (is_source && (!project_unit(project, path) || !(evidence->needs & NEED_SOURCES)))
      continue;
    ledger_list(ledger, CHECK_ALONE, path, NULL, true);
    if (evidence->needs & NEED_FEATURES)
      ledger_list(ledger, CHECK_SETTINGS, path, NULL, true);
    if (evidence->needs & NEED_PAIRS && !is_source)
      ledger_list(ledger, CHECK_PAIRS, path, NULL, true);
  }
}

/* With --changed-since, a fault that no change touches is not reported. */
static List *faults_in_scope(const Evidence *evidence) {
  List *faults = list_new();
  EACH (const Fault *, fault, evidence->faults) {
    bool in_scope = map_has(evidence->touched_words, fault->name) ||
                    map_has(evidence->touched_words, fault->macro);
    EACH (const Unit *, unit, list_concat(fault->compilation->units, fault->affected))
      in_scope |= !subject_of(evidence, unit)->out_of_scope;
    EACH (Str, define, fault->compilation->job->defines)
      in_scope |= map_has(evidence->touched_words, define_name(define));
    /* What stops a discovered macro in this way is seldom a finding. */
    bool only_stops =
        project_guesses(evidence->project, fault->compilation->configuration->defines) &&
        (fault->kind == FAULT_ERROR_DIRECTIVE || fault->outside_header_missing);
    if (in_scope && !only_stops)
      list_add(faults, fault);
  }
  return faults;
}

/* What lies behind it would be the same fault, over and over. */
static void find_main_blocker(Evidence *evidence, void (*say)(const char *news)) {
  Map *blocked = map_new();
  guint headers = 0;
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *alone = unit->kind == UNIT_HEADER ? alone_default(evidence, unit) : NULL;
    headers += alone != NULL;
    if (alone && alone->blocker)
      list_add(map_list(blocked, alone->blocker), unit);
  }
  EACH (const Fault *, fault, evidence->faults) {
    guint count = list_length(map_get(blocked, fault));
    if (!fault_blocks_most(count, headers))
      continue;
    evidence->main_blocker = fault;
    say(fault_describe(
        evidence->project,
        str_f("one fault blocks %u of %u headers, which are checked no further", count, headers),
        fault));
  }
}

/* Returns whether the stage is to run. */
static bool begin(Compiler *compiler, const char *stage) {
  runner_set_stage(compiler->runner, stage);
  return !pool_interruption();
}

static void compile_all(Evidence *evidence, Compiler *compiler, Changes *changes,
                        void (*say)(const char *news)) {
  const Project *project = evidence->project;
  begin(compiler, "step 1 of 5, each file alone");
  languages_choose(evidence, compiler, project->units);
  /* Its error may be no fault in a language that was not yet tried, or given an includer. */
  EACH (const Compilation *, each, pool_interruption() ? list_copy(evidence->compilations) : NULL)
    if (each->errors->len)
      evidence_remove_compilations(evidence, each->unit);
  roles_find(evidence, compiler);
  other_systems_try_targets(evidence, compiler);
  evidence->guard_groups = guards_shared(project, evidence->outside);
  alone_examine(evidence, compiler, list_copy(evidence->compilations));
  find_main_blocker(evidence, say);
  if (begin(compiler, "step 2 of 5, other languages and devices")) {
    passes_add(evidence, compiler);
    twice_check(evidence, compiler, list_copy(evidence->compilations));
  }
  if (changes)
    changes_apply(changes, evidence);
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_HEADER && alone_default(evidence, unit))
      evidence->weight += budget_cost_of(project, alone_default(evidence, unit));
  evidence->features = features_find(project, evidence->outside, evidence->unvaried);
  evidence->reach = reach_new(project, evidence->features);
  if (evidence->needs & NEED_FEATURES && begin(compiler, "step 3 of 5, macros and platforms"))
    variants_check(evidence, compiler);
  if (evidence->needs & NEED_WARNINGS)
    fatal_warnings_find(evidence, compiler);
  if (evidence->needs & NEED_PLATFORMS)
    second_opinions_ask(evidence, compiler);
  if (evidence->needs & NEED_INSTALL && project->install)
    staged_check(evidence, compiler);
  if (evidence->needs & NEED_PAIRS && begin(compiler, "step 4 of 5, pairs of headers")) {

    pairs_check(evidence, compiler);
  }
  roles_close_parts(evidence);
  sources_close(evidence);
  if (begin(compiler, "step 5 of 5, remedies"))
    remedies_find(compiler, faults_in_scope(evidence));
}

/* Without parses, what the files can include stands in for what they do. */
static void follow_text(Evidence *evidence, Changes *changes) {
  const Project *project = evidence->project;
  EACH (const Unit *, unit, project->units)
    EACH (Str, path,
          graph_reach(list_of(unit->path, NULL),
                      toolchain_search_path(project->toolchain, unit->flags), NULL, NULL))
      evidence_add_file(evidence, path);
  evidence->guard_groups = guards_shared(project, evidence->outside);
  if (changes)
    changes_apply(changes, evidence);
}

bool schedule_run(Evidence *evidence, Runner *runner, void (*say)(const char *news),
                  GError **error) {
  Changes *changes = NULL;
  if (evidence->project->settings->changed_since &&
      !(changes = changes_read(evidence->project, error)))
    return false;
  list_obligations(evidence);
  if (evidence->needs & NEED_ALONE)
    compile_all(evidence, compiler_new(evidence, runner), changes, say);
  else
    follow_text(evidence, changes);
  changes_waive(evidence);
  if ((evidence->is_interrupted = pool_interruption()))
    ledger_block_open(evidence->ledger, str(POOL_INTERRUPTED));
  return true;
}
