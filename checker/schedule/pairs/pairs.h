/* Decides which pairs of headers to try, in which language and under which macros. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_PAIRS_H
#define HDRCHECK_SCHEDULE_PAIRS_PAIRS_H

#include "checker/diagnose/compiler.h"

void pairs_check(Evidence *evidence, Compiler *compiler);

#endif
