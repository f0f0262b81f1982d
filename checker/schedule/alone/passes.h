/* Compiles each unit in the further languages that it is for, and for the device. */
#ifndef HDRCHECK_SCHEDULE_ALONE_PASSES_H
#define HDRCHECK_SCHEDULE_ALONE_PASSES_H

#include "checker/diagnose/compiler.h"
#include "checker/obligations/due.h"

void passes_add(Evidence *evidence, Compiler *compiler, const List *due);

#endif
