/* Decides which warnings can become findings, so that the stages collect only those. */
#ifndef HDRCHECK_RULES_POLICY_WARNINGS_H
#define HDRCHECK_RULES_POLICY_WARNINGS_H

#include "checker/ledger/evidence.h"

/* Warnings count under no guess but the newest standard, and there only if it deprecates something.
 */
bool warnings_count_in(const Project *project, const Configuration *configuration);
/* The warnings that the parse gave for its own checked files, as errors with their notes. */
List *errors_warnings(const Evidence *evidence, const Compilation *compilation);
/* `usual` is the header's compilation by default. */
bool warning_is_newly_deprecated(const Compilation *usual, const Diag *warning);

#endif
