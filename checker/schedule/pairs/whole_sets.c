#include "checker/schedule/pairs/whole_sets.h"

#include "checker/obligations/budgets.h"
#include "checker/schedule/pairs/placement.h"

enum { GROUPS_AT_ONCE = 32 };

/* A group that is being run. */
typedef struct {
  Conflicts *conflicts;
  Ledger *ledger;
  const PairGroup *group;
  Placement *placement;
  guint forbidden_taken, failures;
  List *asked;        /* PlacedOrder */
  List *clean_orders; /* compilations */
} Progress;

static Progress *progress_new(Conflicts *conflicts, const PairGroup *group) {
  Progress progress = {.conflicts = conflicts,
                       .ledger = conflicts->evidence->ledger,
                       .group = group,
                       .placement = placement_new(conflicts->evidence->project,
                                                  group->configuration, group->members),
                       .clean_orders = list_new()};
  for (guint first = 0; first < group->members->len; first++) {
    g_autofree Bits *later = bits_new(progress.placement->count);
    bits_add_all(later, matrix_open_after(group->matrix, first), group->members->len);
    placement_want(progress.placement, first, later);
  }
  return COPY(progress);
}

static bool obeys(const PairGroup *group, const ForbiddenSequence *sequence) {
  return sequence->configuration->language <= group->configuration->language &&
         variant_includes(group->configuration->variant, sequence->configuration->variant);
}

void pair_group_close(Ledger *ledger, const PairGroup *group, Outcome outcome) {
  for (guint i = 0; i < group->members->len; i++) {
    g_autofree Bits *open = bits_copy(matrix_open_after(group->matrix, i), group->members->len);
    ledger_close_pairs(ledger, group->matrix, i, open, outcome);
  }
}

static void close_pair(const Progress *progress, const List *units, Outcome outcome) {
  long first = placement_number(progress->placement, ((const Unit *)list_first(units))->path),
       second = placement_number(progress->placement, ((const Unit *)list_last(units))->path);
  if (first < 0 || second < 0)
    return;
  g_autofree Bits *later = bits_new(progress->group->members->len);
  bits_add(later, second);
  ledger_close_pairs(progress->ledger, progress->group->matrix, first, later, outcome);
}

/* The members that, after this one, make a pair that holds the forbidden sequence; or NULL. */
static const Bits *forbidden_after(const Progress *progress, const ForbiddenSequence *sequence,
                                   guint first) {
  const Placement *placement = progress->placement;
  long from = placement_number(placement, ((const Unit *)list_first(sequence->units))->path),
       to = placement_number(placement, ((const Unit *)list_last(sequence->units))->path);
  if (from < 0 || to < 0 || sequence->units->len > 2 || !obeys(progress->group, sequence))
    return NULL;
  bool brings_first = bits_has(placement->includers[from], first);
  if (from == to)
    return brings_first ? matrix_open_after(progress->group->matrix, first)
                        : placement->includers[to];
  return brings_first && !bits_has(placement->includers[to], first) ? placement->includers[to]
                                                                    : NULL;
}

static void close_forbidden(const Progress *progress, State state) {
  guint count = progress->group->members->len;
  EACH (const ForbiddenSequence *, sequence, progress->conflicts->forbidden)
    for (guint first = 0; sequence->outcome.state == state && first < count; first++) {
      const Bits *later = forbidden_after(progress, sequence, first);
      if (!later)
        continue;
      g_autofree Bits *copy = bits_copy(later, count);
      ledger_close_pairs(progress->ledger, progress->group->matrix, first, copy, sequence->outcome);
    }
}

/* Closes the pairs that have had a parse of their own, and failed. */
static void close_failed_pairs(const Progress *progress) {
  EACH (const ForbiddenSequence *, sequence, progress->conflicts->forbidden)
    if (sequence->was_parsed && sequence->units->len == 2 &&
        sequence->configuration == progress->group->configuration)
      close_pair(progress, sequence->units, FAILED(sequence->outcome.cause));
}

static guint64 cost_of(const Unit *unit) {
  enum { ANY_PARSE = 10 << 10 };
  guint64 bytes = ANY_PARSE;
  EACH (Str, path, unit->own_files)
    bytes += text_get(path)->size;
  return bytes;
}

/* The open pairs, as lists of two units, as far as so many bytes go. */
static List *open_pairs(const Progress *progress, guint64 allowance) {
  guint count = progress->group->members->len;
  List *pairs = list_new();
  guint64 spent = 0;
  for (guint first = 0; first < count; first++)
    EACH_BIT (second, matrix_open_after(progress->group->matrix, first), count) {
      const Unit *a = placement_unit(progress->placement, first),
                 *b = placement_unit(progress->placement, second);
      spent += cost_of(a) + cost_of(b);
      if (spent > allowance)
        return pairs;
      list_add(pairs, list_of(a, b, NULL));
    }
  return pairs;
}

