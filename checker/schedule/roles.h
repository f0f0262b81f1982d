/* Finds the files that are not public headers of this system. */
#ifndef HDRCHECK_SCHEDULE_ROLES_H
#define HDRCHECK_SCHEDULE_ROLES_H

#include "checker/ledger/evidence.h"

/* Takes out the compilations of the headers that can only be part of another. */
void roles_find_parts(Evidence *evidence);
/* Call once all compilations of single units are made. */
void roles_close_parts(Evidence *evidence);
/* The headers that the project includes only under tests for an operating system, and that no
   other header's parse has entered here. */
void roles_find_other_systems(Evidence *evidence);

#endif
