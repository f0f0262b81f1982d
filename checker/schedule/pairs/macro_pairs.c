#include "checker/schedule/pairs/macro_pairs.h"

#include "checker/obligations/budgets.h"
#include "checker/obligations/combinations.h"

static void add_bans(Packer *packer, const Conflicts *conflicts, Language language, guint from) {
  EACH (const Ban *, ban, conflicts->bans)
    if (ban_index >= from && ban->configuration->language <= language &&
        ban->configuration->defines->len)
      list_add_once(packer->bans, ban->configuration->defines);
}

static Packer *packer_for(const Conflicts *conflicts, Language language) {
  const Evidence *evidence = conflicts->evidence;
  Map *tried = map_new();
  List *failing = list_new(), *defines = list_new();
  EACH (const Compilation *, each, evidence->compilations) {
    const Configuration *configuration = each->configuration;
    if (each->unit->kind != UNIT_HEADER || configuration->language != language)
      continue;
    if (!each->clean && alone_find(evidence, each->unit, language, NULL)->clean)
      list_add_once(failing, configuration->defines);
    EACH (Str, define, each->same_as ? NULL : configuration->defines)
      if (define_flag(define) || defines_architecture(list_of(define, NULL)))
        map_add(tried, define);
  }
  EACH (Str, define, map_keys(tried))
    if (!list_has(failing, defines_union(list_of(define, NULL), NULL)))
      list_add(defines, define);
  Packer *packer = packer_new(evidence->project, defines);
  list_add_all(packer->bans, failing);
  add_bans(packer, conflicts, language, 0);
  /* Declared macros have met each other already. */
  List *declared = list_new();
  EACH (Str, define, defines)
    if (!project_guesses(evidence->project, list_of(define, NULL)))
      list_add(declared, define);
  packer_strike(packer, declared);
  return packer;
}

static guint64 weigh(const Evidence *evidence, const Compilation *order) {
  List *members = list_new();
  EACH (const Unit *, unit, order->units)
    list_add_all(members, list_of(alone_default(evidence, unit), NULL));
  return budget_cost(evidence->project, members);
}

/* Leaves open only the pairs of defines that have not been on yet. */
static void narrow_to_unseen(Packer *packer, const Map *seen) {
  guint count = packer->defines->len;
  EACH (Str, define, packer->defines)
    for (guint other = 0; map_has(seen, define) && other < count; other++) {
      bits_remove(packer->open[define_index], other);
      bits_remove(packer->open[other], define_index);
    }
}

/* Returns whether they are all clean. */
static bool try_setting(Conflicts *conflicts, const List *orders, const List *defines) {
  List *tried = list_new();
  EACH (const Compilation *, order, orders)
    list_add(tried, compiler_ask(conflicts->compiler, order->configuration->language, defines,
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

/* A define that goes with no other is still on once, for the headers that were not tried alone. */
static const List *next_setting(Packer *packer, const Map *seen, bool *is_pack) {
  const List *pack = packer_next(packer);
  *is_pack = pack;
  EACH (Str, define, pack ? NULL : packer->defines) {
    const List *single = project_complete(packer->project, list_of(define, NULL));
    if (single && !map_has(seen, define) && !list_has(packer->bans, single))
      return single;
  }
  return pack;
}

void macro_pairs_check(Conflicts *conflicts, const List *orders, Obligation *obligation) {
  Evidence *evidence = conflicts->evidence;
  const Compilation *first = list_first(orders);
  Language language = first->configuration->language;
  Packer *packer = packer_for(conflicts, language);
  guint64 open = 0, spent = 0;
  for (guint i = 0; i < packer->defines->len; i++)
    open += bits_count(packer->open[i], packer->defines->len);
  evidence->macro_pairs_possible += open / 2;
  guint64 cost = weigh(evidence, first);
  guint64 allowance = budget_allowance(evidence, BUDGET_MACRO_PACKS, cost * packer->defines->len);
  Map *seen = map_new();
  bool is_pack = false;
  const List *all_orders = orders;
  for (const List *defines; (defines = next_setting(packer, seen, &is_pack));) {
    guint bans = conflicts->bans->len;
    spent += cost * orders->len;
    /* Past the budget, each define still gets one whole-set parse. */
    bool is_spent = spent > allowance;
    orders = is_spent ? list_of(first, NULL) : all_orders;
    bool is_clean = try_setting(conflicts, orders, defines);
    evidence->macro_pairs_covered += is_clean ? packer_strike(packer, defines) : 0;
    EACH (Str, define, is_clean || !is_pack ? defines : NULL)
      map_add(seen, define);
    add_bans(packer, conflicts, language, bans);
    const List *next = is_spent ? packer_next(packer) : NULL;
    if (next) {
      ledger_note(evidence->ledger,
                  (Obligation){CHECK_PAIRS, first->unit->path, configuration_get(language, next),
                               false, budget_outcome(BUDGET_MACRO_PACKS, false)});
      narrow_to_unseen(packer, seen);
    }
  }
  obligation_close(obligation, INFERRED(INFERENCE_NO_MACROS_LEFT));
}
