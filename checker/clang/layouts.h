/* The size, alignment, members and underlying type of each named type. */
#ifndef HDRCHECK_CLANG_LAYOUTS_H
#define HDRCHECK_CLANG_LAYOUTS_H

#include "checker/clang/cursor.h"

void collect_layout(Parse *parse, CXCursor cursor);

#endif
