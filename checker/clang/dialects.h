/* Where clang stands in for a vendor's compiler: what that one has built in, and what it accepts.
 */
#ifndef HDRCHECK_CLANG_DIALECTS_H
#define HDRCHECK_CLANG_DIALECTS_H

#include "checker/clang/cursor.h"

bool dialect_is_nvcc(const Job *job);
/* Whether nvcc keeps the host stubs of __global__ templates to each source. */
bool dialect_has_static_stubs(const Job *job);
/* The text to read ahead of the job's own, or NULL. */
const char *dialect_prelude(const Job *job);
/* Whether the error only shows that clang is not the compiler that the code is for. */
bool dialect_excuses(const Parse *parse, CXDiagnostic diagnostic, const Diag *error,
                     const List *notes);
/* Whether the function is SYCL_EXTERNAL. */
bool dialect_is_external(CXCursor function);

#endif
