#include "checker/schedule/schedule.h"

#include "checker/diagnose/remedies.h"
#include "checker/ledger/faults.h"
#include "checker/project/toolchain/toolchain.h"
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
#include "checker/schedule/changes.h"
#include "checker/schedule/pairs/pairs.h"
#include "checker/schedule/variants/variants.h"
#include "checker/source/graph.h"

/* With --changed-since, a fault that no change touches is not reported. */
static List *faults_in_scope(const Evidence *evidence) {
  List *faults = list_new();
  EACH (const Fault *, fault, evidence->faults) {
    bool in_scope = map_has(evidence->touched_words, fault->name) ||
                    map_has(evidence->touched_words, fault->macro);
    EACH (const Unit *, unit, list_concat(fault->compilation->units, fault->affected))
      in_scope |= !subject_of(evidence, unit)->out_of_scope;
    EACH (const Choice *, choice, fault->compilation->job->variant->choices)
      in_scope |= map_has(evidence->touched_words, choice->name);
    /* What stops a discovered macro in this way is seldom a finding. */
    bool only_stops =
        project_guesses(evidence->project, fault->compilation->configuration->variant) &&
        (fault->kind == FAULT_ERROR_DIRECTIVE || fault->outside_header_missing);
    if (in_scope && !only_stops)
      list_add(faults, fault);
  }
  return faults;
}

/* Finds a fault that blocks most headers, so that those are neither varied nor paired. */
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

/* After an interrupt, a header's error may be no fault in a language that was not yet tried. */
static void drop_unsettled(Evidence *evidence) {
  EACH (const Compilation *, each, list_copy(evidence->compilations))
    if (each->errors->len)
      evidence_remove_compilations(evidence, each->unit);
}

static void check_alone(Evidence *evidence, Compiler *compiler) {
  languages_choose(evidence, compiler, evidence->project->units);
  if (pool_interruption())
    drop_unsettled(evidence);
  roles_find(evidence, compiler);
  other_systems_try_targets(evidence, compiler);
  evidence->guard_groups = guards_shared(evidence->project, evidence->outside);
  alone_examine(evidence, compiler, list_copy(evidence->compilations));
}

static void check_other_languages(Obligations *obligations, Evidence *evidence,
                                  Compiler *compiler) {
  /* A header that compiles in a further language may have a device pass in that one. */
  for (List *due; (due = obligations_list(obligations, TOPIC_LANGUAGES))->len;)
    passes_add(evidence, compiler, due);
  twice_check(evidence, compiler, list_copy(evidence->compilations));
}

static void check_other_builds(Obligations *obligations, Evidence *evidence, Compiler *compiler) {
  if (evidence->needs & NEED_FEATURES)
    variants_check(obligations, evidence, compiler);
  fatal_warnings_find(evidence, compiler, obligations_list(obligations, TOPIC_WARNINGS));
  second_opinions_ask(evidence, compiler, obligations_list(obligations, TOPIC_JUDGES));
  staged_check(evidence, compiler, obligations_list(obligations, TOPIC_INSTALLED));
}

static void run_stages(Obligations *obligations, Evidence *evidence, Compiler *compiler,
                       Changes *changes, void (*say)(const char *news)) {
  begin(compiler, "step 1 of 5, each file alone");
  check_alone(evidence, compiler);
  find_main_blocker(evidence, say);
  if (begin(compiler, "step 2 of 5, other languages and devices"))
    check_other_languages(obligations, evidence, compiler);
  if (changes)
    changes_apply(changes, evidence);
  if (begin(compiler, "step 3 of 5, macros and platforms"))
    check_other_builds(obligations, evidence, compiler);
  if (evidence->needs & NEED_PAIRS && begin(compiler, "step 4 of 5, pairs of headers"))
    pairs_check(obligations, evidence, compiler);
  sources_close(evidence);
}

/* Without parses, what the files can include stands in for what they do. */
static void follow_text(Evidence *evidence, Changes *changes) {
  const Project *project = evidence->project;
  EACH (const Unit *, unit, project->units)
    EACH (Str, path,
          graph_reach(list_of(unit->path, NULL),
                      toolchain_search_path(project->toolchain, unit->flags), NULL, NULL))
      evidence_add_file(evidence, path);
  if (changes)
    changes_apply(changes, evidence);
}

bool schedule_run(Evidence *evidence, Runner *runner, void (*say)(const char *news),
                  GError **error) {
  Changes *changes = NULL;
  if (evidence->project->settings->changed_since &&
      !(changes = changes_read(evidence->project, error)))
    return false;
  Compiler *compiler = compiler_new(evidence, runner);
  Obligations *obligations = obligations_new(evidence, compiler);
  if (evidence->needs & NEED_ALONE)
    run_stages(obligations, evidence, compiler, changes, say);
  else
    follow_text(evidence, changes);
  obligations_finish(obligations);
  if (begin(compiler, "step 5 of 5, remedies"))
    remedies_find(compiler, faults_in_scope(evidence));
  changes_waive(evidence);
  if ((evidence->is_interrupted = pool_interruption()))
    ledger_block_open(evidence->ledger, str(POOL_INTERRUPTED));
  return true;
}
