#include "checker/ledger/ledger.h"

const char *check_title(Check check) {
  static const char *const titles[CHECK_COUNT] = {
      [CHECK_ALONE] = "alone",
      [CHECK_CONTENTS] = "for its contents",
      [CHECK_TWICE] = "twice",
      [CHECK_SYSTEM] = "as a header for that target",
      [CHECK_SETTINGS] = "under its macros",
      [CHECK_PAIRS] = "with the other headers",
      [CHECK_CONTACTS] = "after the headers that can change it",
      [CHECK_MACRO_PAIRS] = "under several macros at once",
      [CHECK_WARNINGS] = "with warnings as errors",
      [CHECK_INSTALLED] = "as installed",
      [CHECK_TEXT] = "as text"};
  return titles[check];
}

Ledger *ledger_new(void) {
  Ledger ledger = {.obligations = list_new(), .matrices = list_new(), .by_file = map_new()};
  return COPY(ledger);
}

static const List *obligations_of(const Ledger *ledger, Str file,
                                  const Configuration *configuration) {
  return map_get(map_get(ledger->by_file, file), configuration);
}

static void assert_founded(Outcome outcome) {
  g_assert(outcome.state != STATE_PASSED || outcome.inference ||
           (outcome.proof && !outcome.proof->failure));
}

Obligation *ledger_add(Ledger *ledger, Obligation obligation) {
  assert_founded(obligation.outcome);
  Obligation *kept = COPY(obligation);
  list_add(ledger->obligations, kept);
  list_add(map_list(map_map(ledger->by_file, kept->file), kept->configuration), kept);
  return kept;
}

void obligation_close(Obligation *obligation, Outcome outcome) {
  assert_founded(outcome);
  if (obligation->outcome.state != STATE_FAILED && obligation->outcome.state != STATE_BLOCKED)
    obligation->outcome = outcome;
}

void ledger_close(Ledger *ledger, Check check, Str file, const Configuration *configuration,
                  Outcome outcome) {
  EACH (Obligation *, each, obligations_of(ledger, file, configuration))
    if (each->check == check) {
      obligation_close(each, outcome);
      return;
    }
}

void ledger_note(Ledger *ledger, Obligation obligation) {
  EACH (const Obligation *, each, obligations_of(ledger, obligation.file, obligation.configuration))
    if (each->check == obligation.check && each->outcome.reason == obligation.outcome.reason &&
        each->outcome.cause == obligation.outcome.cause)
      return;
  ledger_add(ledger, obligation);
}

void ledger_block_open(Ledger *ledger, Str reason) {
  EACH (Obligation *, each, ledger->obligations)
    if (each->outcome.state == STATE_OPEN)
      each->outcome = BLOCKED(reason, NULL);
}

PairMatrix *ledger_new_matrix(Ledger *ledger, const Configuration *configuration, bool required,
                              const List *files) {
  PairMatrix matrix = {.configuration = configuration,
                       .required = required,
                       .files = files,
                       .open =
                           keep(g_new0(Bits, (files->len + 1) * bits_words(files->len)), g_free)};
  list_add(ledger->matrices, COPY(matrix));
  return list_last(ledger->matrices);
}

Bits *matrix_open_after(const PairMatrix *matrix, guint first) {
  return matrix->open + first * bits_words(matrix->files->len);
}

void ledger_count_pairs(Ledger *ledger, const PairMatrix *matrix) {
  for (guint first = 0; first < matrix->files->len; first++)
    ledger->pairs[STATE_OPEN] += bits_count(matrix_open_after(matrix, first), matrix->files->len);
}

void ledger_close_pairs(Ledger *ledger, PairMatrix *matrix, guint first, const Bits *later,
                        Outcome outcome) {
  assert_founded(outcome);
  guint closed = bits_count_common(matrix_open_after(matrix, first), later, matrix->files->len);
  bits_remove_all(matrix_open_after(matrix, first), later, matrix->files->len);
  ledger->pairs[STATE_OPEN] -= closed;
  ledger->pairs[outcome.state] += closed;
  if (closed && outcome.reason)
    ledger_note(ledger, (Obligation){.check = CHECK_PAIRS,
                                     .file = matrix->files->pdata[first],
                                     .configuration = matrix->configuration,
                                     .required = matrix->required,
                                     .outcome = outcome});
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
  EACH (const PairMatrix *, matrix, ledger->matrices)
    EACH (Str, file, matrix->files) {
      Obligation open = {.check = CHECK_PAIRS,
                         .file = file,
                         .configuration = matrix->configuration,
                         .required = matrix->required};
      if (bits_count(matrix_open_after(matrix, file_index), matrix->files->len))
        list_add(gaps, COPY(open));
    }
  return gaps;
}

bool ledger_covers(const Ledger *ledger, Str file, const Variant *variant) {
  Map *by_configuration = map_get(ledger->by_file, file);
  if (!by_configuration)
    return false;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, by_configuration);
  for (void *obligations; g_hash_table_iter_next(&iter, NULL, &obligations);)
    EACH (const Obligation *, each, obligations) {
      const Outcome *outcome = &each->outcome;
      /* A fault keeps some of a header's pairs from being tried, and not the header. */
      bool is_short = each->check >= CHECK_PAIRS && each->check <= CHECK_INSTALLED
                          ? outcome->waiver == WAIVER_BUDGET ||
                                (outcome->state == STATE_BLOCKED && !outcome->cause)
                          : outcome->state != STATE_PASSED && outcome->state != STATE_FAILED;
      if (is_short &&
          (!each->configuration || variant_includes(variant, each->configuration->variant)))
        return false;
    }
  return true;
}
