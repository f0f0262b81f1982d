/* Every bound on the work of a run. What one cuts off is in the ledger under its name. */
#ifndef HDRCHECK_SCHEDULE_BUDGETS_H
#define HDRCHECK_SCHEDULE_BUDGETS_H

#include "checker/ledger/ledger.h"

typedef enum {
  /* For discovered macros: past these, the work is waived. */
  BUDGET_VALUES,
  BUDGET_VARIED_TEXT,
  BUDGET_LOST_INCLUDES,
  BUDGET_BRANCH_PAIRS,
  BUDGET_MACRO_ORDERS,
  BUDGET_MACRO_PACKS,
  /* Past this, pairs that a known fault breaks stay blocked by it. */
  BUDGET_BROKEN_PAIRS,
  /* For default and declared configurations: past these, the run is incomplete. */
  BUDGET_DECLARED_SETTINGS,
  BUDGET_FAILING_ORDERS,
} Budget;

/* HDRCHECK_BUDGET scales it, in percent. */
guint64 budget_amount(Budget budget);
/* What becomes of an obligation that the budget cuts off. */
Outcome budget_outcome(Budget budget, bool required);

#endif
