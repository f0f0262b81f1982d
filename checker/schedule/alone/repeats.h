/* Finds the compilations under macros that would only repeat an earlier parse. */
#ifndef HDRCHECK_SCHEDULE_ALONE_REPEATS_H
#define HDRCHECK_SCHEDULE_ALONE_REPEATS_H

#include "checker/ledger/evidence.h"

/* One under fewer of its macros that reads the same lines, if the others only choose branches. */
const Compilation *repeats_find_same(const Evidence *evidence, const Compilation *compilation);
/* A clean one under fewer of its discovered macros that leaves the parser the same tokens. The two
 * differ only in macros that no code uses. */
const Compilation *repeats_find_same_code(const Evidence *evidence, const Compilation *compilation);

#endif
