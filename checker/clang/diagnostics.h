/* Errors, and the few warnings that rules need, with their notes. */
#ifndef HDRCHECK_CLANG_DIAGNOSTICS_H
#define HDRCHECK_CLANG_DIAGNOSTICS_H

#include "checker/clang/cursor.h"

void collect_diagnostics(Parse *parse);

#endif
