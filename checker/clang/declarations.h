/* Walks the declarations of the project's files, and hands each to the collectors that want it. */
#ifndef HDRCHECK_CLANG_DECLARATIONS_H
#define HDRCHECK_CLANG_DECLARATIONS_H

#include "checker/clang/cursor.h"

void collect_declarations(Parse *parse);

#endif
