/* Which standards, targets and GPUs a header is tried for, and which failures there are not its
 * own. */
#ifndef HDRCHECK_SCHEDULE_VARIANTS_PLATFORMS_H
#define HDRCHECK_SCHEDULE_VARIANTS_PLATFORMS_H

#include "checker/ledger/evidence.h"

/* Whether each switch among the defines makes another platform for the default compilation. */
bool platform_suits(const Evidence *evidence, const Compilation *usual, const List *defines);
/* What becomes of its checks where this machine cannot parse for the platform; else open. */
Outcome platform_obstacle(const Evidence *evidence, const Compilation *usual, const List *defines);
/* The same for a compilation that fails for its target through no fault of the header's. */
Outcome platform_excuse(const Evidence *evidence, const Compilation *compilation);

#endif
