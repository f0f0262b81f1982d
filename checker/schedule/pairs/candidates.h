/* Gives each contact a parse of just the two lightest headers that have it. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_CANDIDATES_H
#define HDRCHECK_SCHEDULE_PAIRS_CANDIDATES_H

#include "checker/schedule/contacts/contacts.h"
#include "checker/schedule/pairs/whole_sets.h"

typedef struct Candidates Candidates;

/* The compilations are all in one language, and hold the members of each later group. */
Candidates *candidates_new(Conflicts *conflicts, const List *compilations);
/* Tries the contacts among the groups' members that no earlier call has. */
void candidates_check(Candidates *candidates, const List *groups);

#endif
