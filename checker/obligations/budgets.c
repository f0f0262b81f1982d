#include "checker/obligations/budgets.h"

/* A project is small, and nothing is cut, as long as each kind of work reads no more text than
 * this. */
enum { SMALL_DEMAND = 48 << 20 };

static const struct {
  const char *name;
  guint64 amount;
  guint share; /* it grows by so many percent of the project's weight */
  const char *effect;
} budgets[] = {
    [BUDGET_VALUES] = {"values", 6, 0, "further values of a discovered macro were not tried"},
    [BUDGET_TESTED_TEXT] = {"tested-text", 64 << 20, 400,
                            "a discovered macro was not tried on every header that tests it"},
    [BUDGET_VARIED_TEXT] = {"varied-text", 2 << 20, 10,
                            "a discovered macro was tried alone only on the headers that test it"},
    [BUDGET_LOST_INCLUDES] =
        {"lost-includes", 1 << 20, 5,
         "not every includer of a header that loses an include was tried alone"},
    [BUDGET_BRANCH_PAIRS] =
        {"branch-pairs", 2 << 20, 5,
         "further pairs of discovered macros that decide one branch were not tried"},
    [BUDGET_MACRO_CONTACTS] =
        {"macro-contacts", 2 << 20, 5,
         "under a discovered macro, not every pair that shares a name or a macro was parsed"},
    [BUDGET_MACRO_ORDERS] =
        {"macro-orders", 2 << 20, 5,
         "under a discovered macro, only pairs that share a name or a macro were parsed"},
    [BUDGET_MACROS_TOGETHER] = {"macros-together", 1 << 20, 5,
                                "not all discovered macros were on together in a whole-set parse"},
    [BUDGET_GUESSED_STANDARDS] = {"guessed-standards", 1 << 20, 0,
                                  "under a guessed standard, headers were parsed together, and "
                                  "alone only where that showed a change"},
    [BUDGET_BROKEN_PAIRS] = {"broken-pairs", 4 << 20, 0, NULL},
    [BUDGET_DECLARED_SETTINGS] = {"declared-settings", 5000, 0,
                                  "too many combinations of declared macros; declare fewer, or "
                                  "list them under 'exclusive-features'"},
    [BUDGET_FAILING_ORDERS] =
        {"failing-orders", 100, 0,
         "too many orders of the headers fail; mend or exclude those that conflict"},
};

guint64 due_cost(const List *due) {
  guint64 total = 0;
  EACH (const Due *, each, due)
    total += each->from->cost;
  return total;
}

static guint64 scaled(guint64 amount) {
  const char *scale = g_getenv("HDRCHECK_BUDGET");
  guint64 percent = 100;
  if (scale)
    g_ascii_string_to_unsigned(scale, 10, 0, G_MAXUINT32, &percent, NULL);
  return amount * percent / 100;
}

guint64 budget_amount(const Evidence *evidence, Budget budget) {
  guint64 growth = budgets[budget].share ? evidence->weight * budgets[budget].share / 100 : 0;
  return scaled(budgets[budget].amount + growth);
}

static bool has_been_cut(const Ledger *ledger) {
  EACH (const Obligation *, each, ledger->obligations)
    if (each->outcome.waiver == WAIVER_BUDGET)
      return true;
  return false;
}

guint64 budget_allowance(const Evidence *evidence, Budget budget, guint64 demand) {
  bool is_small = demand <= scaled(SMALL_DEMAND) && !has_been_cut(evidence->ledger);
  return is_small ? G_MAXUINT64 : budget_amount(evidence, budget);
}

Outcome budget_outcome(Budget budget, bool required) {
  Str reason = str_f("%s (the budget '%s')", budgets[budget].effect, budgets[budget].name);
  return required ? BLOCKED(reason, NULL)
                  : (Outcome){.state = STATE_WAIVED,
                              .reason = reason,
                              .waiver = WAIVER_BUDGET,
                              .budget = budgets[budget].name};
}
