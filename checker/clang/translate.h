/* From a job to a translation unit. */
#ifndef HDRCHECK_CLANG_TRANSLATE_H
#define HDRCHECK_CLANG_TRANSLATE_H

#include "checker/clang/cursor.h"

/* Sets the parse's `unit` from its job. */
enum CXErrorCode translate(CXIndex index, Parse *parse);
/* A walk of the translation unit leaves out what a precompiled header holds. This parse has that;
   NULL if there is none. */
Parse *parse_base(Parse *parse);

#endif
