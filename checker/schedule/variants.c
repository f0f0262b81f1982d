/* Each unit alone under the feature macros that reach it. */
#include "checker/project/derived.h"
#include "checker/schedule/faults.h"
#include "checker/schedule/stages.h"
#include "checker/schedule/trials.h"
#include "checker/source/text.h"

enum {
  /* Bytes of the project's text that trials under discovered macros may read in all. Past it, a
     macro gets trials of the headers that test it, and the rest see it in whole-set parses. */
  FULL_VARIATION_BYTES = 400 << 20,
  /* The same for the includers of headers that lose an include, under each setting. */
  LOST_INCLUDE_BYTES = 100 << 20,
  TRIALS_AT_ONCE = 150, /* their precompiled headers are on disk until all have run */
  OUTSIDE_DISCOUNT = 8, /* outside headers are mostly shared, but not after a GPU runtime */
};

typedef struct {
  const Feature *feature;
  List *reached; /* default trials */
  guint64 cost;
} Candidate;

typedef struct {
  Explorer *explorer;
  List *defaults; /* trials */
  List *pending;
  Map *asked;
  Map *costs; /* of the default trials, in bytes */
} Variation;

/* Returns whether that is a new trial. */
static bool ask(Variation *variation, const Trial *from, const List *defines) {
  const Project *project = variation->explorer->project;
  Unit *unit = from->unit;
  List *complete = setting_complete(project, defines), *own = list_new();
  EACH (Str, define, complete)
    if (!list_has(unit->required, define))
      list_add(own, define);
  if (!own->len || !project_allows(project, list_concat(own, unit->required)))
    return false;
  /* A build's own -D is a decision, not a switch to try. */
  EACH (Str, flag, unit->kind == UNIT_SOURCE ? unit->flags : NULL)
    EACH (Str, define, g_str_has_prefix(flag, "-D") ? own : NULL)
      if (define_name(str(flag + 2)) == define_name(define))
        return false;
  Str key = str_f("%u %d %s", unit->index, from->scene.language, list_join(own, " "));
  if (!map_add(variation->asked, key))
    return false;
  list_add(variation->pending, trial_ask(variation->explorer, unit, from->scene.language, own));
  return true;
}

/* The errors that the unit does not have by default. */
static const List *new_errors(Explorer *explorer, const Trial *trial) {
  const Trial *usual = trial_find(trial->unit, trial->scene.language, NULL);
  const List *errors = errors_of(explorer, trial->scene.facts),
             *old = errors_of(explorer, usual->scene.facts);
  List *fresh = list_new();
  bool derailed = false;
  EACH (const Error *, error, errors) {
    bool known = false;
    EACH (const Error *, before, old)
      known |= before->diag->at.file == error->diag->at.file &&
               before->diag->at.line == error->diag->at.line;
    derailed |= known && error->kind != FAULT_REDEFINITION &&
                (error->kind != FAULT_MISSING_NAME || old->len > 1);
    if (!known && (!derailed || (error->kind == FAULT_REDEFINITION &&
                                 error->other.file != error->diag->at.file)))
      list_add(fresh, error);
  }
  return fresh;
}

/* Returns the trials that ran. */
static List *run(Variation *variation) {
  Explorer *explorer = variation->explorer;
  List *trials = variation->pending;
  variation->pending = list_new();
  trials_finish(explorer);
  EACH (Trial *, trial, trials) {
    trial_keep(explorer, trial);
    if (trial->unit->kind != UNIT_HEADER)
      continue;
    faults_record(explorer, &trial->scene, new_errors(explorer, trial));
    if (trial->clean || !scene_guesses(explorer->project, &trial->scene))
      faults_record(explorer, &trial->scene, macro_clashes_of(explorer, trial->scene.facts));
  }
  return trials;
}

static void run_if_many(Variation *variation) {
  if (variation->pending->len >= TRIALS_AT_ONCE)
    run(variation);
}

/* A source has no kernels to gain from a macro that only outside headers test. */
static List *reaching(Explorer *explorer, const Trial *trial) {
  if (trial->unit->kind == UNIT_SOURCE)
    return trial->scene.language >= LANGUAGE_SYCL ? reach_focus(explorer->reach, trial->unit)
                                                  : list_new();
  return reach_facts(explorer->reach, trial->scene.facts);
}

