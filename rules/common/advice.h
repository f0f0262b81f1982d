/* What to do about a compiler's error. */
#ifndef HDRCHECK_RULES_COMMON_ADVICE_H
#define HDRCHECK_RULES_COMMON_ADVICE_H

#include "rules/common/faults.h"

/* What to do about an error that is no clash; NULL if nothing specific is known. */
Str fault_advice(const Evidence *evidence, const Fault *fault);
/* What to do about a header that defines one of the C library's feature-test macros. */
Str library_features_advice(Str macro);
/* A sentence that names the macro that mends it; empty if there is none. */
Str fault_remedy(const Evidence *evidence, const Fault *fault);

#endif
