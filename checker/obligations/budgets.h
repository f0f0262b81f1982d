/* Every bound on the work of a run. What one cuts off is in the ledger under its name. */
#ifndef HDRCHECK_OBLIGATIONS_BUDGETS_H
#define HDRCHECK_OBLIGATIONS_BUDGETS_H

#include "checker/obligations/due.h"

typedef enum {
  /* For discovered macros: past these, the work is waived. */
  BUDGET_VALUES,
  BUDGET_TESTED_TEXT,
  BUDGET_VARIED_TEXT,
  BUDGET_LOST_INCLUDES,
  BUDGET_BRANCH_PAIRS,
  BUDGET_MACRO_CONTACTS,
  BUDGET_MACRO_ORDERS,
  BUDGET_MACROS_TOGETHER,
  /* Past this, headers are tried under a guessed standard together, and not each alone. */
  BUDGET_GUESSED_STANDARDS,
  /* Past this, pairs that a known fault breaks stay blocked by it. */
  BUDGET_BROKEN_PAIRS,
  /* For default and declared configurations: past these, the run is incomplete. */
  BUDGET_DECLARED_SETTINGS,
  BUDGET_FAILING_ORDERS,
} Budget;

/* What it costs to parse the units of a list of Due. */
guint64 due_cost(const List *due);
/* HDRCHECK_BUDGET scales it, in percent. Only a budget of text needs the `evidence`. */
guint64 budget_amount(const Evidence *evidence, Budget budget);
/* The same, but without a limit while the project counts as small. */
guint64 budget_allowance(const Evidence *evidence, Budget budget, guint64 demand);
/* What becomes of an obligation that the budget cuts off. */
Outcome budget_outcome(Budget budget, bool required);

#endif