static void vary_declared(Variation *variation) {
  Explorer *explorer = variation->explorer;
  do {
    EACH (const Trial *, usual, variation->defaults) {
      List *declared = list_new();
      EACH (const Trial *, trial, usual->unit->trials)
        EACH (const Feature *, feature, reaching(explorer, trial))
          if (feature->declared)
            list_add_once(declared, feature);
      EACH (const List *, defines, setting_combinations(explorer->project, declared))
        ask(variation, usual, defines);
    }
  } while (run(variation)->len);
}

static guint64 cost_of(const Variation *variation, const Trial *usual) {
  if (!map_has(variation->costs, usual)) {
    gsize cost = 0;
    EACH (Str, path, facts_files(usual->scene.facts)) {
      bool in_full = usual->scene.language >= LANGUAGE_CUDA ||
                     project_owns(variation->explorer->project, path);
      cost += text_get(path)->size / (in_full ? 1 : OUTSIDE_DISCOUNT);
    }
    map_set(variation->costs, usual, GSIZE_TO_POINTER(cost));
  }
  return GPOINTER_TO_SIZE(map_get(variation->costs, usual));
}

static int compare_cost(const void *left, const void *right) {
  const Candidate *a = left, *b = right;
  return COMPARE(a->cost, b->cost);
}

/* The discovered features, cheapest first. */
static List *find_candidates(const Variation *variation) {
  Explorer *explorer = variation->explorer;
  List *candidates = list_new();
  Map *by_feature = map_new();
  EACH (const Feature *, feature, explorer->project->features) {
    Candidate candidate = {feature, list_new(), 0};
    if (feature->declared)
      continue;
    list_add(candidates, COPY(candidate));
    map_set(by_feature, feature, list_last(candidates));
  }
  EACH (const Trial *, trial, candidates->len ? variation->defaults : NULL) {
    guint64 cost = cost_of(variation, trial);
    EACH (const Feature *, feature, reaching(explorer, trial)) {
      Candidate *candidate = map_get(by_feature, feature);
      if (!candidate)
        continue;
      list_add(candidate->reached, trial);
      candidate->cost += cost * feature->defines->len;
    }
  }
  return list_sort(candidates, compare_cost);
}

static bool depends_on(const Unit *unit, const Feature *feature, const Map *testers) {
  EACH (Str, path, unit->focus)
    if (map_has(testers, path) || text_mentions(text_get(path), feature->name))
      return true;
  return false;
}

static void vary_alone(Variation *variation, const Candidate *candidate, bool fully) {
  Explorer *explorer = variation->explorer;
  const Feature *feature = candidate->feature;
  const Map *testers = NULL;
  EACH (const Trial *, usual, candidate->reached) {
    bool in_full = fully && !usual->unit->out_of_scope;
    if (!in_full && !testers)
      testers = derived_testers(explorer->project, feature->name);
    if (in_full || depends_on(usual->unit, feature, testers))
      EACH (Str, define, feature->defines)
        ask(variation, usual, list_of(define, NULL));
    else
      map_add(explorer->evidence->partly_varied, feature->name);
  }
}

static bool loses_an_include(const Explorer *explorer, const Trial *trial) {
  bool partial = false;
  EACH (Str, define, trial->scene.defines)
    partial |= map_has(explorer->evidence->partly_varied, define_name(define));
  if (!partial || !trial->clean)
    return false;
  g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
  EACH_ENTRY (entry, trial->scene.facts)
    map_add(kept, entry->path);
  EACH_ENTRY (entry, trial_find(trial->unit, trial->scene.language, NULL)->scene.facts)
    if (!map_has(kept, entry->path))
      return true;
  return false;
}

static int compare_usual_cost(const void *left, const void *right, void *variation) {
  return COMPARE(cost_of(variation, *(const Trial *const *)left),
                 cost_of(variation, *(const Trial *const *)right));
}

