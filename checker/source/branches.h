/* What the directives of a file test, and where they stand. */
#ifndef HDRCHECK_SOURCE_BRANCHES_H
#define HDRCHECK_SOURCE_BRANCHES_H

#include "checker/source/text.h"

/* By #ifdef or `defined`, rather than for its value. */
bool macro_is_tested_for_presence(const Directive *test, const Token *token);
/* The #define that directly follows the #ifndef around the whole file, or NULL. */
const Directive *macro_guard_define(const Text *text);
/* The `#pragma pack` that is still in force at the end of the file, or at an #include; or NULL. */
const Directive *macro_leaked_packing(const Text *text);

/* Whether a test on the way to the branch names a macro that counts. */
bool macro_decides_branch(const Text *text, const Directive *branch, bool (*counts)(Str macro));

#endif
