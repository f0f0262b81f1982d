/* Sharing parses some includes in a new order. A few whole-set parses try them in the written one.
 */
#ifndef HDRCHECK_SCHEDULE_WITNESS_H
#define HDRCHECK_SCHEDULE_WITNESS_H

#include "checker/schedule/share.h"

/* The sequences of units that fail. Nothing is recorded. */
List *witness_run(Explorer *explorer, const Batch *batch);
/* Whether one of those is in the order as written, and so could be hidden. */
bool witness_casts_doubt(const Explorer *explorer, const Batch *batch, const List *triggers,
                         const Bases *bases);

#endif
