/* The functions and variables that a header leaves to a library to define. */
#ifndef HDRCHECK_CLANG_SYMBOLS_H
#define HDRCHECK_CLANG_SYMBOLS_H

#include "checker/clang/cursor.h"

void collect_symbol(Parse *parse, CXCursor cursor);

#endif