/* `losers` are trials in one language and under one setting. */
static void vary_includers(Variation *variation, const List *losers, const List *lightest_first) {
  const Scene *scene = &((const Trial *)list_first(losers))->scene;
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  EACH (const Trial *, loser, losers)
    map_add(paths, loser->unit->path);
  guint64 spent = 0;
  EACH (const Trial *, usual, lightest_first) {
    if (usual->scene.language != scene->language || usual->unit->out_of_scope)
      continue;
    bool includes_one = false;
    EACH_ENTRY (entry, usual->scene.facts)
      includes_one = includes_one || map_has(paths, entry->path);
    if (includes_one && ask(variation, usual, scene->defines) &&
        (spent += cost_of(variation, usual)) > LOST_INCLUDE_BYTES)
      return;
  }
}

/* What a macro stops a header from including may be what another relied on. Whole-set parses
   would not show that, so those that include the header get trials of their own. The lightest
   come first: they have the fewest other ways to what was lost. */
static void follow_lost_includes(Variation *variation, const List *trials) {
  Map *losers = map_new();
  EACH (const Trial *, trial, trials)
    if (loses_an_include(variation->explorer, trial))
      list_add(map_list(losers, str_f("%d %s", trial->scene.language,
                                      list_join(trial->scene.defines, " "))),
               trial);
  List *lightest_first = list_copy(g_hash_table_size(losers) ? variation->defaults : NULL);
  g_ptr_array_sort_with_data(lightest_first, compare_usual_cost, variation);
  EACH (Str, setting, map_keys(losers)) {
    vary_includers(variation, map_get(losers, setting), lightest_first);
    run_if_many(variation);
  }
}

/* One macro may switch on the include that tests another. */
static void follow_new_reach(Variation *variation, const Trial *trial) {
  Explorer *explorer = variation->explorer;
  const Trial *usual = trial_find(trial->unit, trial->scene.language, NULL);
  if (!trial->clean || trial->scene.defines->len > 1 || trial->unit->kind != UNIT_HEADER)
    return;
  List *before = reaching(explorer, usual);
  bool partial =
      map_has(explorer->evidence->partly_varied, define_name(list_first(trial->scene.defines)));
  EACH (const Feature *, feature,
        partial ? reach_focus(explorer->reach, trial->unit) : reaching(explorer, trial))
    EACH (Str, define, list_has(before, feature) ? NULL : feature->defines)
      ask(variation, usual, list_concat(trial->scene.defines, list_of(define, NULL)));
}

static void vary_together(Variation *variation, const Trial *usual) {
  Explorer *explorer = variation->explorer;
  EACH (Str, path,
        usual->unit->kind == UNIT_HEADER || usual->scene.language >= LANGUAGE_SYCL
            ? usual->unit->focus
            : NULL)
    EACH (const List *, defines, setting_pairs_in(explorer->project, path))
      if (!faults_rule_out(explorer, defines))
        ask(variation, usual, defines);
}

static List *trials_since(const Explorer *explorer, guint count) {
  return g_ptr_array_remove_range(list_copy(explorer->evidence->trials), 0, count);
}

void variants_check(Explorer *explorer) {
  Variation variation = {explorer, list_new(), list_new(), map_new(), map_new()};
  EACH (Trial *, trial, explorer->evidence->trials)
    if (!trial->scene.facts->failure)
      list_add(variation.defaults, trial);
  guint first = explorer->evidence->trials->len;
  vary_declared(&variation);
  guint64 spent = 0;
  EACH (const Candidate *, candidate, find_candidates(&variation)) {
    spent += candidate->cost;
    vary_alone(&variation, candidate, spent <= FULL_VARIATION_BYTES);
    run_if_many(&variation);
  }
  run(&variation);
  List *singly = trials_since(explorer, first);
  follow_lost_includes(&variation, singly);
  EACH (const Trial *, trial, singly)
    follow_new_reach(&variation, trial);
  EACH (const Trial *, usual, variation.defaults) {
    vary_together(&variation, usual);
    run_if_many(&variation);
  }
  run(&variation);
  providers_find(explorer, explorer->evidence->faults);
  twice_check(explorer, trials_since(explorer, first));
}
