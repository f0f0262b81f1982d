/* When a header that fails for a standard, a target or a language is not at fault. Each `excuse_`
 * function returns what becomes of its checks then, and otherwise an open outcome. */
#ifndef HDRCHECK_RULES_POLICY_PLATFORM_EXCUSES_H
#define HDRCHECK_RULES_POLICY_PLATFORM_EXCUSES_H

#include "checker/ledger/evidence.h"

/* Whether the error comes from a branch of the project's that `other` does not take, or from the
   lack of a macro that the project defines in some branch. */
bool platform_owns_error(const Project *project, const Error *error, const Compilation *other);
/* Under a guessed older standard, an error in the code that all standards share only shows that the
   header is not for that one. */
Outcome excuse_for_old_standard(const Evidence *evidence, const Compilation *usual,
                                const Variant *variant, const Error *error);
/* For a compilation of one header under another standard or target. */
Outcome excuse_for_platform(const Evidence *evidence, const Compilation *compilation);
/* For one in a further language. `is_offered` says that only its own branches ask for that. */
Outcome excuse_for_language(const Compilation *compilation, bool is_offered);
/* For one whose macros turn CUDA code into its port to HIP. */
Outcome excuse_for_other_port(const Evidence *evidence, const Compilation *compilation);

#endif