static void parse_open_pairs(const Progress *progress, guint64 allowance) {
  Conflicts *conflicts = progress->conflicts;
  const Configuration *configuration = progress->group->configuration;
  List *pairs = list_new();
  EACH (const List *, units, open_pairs(progress, allowance))
    list_add(pairs, compiler_ask(conflicts->compiler, configuration->language,
                                 configuration->variant, units, conflicts_wants(conflicts)));
  compiler_finish(conflicts->compiler);
  EACH (const Compilation *, pair, pairs) {
    conflicts_examine(conflicts, pair);
    if (pair->clean)
      close_pair(progress, pair->units, PROVED(pair->facts));
  }
  close_failed_pairs(progress);
  close_forbidden(progress, STATE_WAIVED);
  close_forbidden(progress, STATE_BLOCKED);
}

/* An order does not vouch for a pair that holds a sequence which is known to fail. */
static void close_placed(const Progress *progress) {
  const PairGroup *group = progress->group;
  guint count = group->members->len;
  for (guint first = 0; first < count; first++) {
    g_autofree Bits *placed =
        bits_without(matrix_open_after(group->matrix, first),
                     orders_unplaced(progress->placement->orders, first), count);
    EACH (const ForbiddenSequence *, sequence, progress->conflicts->forbidden) {
      const Bits *forbidden = forbidden_after(progress, sequence, first);
      if (forbidden)
        bits_remove_all(placed, forbidden, count);
    }
    ledger_close_pairs(progress->ledger, group->matrix, first, placed,
                       INFERRED(INFERENCE_IN_WHOLE_SET));
  }
}

/* A pair that a known fault breaks may have a fault of its own too, so some of those get a parse.
   All that no known fault breaks get one. */
static void close_unplaced(const Progress *progress) {
  close_forbidden(progress, STATE_WAIVED);
  close_failed_pairs(progress);
  parse_open_pairs(progress, progress->group->required
                                 ? budget_amount(progress->conflicts->evidence, BUDGET_BROKEN_PAIRS)
                                 : 0);
  parse_open_pairs(progress, G_MAXUINT64);
}

static List *with_usual_layouts(const Evidence *evidence, const PairGroup *group) {
  List *members = list_new();
  if (!(evidence->needs & NEED_LAYOUTS))
    return members;
  EACH (const Compilation *, member, group->members)
    if (alone_find(evidence, member->unit, group->configuration->language, NULL) &&
        pairs_is_exact(evidence, member, group->configuration->variant))
      list_add(members, member);
  return members;
}

static void ask_orders(Progress *progress) {
  Conflicts *conflicts = progress->conflicts;
  for (; progress->forbidden_taken < conflicts->forbidden->len; progress->forbidden_taken++) {
    const ForbiddenSequence *sequence = conflicts->forbidden->pdata[progress->forbidden_taken];
    if (obeys(progress->group, sequence))
      placement_forbid(progress->placement, sequence->units);
  }
  progress->asked = placement_ask(progress->placement, conflicts->compiler,
                                  conflicts_wants(conflicts) & WANT_LAYOUTS);
}

/* Returns whether the group goes on. */
static bool read_orders(Progress *progress) {
  Evidence *evidence = progress->conflicts->evidence;
  const List *members = with_usual_layouts(evidence, progress->group);
  Outcome stop = {0};
  EACH (const PlacedOrder *, order, progress->asked) {
    const Compilation *compilation = order->compilation;
    evidence->orders++;
    placement_read(progress->placement, order);
    if (compilation->facts->failure) {
      stop =
          BLOCKED(str_f("together with the other headers, %s", compilation->facts->failure), NULL);
      continue;
    }
    conflicts_examine_order(progress->conflicts, compilation, members);
    if (compilation->clean)
      list_add(progress->clean_orders, compilation);
    else if (++progress->failures > budget_amount(evidence, BUDGET_FAILING_ORDERS))
      stop = budget_outcome(BUDGET_FAILING_ORDERS, progress->group->required);
  }
  if (progress->asked->len && !stop.state)
    return true;
  close_placed(progress);
  if (stop.state)
    pair_group_close(progress->ledger, progress->group, stop);
  else
    close_unplaced(progress);
  placement_free(progress->placement);
  return false;
}

static void run_side_by_side(Compiler *compiler, const List *running) {
  while (running->len) {
    EACH (Progress *, progress, running)
      ask_orders(progress);
    compiler_finish(compiler);
    List *going_on = list_new();
    EACH (Progress *, progress, running)
      if (read_orders(progress))
        list_add(going_on, progress);
    running = going_on;
  }
}

/* Each running group holds three matrices of pairs, so only so many run at once. */
List *whole_sets_parse(Conflicts *conflicts, const List *groups) {
  List *clean_orders = list_new(), *running = list_new();
  EACH (const PairGroup *, group, groups) {
    Progress *progress = progress_new(conflicts, group);
    if (!group_index)
      clean_orders = progress->clean_orders;
    list_add(running, progress);
    if (running->len == GROUPS_AT_ONCE || group_index + 1 == groups->len) {
      run_side_by_side(conflicts->compiler, running);
      running = list_new();
    }
  }
  return clean_orders;
}
