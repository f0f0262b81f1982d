/* The record of faults: one entry for each cause, however many compilations show it. */
#ifndef HDRCHECK_LEDGER_FAULTS_H
#define HDRCHECK_LEDGER_FAULTS_H

#include "checker/ledger/evidence.h"

bool fault_is_clash(const Fault *fault);
/* Whether so many blocked headers are most of a project that has more than a few. */
bool fault_blocks_most(guint blocked, guint headers);
/* `what`, and then the place and the text of its first error. */
Str fault_describe(const Project *project, const char *what, const Fault *fault);
/* The entry that the cause would join, or NULL. */
Fault *faults_find(const Evidence *evidence, const Fault *cause);
/* Returns the entry that the cause has joined or become. */
Fault *faults_add(Evidence *evidence, const Fault *cause);

#endif
