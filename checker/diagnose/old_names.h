/* Finds the uses of renamed names and headers. This comes before any parse, since the errors that
 * they cause must not be taken for other faults. */
#ifndef HDRCHECK_DIAGNOSE_OLD_NAMES_H
#define HDRCHECK_DIAGNOSE_OLD_NAMES_H

#include "checker/ledger/evidence.h"

/* Sets the evidence's renames, and its old uses from the text of the project's files. */
void old_names_find(Evidence *evidence);

#endif
