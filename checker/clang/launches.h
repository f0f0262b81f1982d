/* Finds SYCL's kernel launches, the definitions of __global__ functions, and `main`. */
#ifndef HDRCHECK_CLANG_LAUNCHES_H
#define HDRCHECK_CLANG_LAUNCHES_H

#include "checker/clang/cursor.h"

void collect_launches(Parse *parse);

#endif
