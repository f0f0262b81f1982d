/* Finds the header that declares a missing name, and proves it with a parse. */
#ifndef HDRCHECK_DIAGNOSE_PROVIDERS_H
#define HDRCHECK_DIAGNOSE_PROVIDERS_H

#include "checker/diagnose/compiler.h"

/* Sets the `provider` of those faults that have one. */
void providers_find(Compiler *compiler, const List *faults);

#endif
