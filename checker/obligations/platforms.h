/* Which standards, targets and GPUs a header is tried for, and which failures there are not its
 * own. */
#ifndef HDRCHECK_OBLIGATIONS_PLATFORMS_H
#define HDRCHECK_OBLIGATIONS_PLATFORMS_H

#include "checker/ledger/evidence.h"

/* The standard of a default compilation. */
Str platform_standard(const Evidence *evidence, const Compilation *usual);
/* Whether the error comes from a branch of the project's that `other` does not take, or from the
   lack of a macro that the project defines in some branch. */
bool platform_owns_error(const Project *project, const Error *error, const Compilation *other);
/* Under a guessed older standard, an error in the code that all standards share only shows that the
   header is not for that one. Returns the waiver for that; else open. */
Outcome platform_too_old(const Evidence *evidence, const Compilation *usual, const Variant *variant,
                         const Error *error);
/* Whether each switch among the defines makes another platform for the default compilation. */
bool platform_suits(const Evidence *evidence, const Compilation *usual, const Variant *variant);
/* What becomes of its checks where this machine cannot parse for the platform; else open. */
Outcome platform_obstacle(const Evidence *evidence, const Compilation *usual,
                          const Variant *variant);
/* The same for a compilation that fails for its target through no fault of the header's. */
Outcome platform_excuse(const Evidence *evidence, const Compilation *compilation);

#endif
