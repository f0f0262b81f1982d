#ifndef HDRCHECK_RULES_COMMON_PROGRAMS_H
#define HDRCHECK_RULES_COMMON_PROGRAMS_H

#include "checker/ledger/evidence.h"

/* Whether the code of the two units can end up in one executable. */
bool programs_overlap(const Evidence *evidence, const Unit *a, const Unit *b);

#endif
