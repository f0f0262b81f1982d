#include "checker/schedule/variants/discovered.h"

#include "checker/obligations/budgets.h"
#include "checker/obligations/macros.h"

struct Discovery {
  Queue *queue;
  Evidence *evidence;
  bool is_small;      /* all single settings together cost little, so none is cut */
  Map *partly_varied; /* the names of the features that not every header gets alone */
  guint64 spent;      /* on single settings */
};

/* The single settings of one feature. */
typedef struct {
  const Feature *feature;
  List *due; /* the cheapest first */
  guint64 cost;
} Singles;

Discovery *discovery_new(Queue *queue) {
  Discovery discovery = {.queue = queue, .evidence = queue->evidence, .partly_varied = map_new()};
  return COPY(discovery);
}

static int compare_due(const void *a, const void *b) {
  return COMPARE(((const Due *)a)->from->cost, ((const Due *)b)->from->cost);
}

static List *cheapest_first(const List *due) { return list_sort(list_copy(due), compare_due); }

static bool is_out_of_scope(const Discovery *discovery, const Due *due) {
  return subject_of(discovery->evidence, due->from->unit)->out_of_scope;
}

static void waive(const Discovery *discovery, const Due *due, Budget budget) {
  if (map_has(discovery->queue->asked, due->obligation))
    return;
  obligation_close(due->obligation, is_out_of_scope(discovery, due)
                                        ? WAIVED(WAIVER_UNCHANGED, str("no change can affect it"))
                                        : budget_outcome(budget, false));
}

/* Runs it while `spent` is below the allowance, and else waives it. */
static void spend(Discovery *discovery, const Due *due, Budget budget, guint64 allowance,
                  guint64 *spent) {
  if (*spent >= allowance)
    waive(discovery, due, budget);
  else if (queue_add(discovery->queue, due))
    *spent += due->from->cost;
}

static bool is_surplus_value(const Discovery *discovery, const Due *due) {
  guint index = 0;
  g_ptr_array_find(due->feature->choices, due->choice, &index);
  return !discovery->is_small && due->feature->kind == CHOICE_DEFINE &&
         index >= budget_amount(discovery->evidence, BUDGET_VALUES);
}

static int compare_singles(const void *a, const void *b) {
  return COMPARE(((const Singles *)a)->cost, ((const Singles *)b)->cost);
}

/* The cheapest first. */
static List *by_feature(Discovery *discovery, const List *due) {
  Map *lists = map_new();
  EACH (const Due *, each, cheapest_first(due))
    list_add(map_list(lists, each->feature), each);
  List *all = list_new();
  EACH (const Feature *, feature, discovery->evidence->features) {
    Singles singles = {.feature = feature, .due = map_get(lists, feature)};
    EACH (const Due *, each, singles.due)
      if (!is_surplus_value(discovery, each))
        singles.cost += each->from->cost;
    if (singles.due)
      list_add(all, COPY(singles));
  }
  return list_sort(all, compare_singles);
}

/* The files that test the macro, or a macro whose definition depends on it. */
static Map *find_testers(const MacroIndex *macros, const Feature *feature) {
  Map *files = map_new();
  EACH (Str, name, feature->macros ? feature->macros : list_of(feature->name, NULL))
    EACH (Str, derived, macros_derived(macros, name))
      EACH (const MacroSite *, site, macros_get(macros, derived)->tests)
        map_add(files, site->text->path);
  return files;
}

static bool mentions(Text *text, const Feature *feature) {
  EACH (Str, name, feature->macros)
    if (text_mentions(text, name))
      return true;
  return text_mentions(text, feature->name);
}

/* The default compilations that account for a file which tests the feature. Where several have such
   a file as a part, the lightest that reads it so stands for all. */
static Map *find_nearest(const Evidence *evidence, const Singles *singles) {
  const Map *testers = find_testers(evidence->project->macros, singles->feature);
  Map *nearest = map_new(), *served = map_new(), *seen = map_new();
  EACH (const Due *, due, singles->due) {
    const Compilation *usual = due->from;
    if (!map_add(seen, usual))
      continue;
    EACH (const Reading *, reading, readings_of(usual->trace)) {
      Str path = reading->text->path;
      if (!(map_has(testers, path) || mentions(reading->text, singles->feature)) ||
          !list_has(usual->focus, path))
        continue;
      if (map_add(map_map(served, usual->configuration), reading) ||
          usual->unit->kind == UNIT_SOURCE || path == usual->unit->path)
        map_add(nearest, usual);
    }
  }
  return nearest;
}

static void try_feature(Discovery *discovery, const Singles *singles, bool on_every_header) {
  const Evidence *evidence = discovery->evidence;
  const Map *nearest = NULL;
  if (!on_every_header || evidence->touched_files)
    nearest = find_nearest(evidence, singles);
  guint64 allowance = budget_amount(evidence, BUDGET_TESTED_TEXT);
  EACH (const Due *, due, singles->due) {
    if ((!on_every_header || is_out_of_scope(discovery, due)) && !map_has(nearest, due->from)) {
      map_add(discovery->partly_varied, singles->feature->name);
      waive(discovery, due, BUDGET_VARIED_TEXT);
    } else if (is_surplus_value(discovery, due)) {
      waive(discovery, due, BUDGET_VALUES);
    } else {
      spend(discovery, due, BUDGET_TESTED_TEXT, allowance, &discovery->spent);
    }
  }
}

