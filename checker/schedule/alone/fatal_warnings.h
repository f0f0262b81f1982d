/* Asks clang which warnings the user's flags make errors. Other parses take them all as warnings.
 */
#ifndef HDRCHECK_SCHEDULE_ALONE_FATAL_WARNINGS_H
#define HDRCHECK_SCHEDULE_ALONE_FATAL_WARNINGS_H

#include "checker/diagnose/compiler.h"
#include "checker/obligations/due.h"

void fatal_warnings_find(Evidence *evidence, Compiler *compiler, const List *due);

#endif
