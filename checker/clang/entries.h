/* The files that the preprocessor entered, and the lines that it skipped in each. */
#ifndef HDRCHECK_CLANG_ENTRIES_H
#define HDRCHECK_CLANG_ENTRIES_H

#include "checker/clang/cursor.h"

void collect_entries(Parse *parse);
/* Call after collect_entries. */
void collect_skipped(Parse *parse);

#endif
