/* Closes the pairs of a round, by placing them in whole-set parses. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_ROUNDS_H
#define HDRCHECK_SCHEDULE_PAIRS_ROUNDS_H

#include "checker/obligations/pairs.h"
#include "checker/schedule/pairs/conflicts.h"

/* Runs the rounds side by side. Pairs that no order can hold get parses of their own. Returns the
   clean orders of the first round, as compilations. */
List *rounds_run(Conflicts *conflicts, const List *rounds);
/* Closes the round's open pairs with the outcome. */
void round_close(Ledger *ledger, const Round *round, Outcome outcome);

#endif
