#ifndef HDRCHECK_RULES_COMMON_PROGRAMS_H
#define HDRCHECK_RULES_COMMON_PROGRAMS_H

#include "checker/ledger/evidence.h"

/* Which programs each unit can be part of. */
typedef struct Programs Programs;

Programs *programs_new(const Evidence *evidence);
/* Whether the code of the two units can end up in one executable. Two builds of one source can only
   if they define different symbols, which is for the caller to know. */
bool programs_overlap(Programs *programs, const Unit *a, const Unit *b);

#endif
