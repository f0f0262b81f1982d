/* Reads a parse's diagnostics as errors with their notes, and compares them. */
#ifndef HDRCHECK_LEDGER_ERRORS_H
#define HDRCHECK_LEDGER_ERRORS_H

#include "checker/ledger/evidence.h"

/* The diagnostic at that index, with the notes that follow it. */
Error *error_read(const List *diags, guint index);
/* Whether one of the errors is on the same line, with the same other side. */
bool errors_have(const List *errors, const Error *like);
/* `vector` of `const std::vector<int>`. */
Str error_bare_name(Str name);
/* Those of the errors, or of the clashes, that none of the units has alone. */
List *errors_new_together(const Evidence *evidence, const Compilation *compilation,
                          const List *errors);

#endif
