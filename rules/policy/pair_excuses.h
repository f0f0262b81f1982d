/* When headers that fail together are not at fault, because no user puts them together so. */
#ifndef HDRCHECK_RULES_POLICY_PAIR_EXCUSES_H
#define HDRCHECK_RULES_POLICY_PAIR_EXCUSES_H

#include "checker/ledger/evidence.h"

/* For a compilation with an error or a clash: what becomes of its pairs then, or an open outcome.
 */
Outcome excuse_for_pair(const Evidence *evidence, const Compilation *compilation);

#endif
