#include "checker/schedule/pairs/macro_pairs.h"

#include "checker/obligations/budgets.h"
#include "checker/obligations/covering.h"

static void rule_out_forbidden(Covering *covering, const Conflicts *conflicts, Language language,
                               guint from) {
  EACH (const ForbiddenSequence *, sequence, conflicts->forbidden)
    if (sequence_index >= from && sequence->configuration->language <= language &&
        sequence->configuration->variant->count)
      list_add_once(covering->ruled_out, sequence->configuration->variant);
}

static Covering *covering_for(const Conflicts *conflicts, Language language) {
  const Evidence *evidence = conflicts->evidence;
  Map *tried = map_new();
  List *failing = list_new();
  EACH (const Compilation *, each, evidence->compilations) {
    const Configuration *configuration = each->configuration;
    if (each->unit->kind != UNIT_HEADER || configuration->language != language)
      continue;
    if (!each->clean && alone_find(evidence, each->unit, language, NULL)->clean)
      list_add_once(failing, configuration->variant);
    EACH (const Choice *, choice, configuration->variant->choices)
      if (!each->same_as && (choice_is_macro(choice) || choice->kind == CHOICE_ARCHITECTURE))
        map_set(tried, choice->spelling, choice);
  }
  List *choices = list_new(), *declared = list_new();
  EACH (Str, spelling, map_keys(tried)) {
    const Choice *choice = map_get(tried, spelling);
    if (!list_has(failing, variant_plus(NULL, choice)))
      list_add(choices, choice);
    if (!project_guesses(evidence->project, variant_plus(NULL, choice)))
      list_add(declared, choice);
  }
  Covering *covering = covering_new(evidence->project, choices);
  list_add_all(covering->ruled_out, failing);
  rule_out_forbidden(covering, conflicts, language, 0);
  /* Declared macros have met each other already. */
  covering_close(covering, declared);
  return covering;
}

static guint64 weigh(const Evidence *evidence, const Compilation *order) {
  List *members = list_new();
  EACH (const Unit *, unit, order->units)
    list_add_all(members, list_of(alone_default(evidence, unit), NULL));
  return compilations_cost(evidence->project, members);
}

/* Leaves open only the pairs of choices that have not been made yet. */
static void narrow_to_unseen(Covering *covering, const Map *seen) {
  guint count = covering->choices->len;
  EACH (const Choice *, choice, covering->choices)
    for (guint other = 0; map_has(seen, choice) && other < count; other++) {
      bits_remove(covering->open[choice_index], other);
      bits_remove(covering->open[other], choice_index);
    }
}

/* Returns whether they are all clean. */
static bool try_variant(Conflicts *conflicts, const List *orders, const Variant *variant) {
  List *tried = list_new();
  EACH (const Compilation *, order, orders)
    list_add(tried, compiler_ask(conflicts->compiler, order->configuration->language, variant,
                                 order->units, 0));
  compiler_finish(conflicts->compiler);
  EACH (const Compilation *, each, tried) {
    if (each->facts->failure)
      conflicts_examine(conflicts, each);
    else
      conflicts_examine_order(conflicts, each, NULL);
    if (!each->clean)
      return false;
  }
  return true;
}

/* A choice that goes with no other is still made once, for the headers that were not tried alone.
 */
static const Variant *next_single(const Covering *covering, const Map *seen) {
  EACH (const Choice *, choice, covering->choices) {
    const Variant *single = project_complete(covering->project, variant_plus(NULL, choice));
    if (single && !map_has(seen, choice) && !list_has(covering->ruled_out, single))
      return single;
  }
  return NULL;
}

void macro_pairs_check(Conflicts *conflicts, const List *orders, Obligation *obligation) {
  Evidence *evidence = conflicts->evidence;
  const Compilation *first = list_first(orders);
  Language language = first->configuration->language;
  Covering *covering = covering_for(conflicts, language);
  guint64 open = 0, spent = 0;
  for (guint i = 0; i < covering->choices->len; i++)
    open += bits_count(covering->open[i], covering->choices->len);
  evidence->macro_pairs_possible += open / 2;
  guint64 cost = weigh(evidence, first);
  guint64 allowance =
      budget_allowance(evidence, BUDGET_MACROS_TOGETHER, cost * covering->choices->len);
  Map *seen = map_new();

  const List *all_orders = orders;
  while (true) {
    const Variant *combined = covering_next(covering),
                  *variant = combined ? combined : next_single(covering, seen);
    if (!variant)
      break;
    guint forbidden = conflicts->forbidden->len;
    spent += cost * orders->len;
    /* Past the budget, each choice still gets one whole-set parse. */
    bool is_spent = spent > allowance;
    orders = is_spent ? list_of(first, NULL) : all_orders;
    bool is_clean = try_variant(conflicts, orders, variant);
    evidence->macro_pairs_covered += is_clean ? covering_close(covering, variant->choices) : 0;
    if (is_clean || !combined)
      EACH (const Choice *, choice, variant->choices)
        map_add(seen, choice);
    rule_out_forbidden(covering, conflicts, language, forbidden);
    const Variant *next = is_spent ? covering_next(covering) : NULL;
    if (next) {
      ledger_note(evidence->ledger,
                  (Obligation){.check = CHECK_PAIRS,
                               .file = first->unit->path,
                               .configuration = configuration_get(language, next),
                               .outcome = budget_outcome(BUDGET_MACROS_TOGETHER, false)});
      narrow_to_unseen(covering, seen);
    }
  }
  obligation_close(obligation, INFERRED(INFERENCE_NO_MACROS_LEFT));
}
