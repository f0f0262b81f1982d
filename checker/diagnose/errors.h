/* Sorts a parse's diagnostics into those that count. */
#ifndef HDRCHECK_DIAGNOSE_ERRORS_H
#define HDRCHECK_DIAGNOSE_ERRORS_H

#include "checker/ledger/evidence.h"

/* Sets the compilation's `errors`, `clashes`, `old_uses` and `clean` from its facts. */
void errors_sort(const Evidence *evidence, Compilation *compilation);
/* The warnings that the parse gave for its own checked files, as errors with their notes. The rule
   header-warning decides which of them count. */
List *errors_warnings(const Evidence *evidence, const Compilation *compilation);
/* `vector` of `const std::vector<int>`. */
Str error_bare_name(Str name);
/* Whether one of the errors is on the same line, with the same other side. */
bool errors_have(const List *errors, const Error *like);
/* Not under a guess, but for the newest standard. Only what that one deprecates counts there. */
bool warnings_count_in(const Project *project, const Configuration *configuration);
/* `usual` is the header's compilation by default. */
bool warning_is_newly_deprecated(const Compilation *usual, const Diag *warning);

#endif
