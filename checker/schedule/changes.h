/* --changed-since: what the changes since the merge base can affect. */
#ifndef HDRCHECK_SCHEDULE_CHANGES_H
#define HDRCHECK_SCHEDULE_CHANGES_H

#include "checker/ledger/evidence.h"

typedef struct Changes Changes;

/* Fails if git cannot find the merge base. */
Changes *changes_read(const Project *project, GError **error);
/* Marks the units that are out of scope, by what their compilations read and could read. Marks none
   if something changed that can alter any parse. */
void changes_apply(Changes *changes, Evidence *evidence);
/* Waives what is left undone in files that are out of scope. */
void changes_waive(Evidence *evidence);

#endif
