/* nvcc preprocesses twice, so a macro can expand to `#pragma` there. Clang is given such files
   without those bodies. */
#ifndef HDRCHECK_CLANG_PRAGMA_MACROS_H
#define HDRCHECK_CLANG_PRAGMA_MACROS_H

#include "checker/clang/known_files.h"
#include <clang-c/Index.h>

/* The files that this worker has seen to define such a macro. */
List *pragma_macro_files(const KnownFiles *known);
/* Returns whether the parse read a further one. */
bool pragma_macros_find(KnownFiles *known, CXTranslationUnit unit);
/* Everything else stays in its place. */
Str pragma_macros_blank(const char *text);

#endif