static bool is_partly_varied(const Discovery *discovery, const Compilation *compilation) {
  EACH (const Choice *, choice, compilation->configuration->variant->choices)
    if (map_has(discovery->partly_varied, choice->name))
      return true;
  return false;
}

static bool loses_an_include(const Evidence *evidence, const Compilation *compilation) {
  g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
  EACH (const Entry *, entry, compilation->trace->entries)
    map_add(kept, entry->path);
  EACH (const Entry *, entry,
        alone_find(evidence, compilation->unit, compilation->configuration->language, NULL)
            ->trace->entries)
    if (!map_has(kept, entry->path))
      return true;
  return false;
}

static bool includes_any(const Compilation *compilation, const Map *paths) {
  EACH (const Entry *, entry, compilation->trace->entries)
    if (map_has(paths, entry->path))
      return true;
  return false;
}

/* What a macro stops a header from including may be what another relied on. Whole-set parses
   would not show that, so those that include the header get parses of their own. The lightest
   come first: they have the fewest other ways to what was lost. */
static void follow_lost_includes(Discovery *discovery, const List *due) {
  Map *losers = map_new(), *includers = map_new();
  List *configurations = list_new();
  EACH (const Compilation *, each, discovery->queue->done)
    if (each->clean && is_partly_varied(discovery, each) &&
        loses_an_include(discovery->evidence, each)) {
      list_add_once(configurations, each->configuration);
      map_add(map_map(losers, each->configuration), each->unit->path);
    }
  EACH (const Due *, each, cheapest_first(due)) {
    const Map *paths = map_get(losers, each->obligation->configuration);
    if (paths && !is_out_of_scope(discovery, each) && includes_any(each->from, paths))
      list_add(map_list(includers, each->obligation->configuration), each);
  }
  EACH (const Configuration *, configuration, configurations) {
    guint64 spent = 0, allowance = budget_amount(discovery->evidence, BUDGET_LOST_INCLUDES) /
                                   configurations->len;
    EACH (const Due *, each, map_get(includers, configuration))
      spend(discovery, each, BUDGET_LOST_INCLUDES, allowance, &spent);
    queue_run_if_long(discovery->queue);
  }
}

void discovery_try_singles(Discovery *discovery, const List *due) {
  guint64 spent = 0,
          allowance = budget_allowance(discovery->evidence, BUDGET_VARIED_TEXT, due_cost(due));
  discovery->is_small = allowance == G_MAXUINT64;
  EACH (const Singles *, singles, by_feature(discovery, due)) {
    spent += singles->cost;
    try_feature(discovery, singles, spent <= allowance);
    queue_run_if_long(discovery->queue);
  }
  queue_run(discovery->queue);
  follow_lost_includes(discovery, due);
  queue_run(discovery->queue);
}

/* Whether the compilation reads a test of the feature that the file's own header does not. */
static bool reads_a_new_test(const Evidence *evidence, const Compilation *compilation,
                             const Feature *feature) {
  EACH (const MacroSite *, site, macros_get(evidence->project->macros, feature->name)->tests) {
    const Unit *unit = project_unit(evidence->project, site->text->path);
    const Compilation *usual =
        unit ? alone_find(evidence, unit, compilation->configuration->language, NULL) : NULL;
    Place at = macro_site_place(site);
    if (list_has(compilation->focus, at.file) && compilation_reads(compilation, at) &&
        !(usual && compilation_reads(usual, at)))
      return true;
  }
  return feature->macros;
}

static bool is_nested_wanted(const Discovery *discovery, const Due *due) {
  if (!is_partly_varied(discovery, due->from) &&
      !map_has(discovery->partly_varied, due->feature->name))
    return true;
  return list_has(macros_in_focus(discovery->evidence, due->from), due->feature) &&
         reads_a_new_test(discovery->evidence, due->from, due->feature);
}

void discovery_try_nested(Discovery *discovery, const List *due) {
  EACH (const Due *, each, due) {
    if (is_surplus_value(discovery, each))
      waive(discovery, each, BUDGET_VALUES);
    else if (is_nested_wanted(discovery, each))
      queue_add(discovery->queue, each);
    else
      waive(discovery, each, BUDGET_VARIED_TEXT);
    queue_run_if_long(discovery->queue);
  }
  queue_run(discovery->queue);
}

void discovery_try_branch_pairs(Discovery *discovery, const List *due) {
  guint64 spent = 0,
          allowance = budget_allowance(discovery->evidence, BUDGET_BRANCH_PAIRS, due_cost(due));
  EACH (const Due *, each, cheapest_first(due)) {
    spend(discovery, each, BUDGET_BRANCH_PAIRS, allowance, &spent);
    queue_run_if_long(discovery->queue);
  }
  queue_run(discovery->queue);
}
