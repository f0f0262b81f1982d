#include "checker/schedule/budgets.h"

static const struct {
  const char *name;
  guint64 amount;
  const char *effect;
} budgets[] = {
    [BUDGET_VALUES] = {"values", 6, "further values of a discovered macro were not tried"},
    [BUDGET_VARIED_TEXT] = {"varied-text", 400 << 20,
                            "a discovered macro was tried alone only on the headers that test it"},
    [BUDGET_LOST_INCLUDES] =
        {"lost-includes", 100 << 20,
         "not every includer of a header that loses an include was tried alone"},
    [BUDGET_BRANCH_PAIRS] =
        {"branch-pairs", 32,
         "further pairs of discovered macros that decide one branch were not tried"},
    [BUDGET_MACRO_ORDERS] =
        {"macro-orders", 24 << 20,
         "under a discovered macro, only pairs that share a name or a macro were parsed"},
    [BUDGET_MACRO_PACKS] = {"macro-packs", 128 << 20,
                            "not all discovered macros were on together in a whole-set parse"},
    [BUDGET_BROKEN_PAIRS] = {"broken-pairs", 4 << 20, NULL},
    [BUDGET_DECLARED_SETTINGS] = {"declared-settings", 5000,
                                  "too many combinations of declared macros; declare fewer, or "
                                  "list them under 'exclusive-features'"},
    [BUDGET_FAILING_ORDERS] =
        {"failing-orders", 100,
         "too many orders of the headers fail; mend or exclude those that conflict"},
};

guint64 budget_amount(Budget budget) {
  const char *scale = g_getenv("HDRCHECK_BUDGET");
  guint64 percent = 100;
  if (scale)
    g_ascii_string_to_unsigned(scale, 10, 0, G_MAXUINT32, &percent, NULL);
  return budgets[budget].amount * percent / 100;
}

Outcome budget_outcome(Budget budget, bool required) {
  Str reason = str_f("%s (the budget '%s')", budgets[budget].effect, budgets[budget].name);
  return required ? BLOCKED(reason, NULL)
                  : (Outcome){STATE_WAIVED, reason, NULL, WAIVER_BUDGET, budgets[budget].name};
}
