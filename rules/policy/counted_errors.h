/* Decides which of a parse's errors count, and so whether the parse is clean. */
#ifndef HDRCHECK_RULES_POLICY_COUNTED_ERRORS_H
#define HDRCHECK_RULES_POLICY_COUNTED_ERRORS_H

#include "checker/ledger/evidence.h"

/* Sets the compilation's `errors`, `clashes`, `old_uses` and `clean` from its facts. */
void errors_sort(const Evidence *evidence, Compilation *compilation);

#endif
