/* Definitions that each including source would emit as a strong symbol. */
#ifndef HDRCHECK_CLANG_DEFINITIONS_H
#define HDRCHECK_CLANG_DEFINITIONS_H

#include "checker/clang/cursor.h"

void collect_definition(Parse *parse, CXCursor declaration);

#endif
