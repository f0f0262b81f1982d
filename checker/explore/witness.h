/* Sharing parses some includes in a new order. A few whole-set parses try them in the written one. */
#ifndef HDRCHECK_EXPLORE_WITNESS_H
#define HDRCHECK_EXPLORE_WITNESS_H

#include "checker/explore/share.h"

/* The sequences of units that fail, the broken headers among them. Nothing is recorded. */
List *witness_run(Explorer *explorer, const Batch *batch);
/* Whether one of those could be hidden in this trial. */
bool witness_casts_doubt(const List *triggers, const Trial *trial);

#endif
