/* Traces a compiler's error back to the use of a renamed name or header. */
#ifndef HDRCHECK_RULES_POLICY_OLD_USES_H
#define HDRCHECK_RULES_POLICY_OLD_USES_H

#include "checker/ledger/evidence.h"

/* The use that causes the error, or NULL. `facts` are those of the parse that has the error. */
const OldUse *old_use_behind(const Evidence *evidence, const Facts *facts, const Error *error);

#endif
