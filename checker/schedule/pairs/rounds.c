#include "checker/schedule/pairs/rounds.h"

#include "checker/schedule/budgets.h"

bool round_obeys(const Round *round, const Ban *ban) {
  return ban->configuration->language <= round->configuration->language &&
         list_has_all(round->configuration->defines, ban->configuration->defines);
}

static void list_pairs(Evidence *evidence, Round *round) {
  Placement *placement = round->placement =
      placement_new(evidence->project, round->configuration, round->members);
  guint count = placement->count;
  List *files = list_new();
  g_autofree Bits *focus = bits_new(count), *partners = bits_new(count),
                  *in_scope = bits_new(count), *later = bits_new(count);
  EACH (const Compilation *, member, round->members) {
    list_add(files, member->unit->path);
    if (map_has(round->focus, member->unit))
      bits_add(focus, member_index);
    if (map_has(round->partners, member->unit))
      bits_add(partners, member_index);
    if (member->unit->kind == UNIT_HEADER && !subject_of(evidence, member->unit)->out_of_scope)
      bits_add(in_scope, member_index);
  }
  round->sheet = ledger_new_sheet(evidence->ledger, round->configuration, round->required, files);
  round->clean_orders = list_new();
  for (guint i = 0; i < files->len; i++) {
    const Bits *closure = orders_closure(placement->orders, i);
    for (size_t w = 0; w < bits_words(count); w++)
      later[w] = ((bits_has(focus, i) ? partners[w] : 0) | (bits_has(partners, i) ? focus[w] : 0)) &
                 (bits_has(in_scope, i) ? G_MAXUINT64 : in_scope[w]) & ~closure[w];
    ledger_list_pairs(evidence->ledger, round->sheet, i, later);
    placement_want(placement, i, later);
  }
}

static void close_all(Ledger *ledger, Round *round, Outcome outcome) {
  for (guint i = 0; i < round->members->len; i++) {
    g_autofree Bits *open = bits_copy(sheet_open(round->sheet, i), round->members->len);
    ledger_close_pairs(ledger, round->sheet, i, open, outcome);
  }
}

void round_waive(Conflicts *conflicts, Round *round, Outcome outcome) {
  list_pairs(conflicts->evidence, round);
  close_all(conflicts->evidence->ledger, round, outcome);
  placement_free(round->placement);
}

static void close_pair(Ledger *ledger, Round *round, const List *units, Outcome outcome) {
  long first = placement_number(round->placement, ((const Unit *)list_first(units))->path),
       second = placement_number(round->placement, ((const Unit *)list_last(units))->path);
  g_autofree Bits *later = bits_new(round->members->len);
  if (first < 0 || second < 0)
    return;
  bits_add(later, second);
  ledger_close_pairs(ledger, round->sheet, first, later, outcome);
}

/* The members that, after this one, make a pair that holds the banned sequence; or NULL. */
static const Bits *banned_after(const Round *round, const Ban *ban, guint first) {
  const Placement *placement = round->placement;
  long from = placement_number(placement, ((const Unit *)list_first(ban->units))->path),
       to = placement_number(placement, ((const Unit *)list_last(ban->units))->path);
  if (from < 0 || to < 0 || ban->units->len > 2)
    return NULL;
  if (from == to)
    return bits_has(placement->includers[from], first) ? sheet_open(round->sheet, first)
                                                       : placement->includers[to];
  return bits_has(placement->includers[from], first) && !bits_has(placement->includers[to], first)
             ? placement->includers[to]
             : NULL;
}

static void close_banned(Conflicts *conflicts, Round *round, State state) {
  EACH (const Ban *, ban, conflicts->bans)
    for (guint first = 0;
         ban->outcome.state == state && round_obeys(round, ban) && first < round->members->len;
         first++) {
      const Bits *later = banned_after(round, ban, first);
      g_autofree Bits *copy = later ? bits_copy(later, round->members->len) : NULL;
      if (later)
        ledger_close_pairs(conflicts->evidence->ledger, round->sheet, first, copy, ban->outcome);
    }
}

static guint64 cost_of(const Unit *unit) {
  enum { ANY_PARSE = 10 << 10 };
  guint64 bytes = ANY_PARSE;
  EACH (Str, path, unit->own_files)
    bytes += text_get(path)->size;
  return bytes;
}

