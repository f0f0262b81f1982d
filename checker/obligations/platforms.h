/* Which standards, targets and GPUs a header is tried for. */
#ifndef HDRCHECK_OBLIGATIONS_PLATFORMS_H
#define HDRCHECK_OBLIGATIONS_PLATFORMS_H

#include "checker/ledger/evidence.h"

/* Whether each switch among the defines makes another platform for the default compilation. */
bool platform_suits(const Evidence *evidence, const Compilation *usual, const Variant *variant);
/* What becomes of its checks where this machine cannot parse for the platform; else open. */
Outcome platform_obstacle(const Evidence *evidence, const Compilation *usual,
                          const Variant *variant);

#endif
