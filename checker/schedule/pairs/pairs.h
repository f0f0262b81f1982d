/* The stage that tries the pairs of headers. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_PAIRS_H
#define HDRCHECK_SCHEDULE_PAIRS_PAIRS_H

#include "checker/obligations/obligations.h"

void pairs_check(Obligations *obligations, Evidence *evidence, Compiler *compiler);

#endif
