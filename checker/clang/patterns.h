/* Launches in templates, judged as written: a header-only library has no instantiations. */
#ifndef HDRCHECK_CLANG_PATTERNS_H
#define HDRCHECK_CLANG_PATTERNS_H

#include "checker/clang/cursor.h"

/* Adds the launch that an unresolved call in a template makes, if it is one. */
void collect_pattern(Parse *parse, CXCursor call, CXCursor function);

#endif
