/* Finds the uses of renamed names and headers. This comes before any parse, since the errors that
   they cause must not be taken for other faults. */
#ifndef HDRCHECK_RULES_COMMON_OLD_NAMES_H
#define HDRCHECK_RULES_COMMON_OLD_NAMES_H

#include "checker/ledger/evidence.h"
#include "checker/project/toolchain.h"

/* Fills `evidence->old_uses` from the text of the project's files. */
void old_names_find(Evidence *evidence, const Toolchain *toolchain);
/* The rename whose old name this is, if it holds for the implementation in use. */
const Rename *old_names_match(const Toolchain *toolchain, Str qualified);
OldUse *old_names_add(Evidence *evidence, const Rename *rename, Place at);

#endif
