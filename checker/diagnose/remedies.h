/* Finds the macro that makes a fault go away, and proves it with a parse. */
#ifndef HDRCHECK_DIAGNOSE_REMEDIES_H
#define HDRCHECK_DIAGNOSE_REMEDIES_H

#include "checker/diagnose/compiler.h"

/* Sets the `remedy` of those faults that have one. */
void remedies_find(Compiler *compiler, const List *faults);

#endif
