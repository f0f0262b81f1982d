/* The names that a file declares and uses at namespace scope, and what given words refer to. */
#ifndef HDRCHECK_CLANG_NAMES_H
#define HDRCHECK_CLANG_NAMES_H

#include "checker/clang/cursor.h"

void collect_name(Parse *parse, CXCursor cursor);
/* Those within the declaration, which is at namespace scope. */
void collect_uses(Parse *parse, CXCursor cursor);
void collect_references(Parse *parse);

#endif
