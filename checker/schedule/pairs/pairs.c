#include "checker/schedule/pairs/pairs.h"

#include "checker/obligations/budgets.h"
#include "checker/project/tree/guards.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/pairs/candidates.h"
#include "checker/schedule/pairs/macro_pairs.h"
#include "checker/schedule/pairs/whole_sets.h"

static void keep_apart(Conflicts *conflicts, const Unit *a, const Unit *b, Outcome outcome) {
  if (a != b)
    conflicts_forbid(conflicts, list_of(a, b, NULL), configuration_get(LANGUAGE_NONE, NULL),
                     outcome);
}

static void forbid_impossible(Conflicts *conflicts) {
  const Project *project = conflicts->evidence->project;
  Outcome stated =
      WAIVED(WAIVER_CONFIGURATION, str("'never-with' keeps it apart from other headers"));
  EACH (const Unit *, unit, project->units)
    if (unit->never_with)
      EACH (const Unit *, other, project->units)
        if (unit_matches(project, other, unit->never_with)) {
          keep_apart(conflicts, unit, other, stated);
          keep_apart(conflicts, other, unit, stated);
        }
  EACH (const List *, namesakes, conflicts->evidence->guard_groups)
    EACH (Str, a, namesakes)
      EACH (Str, b, namesakes)
        if (project_unit(project, a) && project_unit(project, b) &&
            project_original(project, a) != project_original(project, b))
          keep_apart(
              conflicts, project_unit(project, a), project_unit(project, b),
              WAIVED(WAIVER_ROLE, str("not combined with another header that has the same guard")));
}

/* A set holds headers for C++ alone, and for newer standards: each counts where it parses. */
static Outcome vendor_outcome(const Compilation *vendor, const Map *usable_sets) {
  const Error *error = list_first(vendor->errors);
  if (vendor->clean)
    return PROVED(vendor->facts);
  if (error && map_has(usable_sets, vendor->unit->set))
    return FAILED(NULL);
  return BLOCKED(str_f("--with %s: it does not parse alone as %s: %s", vendor->unit->set,
                       language_title(vendor->configuration->language),
                       error ? error->diag->text : vendor->facts->failure),
                 NULL);
}

static void compile_vendors(Evidence *evidence, Compiler *compiler) {
  const List *compilations = pairs_list_vendors(evidence);
  alone_compile(compiler, compilations);
  Map *usable_sets = map_new();
  EACH (const Compilation *, each, compilations)
    if (each->clean) {
      list_add(subject_edit(evidence, each->unit)->compilations, each);
      map_add(usable_sets, each->unit->set);
      EACH (const Entry *, entry, each->trace->entries)
        evidence_add_file(evidence, entry->path);
    }
  evidence->guard_groups = guards_shared(evidence->project, evidence->outside);
  EACH (const Compilation *, each, compilations) {
    evidence_close(evidence, CHECK_ALONE, each, vendor_outcome(each, usable_sets));
    /* One reason is enough for a set of which nothing parses. */
    map_add(usable_sets, each->unit->set);
  }
}

/* Whether each group under a discovered macro can have as many orders as the usual one took. */
static bool affords_orders(const Evidence *evidence, const LanguagePairs *pairs,
                           const List *usual_orders) {
  enum { LEAST_ORDERS = 2 };
  const PairGroup *usual = list_first(pairs->usual);
  if (!usual)
    return true;
  guint64 demand = compilations_cost(evidence->project, usual->members) *
                   MAX(usual_orders->len, LEAST_ORDERS) * pairs->guessed->len;
  return demand <= budget_allowance(evidence, BUDGET_MACRO_ORDERS, demand);
}

static void run_or_waive(Conflicts *conflicts, const List *groups, bool is_affordable) {
  if (is_affordable)
    whole_sets_parse(conflicts, groups);
  else
    EACH (const PairGroup *, group, groups)
      pair_group_close(conflicts->evidence->ledger, group,
                       budget_outcome(BUDGET_MACRO_ORDERS, false));
}

/* So many of the clean orders; where there is none, the heaviest header stands for one. */
static List *whole_set_orders(const Evidence *evidence, const PairGroup *usual,
                              const List *clean_orders, guint count) {
  List *orders = list_copy(clean_orders);
  g_ptr_array_set_size(orders, (int)MIN(orders->len, count));
  if (orders->len)
    return orders;
  const Compilation *heaviest = NULL;
  EACH (const Compilation *, member, usual->members)
    if (map_has(usual->focus, member->unit) && !subject_of(evidence, member->unit)->out_of_scope &&
        (!heaviest || member->weight > heaviest->weight))
      heaviest = member;
  return list_of(heaviest, NULL);
}

/* The groups go from fewer macros to more, so that no fault is found twice. */
static void check_language(Conflicts *conflicts, const LanguagePairs *pairs) {
  const Evidence *evidence = conflicts->evidence;
  Candidates *candidates = candidates_new(conflicts, pairs->compilations);
  candidates_check(candidates, pairs->usual);
  const List *orders = whole_sets_parse(conflicts, pairs->usual);
  candidates_check(candidates, pairs->declared);
  whole_sets_parse(conflicts, pairs->declared);
  candidates_check(candidates, pairs->guessed);
  bool is_affordable = affords_orders(evidence, pairs, orders);
  run_or_waive(conflicts, pairs->guessed, is_affordable);
  if (pairs->macro_pairs)
    macro_pairs_check(
        conflicts,
        whole_set_orders(evidence, list_first(pairs->usual), orders, is_affordable ? 1 : 2),
        pairs->macro_pairs);
}

void pairs_check(Obligations *obligations, Evidence *evidence, Compiler *compiler) {
  compile_vendors(evidence, compiler);
  Conflicts *conflicts = conflicts_new(evidence, compiler);
  forbid_impossible(conflicts);
  EACH (const LanguagePairs *, pairs, obligations_list_pairs(obligations))
    check_language(conflicts, pairs);
}
