/* Closes the pairs of a group, by placing them in whole-set parses. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_WHOLE_SETS_H
#define HDRCHECK_SCHEDULE_PAIRS_WHOLE_SETS_H

#include "checker/obligations/pairs.h"
#include "checker/schedule/pairs/conflicts.h"

/* Runs the groups side by side. Pairs that no order can hold get parses of their own. Returns the
   clean orders of the first group, as compilations. */
List *whole_sets_parse(Conflicts *conflicts, const List *groups);
/* Closes the group's open pairs with the outcome. */
void pair_group_close(Ledger *ledger, const PairGroup *group, Outcome outcome);

#endif
