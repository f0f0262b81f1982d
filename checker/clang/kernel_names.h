/* Whether a type may name a kernel. DPC++ declares each name ahead of the source, in a header of
 * its own making, and SYCL 2020 section 5.2 forbids what that could not do. */
#ifndef HDRCHECK_CLANG_KERNEL_NAMES_H
#define HDRCHECK_CLANG_KERNEL_NAMES_H

#include "checker/clang/keys.h"

/* Sets the launch's `invalid` or `unportable` if the type earns it as a kernel name. */
void name_judge(Parse *parse, CXType type, Launch *launch);
/* The same for a kernel's own type, which needs no forward declaration. */
void name_judge_unnamed(Parse *parse, CXType type, Launch *launch);
void name_judge_template(Parse *parse, CXCursor template, Launch *launch);
/* Sets all that the launch says about its name. */
void name_describe(Parse *parse, CXType type, Launch *launch);
/* The function in which the name, or a part of it, is declared at the call; else a null cursor. */
CXCursor name_declarer(CXType name);

#endif
