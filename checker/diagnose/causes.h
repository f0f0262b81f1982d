/* Splits the errors of one compilation into their causes. */
#ifndef HDRCHECK_DIAGNOSE_CAUSES_H
#define HDRCHECK_DIAGNOSE_CAUSES_H

#include "checker/ledger/evidence.h"

/* Faults that are not yet on record, in the order of their first errors. */
List *causes_of(const Evidence *evidence, const Compilation *compilation, const List *errors);

/* Makes it the fault of a header that is read twice. */
void cause_blame_reentry(const Evidence *evidence, Fault *cause, Str header);

/* For a missing include: whether its name leads into no folder of the project's. */
bool error_lacks_outside_file(const Project *project, const Error *error);

#endif
