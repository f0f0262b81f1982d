/* Every two discovered macros together, in a few whole-set parses with many macros on. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_MACRO_PAIRS_H
#define HDRCHECK_SCHEDULE_PAIRS_MACRO_PAIRS_H

#include "checker/schedule/pairs/conflicts.h"

/* `orders` are compilations of many headers, in one language, that are clean by default. */
void macro_pairs_check(Conflicts *conflicts, const List *orders, Obligation *obligation);

#endif
