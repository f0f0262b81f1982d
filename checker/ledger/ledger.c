#include "checker/ledger/ledger.h"

Ledger *ledger_new(void) {
  Ledger ledger = {list_new(), list_new(), map_new(), {0}};
  return COPY(ledger);
}

static List *obligations_of(Ledger *ledger, Str file, const Configuration *configuration) {
  return map_list(map_map(ledger->by_file, file), configuration);
}

static Obligation *find(Ledger *ledger, Check check, Str file, const Configuration *configuration) {
  EACH (Obligation *, each, obligations_of(ledger, file, configuration))
    if (each->check == check)
      return each;
  return NULL;
}

static Obligation *add(Ledger *ledger, Obligation obligation) {
  list_add(ledger->obligations, COPY(obligation));
  list_add(obligations_of(ledger, obligation.file, obligation.configuration),
           list_last(ledger->obligations));
  return list_last(ledger->obligations);
}

Obligation *ledger_list(Ledger *ledger, Check check, Str file, const Configuration *configuration,
                        bool required) {
  Obligation *known = find(ledger, check, file, configuration);
  return known ? known : add(ledger, (Obligation){check, file, configuration, required, {0}});
}

void ledger_close(Ledger *ledger, Check check, Str file, const Configuration *configuration,
                  Outcome outcome) {
  Obligation *known = find(ledger, check, file, configuration);
  if (known && known->outcome.state != STATE_FAILED && known->outcome.state != STATE_BLOCKED)
    known->outcome = outcome;
}

void ledger_note(Ledger *ledger, Obligation obligation) {
  EACH (const Obligation *, each, obligations_of(ledger, obligation.file, obligation.configuration))
    if (each->check == obligation.check && each->outcome.reason == obligation.outcome.reason &&
        each->outcome.cause == obligation.outcome.cause)
      return;
  add(ledger, obligation);
}

void ledger_block_open(Ledger *ledger, Str reason) {
  EACH (Obligation *, each, ledger->obligations)
    if (each->outcome.state == STATE_OPEN)
      each->outcome = BLOCKED(reason, NULL);
}

PairSheet *ledger_new_sheet(Ledger *ledger, const Configuration *configuration, bool required,
                            const List *files) {
  PairSheet sheet = {configuration, required, files,
                     keep(g_new0(Bits, (files->len + 1) * bits_words(files->len)), g_free)};
  list_add(ledger->sheets, COPY(sheet));
  return list_last(ledger->sheets);
}

Bits *sheet_open(const PairSheet *sheet, guint first) {
  return sheet->open + first * bits_words(sheet->files->len);
}

void ledger_list_pairs(Ledger *ledger, PairSheet *sheet, guint first, const Bits *later) {
  guint count = sheet->files->len;
  ledger->pairs[STATE_OPEN] +=
      bits_count(later, count) - bits_count_common(sheet_open(sheet, first), later, count);
  bits_add_all(sheet_open(sheet, first), later, count);
}

void ledger_close_pairs(Ledger *ledger, PairSheet *sheet, guint first, const Bits *later,
                        Outcome outcome) {
  guint closed = bits_count_common(sheet_open(sheet, first), later, sheet->files->len);
  bits_remove_all(sheet_open(sheet, first), later, sheet->files->len);
  ledger->pairs[STATE_OPEN] -= closed;
  ledger->pairs[outcome.state] += closed;
  if (closed && outcome.reason)
    ledger_note(ledger, (Obligation){CHECK_PAIRS, sheet->files->pdata[first], sheet->configuration,
                                     sheet->required, outcome});
}

static bool is_gap(const Obligation *obligation, const Map *answered) {
  const Outcome *outcome = &obligation->outcome;
  return outcome->state == STATE_OPEN ||
         (outcome->state == STATE_BLOCKED &&
          (!outcome->cause || (obligation->required && !map_has(answered, outcome->cause))));
}

List *ledger_gaps(const Ledger *ledger, const Map *answered) {
  List *gaps = list_new();
  EACH (const Obligation *, obligation, ledger->obligations)
    if (is_gap(obligation, answered))
      list_add(gaps, obligation);
  EACH (const PairSheet *, sheet, ledger->sheets)
    EACH (Str, file, sheet->files) {
      Obligation open = {CHECK_PAIRS, file, sheet->configuration, sheet->required, {0}};
      if (bits_count(sheet_open(sheet, file_index), sheet->files->len))
        list_add(gaps, COPY(open));
    }
  return gaps;
}

bool ledger_covers(const Ledger *ledger, Str file, const List *defines) {
  Map *by_configuration = map_get(ledger->by_file, file);
  if (!by_configuration)
    return false;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, by_configuration);
  for (void *obligations; g_hash_table_iter_next(&iter, NULL, &obligations);)
    EACH (const Obligation *, each, obligations) {
      const Outcome *outcome = &each->outcome;
      /* A fault keeps some of a header's pairs from being tried, and not the header. */
      bool is_short = each->check == CHECK_PAIRS || each->check == CHECK_INSTALLED
                          ? outcome->waiver == WAIVER_BUDGET ||
                                (outcome->state == STATE_BLOCKED && !outcome->cause)
                          : outcome->state != STATE_PASSED && outcome->state != STATE_FAILED;
      if (is_short && (!each->configuration || list_has_all(defines, each->configuration->defines)))
        return false;
    }
  return true;
}