/* Gives the open pairs a parse each, as far as so many bytes go. */
static void parse_open_pairs(Conflicts *conflicts, Round *round, guint64 allowance) {
  List *pairs = list_new();
  guint64 spent = 0;
  for (guint first = 0; first < round->members->len && spent < allowance; first++)
    EACH_BIT (second, sheet_open(round->sheet, first),
              spent < allowance ? round->members->len : 0) {
      List *units = list_of(placement_unit(round->placement, first),
                            placement_unit(round->placement, second), NULL);
      if ((spent += cost_of(list_first(units)) + cost_of(list_last(units))) <= allowance)
        list_add(pairs,
                 compiler_ask(conflicts->compiler, round->configuration->language,
                              round->configuration->defines, units, conflicts_wants(conflicts)));
    }
  compiler_finish(conflicts->compiler);
  EACH (const Compilation *, pair, pairs) {
    conflicts_examine(conflicts, pair);
    if (pair->clean)
      close_pair(conflicts->evidence->ledger, round, pair->units, PASSED);
  }
  EACH (const Ban *, ban, conflicts->bans)
    if (ban->was_parsed && ban->units->len == 2 && ban->configuration == round->configuration)
      close_pair(conflicts->evidence->ledger, round, ban->units, FAILED(ban->outcome.cause));
}

/* An order does not vouch for a pair that holds a sequence which is known to fail. */
static void close_placed(Conflicts *conflicts, Round *round) {
  for (guint first = 0; first < round->members->len; first++) {
    g_autofree Bits *placed =
        bits_without(sheet_open(round->sheet, first),
                     orders_unplaced(round->placement->orders, first), round->members->len);
    EACH (const Ban *, ban, conflicts->bans) {
      const Bits *banned = round_obeys(round, ban) ? banned_after(round, ban, first) : NULL;
      EACH_BIT (second, banned, banned ? round->members->len : 0)
        bits_remove(placed, second);
    }
    ledger_close_pairs(conflicts->evidence->ledger, round->sheet, first, placed, PASSED);
  }
}

/* A pair that a known fault breaks may have a fault of its own too. */
static void close_unplaced(Conflicts *conflicts, Round *round) {
  close_banned(conflicts, round, STATE_WAIVED);
  parse_open_pairs(conflicts, round, 0);
  parse_open_pairs(conflicts, round,
                   round->required ? budget_amount(conflicts->evidence, BUDGET_BROKEN_PAIRS) : 0);
  close_banned(conflicts, round, STATE_WAIVED);
  close_banned(conflicts, round, STATE_BLOCKED);
  parse_open_pairs(conflicts, round, G_MAXUINT64);
  close_banned(conflicts, round, STATE_WAIVED);
  close_banned(conflicts, round, STATE_BLOCKED);
}

static List *with_usual_layouts(const Evidence *evidence, const Round *round) {
  List *members = list_new();
  EACH (const Compilation *, member, evidence->needs & NEED_LAYOUTS ? round->members : NULL)
    if (alone_find(evidence, member->unit, round->configuration->language, NULL) &&
        conflicts_is_exact(evidence, member, round->configuration->defines))
      list_add(members, member);
  return members;
}

/* Returns whether the round goes on. */
static bool read_orders(Conflicts *conflicts, Round *round, const List *orders) {
  Evidence *evidence = conflicts->evidence;
  const List *members = with_usual_layouts(evidence, round);
  Outcome stop = {0};
  EACH (const PlacedOrder *, order, orders) {
    const Compilation *compilation = order->compilation;
    evidence->orders++;
    placement_read(round->placement, order);
    if (compilation->facts->failure) {
      stop =
          BLOCKED(str_f("together with the other headers, %s", compilation->facts->failure), NULL);
      continue;
    }
    conflicts_examine_order(conflicts, compilation, members);
    if (compilation->clean)
      list_add(round->clean_orders, compilation);
    else if (++round->failures > budget_amount(conflicts->evidence, BUDGET_FAILING_ORDERS))
      stop = budget_outcome(BUDGET_FAILING_ORDERS, round->required);
  }
  if (orders->len && !stop.state)
    return true;
  close_placed(conflicts, round);
  if (stop.state)
    close_all(evidence->ledger, round, stop);
  else
    close_unplaced(conflicts, round);
  placement_free(round->placement);
  return false;
}

void rounds_run(Conflicts *conflicts, const List *rounds) {
  EACH (Round *, round, rounds)
    list_pairs(conflicts->evidence, round);
  while (list_length(rounds)) {
    List *asked = list_new(), *going_on = list_new();
    EACH (Round *, round, rounds) {
      for (; round->bans_taken < conflicts->bans->len; round->bans_taken++)
        if (round_obeys(round, conflicts->bans->pdata[round->bans_taken]))
          placement_forbid(round->placement,
                           ((const Ban *)conflicts->bans->pdata[round->bans_taken])->units);
      list_add(asked, placement_ask(round->placement, conflicts->compiler,
                                    conflicts_wants(conflicts) & WANT_LAYOUTS));
    }
    compiler_finish(conflicts->compiler);
    EACH (Round *, round, rounds)
      if (read_orders(conflicts, round, asked->pdata[round_index]))
        list_add(going_on, round);
    rounds = going_on;
  }
}
