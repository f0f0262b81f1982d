/* Chooses, within the budgets, which of the settings of discovered macros get a parse. */
#ifndef HDRCHECK_SCHEDULE_VARIANTS_DISCOVERED_H
#define HDRCHECK_SCHEDULE_VARIANTS_DISCOVERED_H

#include "checker/schedule/variants/queue.h"

typedef struct Discovery Discovery;

Discovery *discovery_new(Queue *queue);
/* Each takes a list of Due, and runs or waives every one. */
void discovery_try_singles(Discovery *discovery, const List *due);
void discovery_try_nested(Discovery *discovery, const List *due);
void discovery_try_branch_pairs(Discovery *discovery, const List *due);

#endif
