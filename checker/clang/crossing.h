/* What matters of a type when its bytes go between the host and a device. */
#ifndef HDRCHECK_CLANG_CROSSING_H
#define HDRCHECK_CLANG_CROSSING_H

#include "checker/clang/cursor.h"

/* The form of a type that adds nothing. */
enum { CROSSING_BY_DESIGN = -1 };

/* A hash of its layout. A class from outside the project adds nothing to it, nor does one
   that SYCL's compiler passes to a kernel in a way of its own. */
long crossing_form(Parse *parse, CXType type);
/* False if it has a virtual function or a destructor for the host alone, or holds what has. */
bool crossing_is_possible(CXType type);

#endif
