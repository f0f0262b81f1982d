/* Compiles the installed copies of the headers. */
#ifndef HDRCHECK_SCHEDULE_ALONE_STAGED_H
#define HDRCHECK_SCHEDULE_ALONE_STAGED_H

#include "checker/diagnose/compiler.h"
#include "checker/obligations/due.h"

void staged_check(Evidence *evidence, Compiler *compiler, const List *due);

#endif
