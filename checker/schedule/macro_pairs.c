#include "checker/schedule/macro_pairs.h"

#include "checker/schedule/budgets.h"
#include "checker/schedule/settings.h"

enum { MOST_PARSES = 32 };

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

static guint64 weigh(const Compilation *order) {
  guint64 bytes = 0;
  EACH_FACT (Entry, entry, order->facts, entries)
    bytes += text_get(entry->path)->size;
  return MAX(bytes, budget_amount(BUDGET_MACRO_PACKS) / MOST_PARSES);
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

void macro_pairs_check(Conflicts *conflicts, const List *orders) {
  Evidence *evidence = conflicts->evidence;
  const Compilation *first = list_first(orders);
  Language language = first->configuration->language;
  Packer *packer = packer_for(conflicts, language);
  guint64 open = 0, spent = 0;
  for (guint i = 0; i < packer->defines->len; i++)
    open += bits_count(packer->open[i], packer->defines->len);
  evidence->macro_pairs_possible += open / 2;
  Map *seen = map_new();
  bool is_pack = false;
  for (const List *defines; (defines = next_setting(packer, seen, &is_pack));) {
    if (spent >= budget_amount(BUDGET_MACRO_PACKS)) {
      ledger_note(evidence->ledger,
                  (Obligation){CHECK_PAIRS, first->unit->path, configuration_get(language, defines),
                               false, budget_outcome(BUDGET_MACRO_PACKS, false)});
      return;
    }
    guint bans = conflicts->bans->len;
    spent += weigh(first) * orders->len;
    bool is_clean = try_setting(conflicts, orders, defines);
    evidence->macro_pairs_covered += is_clean ? packer_strike(packer, defines) : 0;
    EACH (Str, define, is_clean || !is_pack ? defines : NULL)
      map_add(seen, define);
    add_bans(packer, conflicts, language, bans);
  }
}
