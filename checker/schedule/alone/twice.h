/* Includes each header twice, unless its guard is sure to hold. */
#ifndef HDRCHECK_SCHEDULE_ALONE_TWICE_H
#define HDRCHECK_SCHEDULE_ALONE_TWICE_H

#include "checker/diagnose/compiler.h"

void twice_check(Evidence *evidence, Compiler *compiler, const List *compilations);

#endif
