/* Finds the files that are written in a newer C++ than the default, where nobody states one. */
#ifndef HDRCHECK_SCHEDULE_ALONE_NEWER_STANDARDS_H
#define HDRCHECK_SCHEDULE_ALONE_NEWER_STANDARDS_H

#include "checker/diagnose/compiler.h"

/* Each compilation is of one unit. Where a newer standard mends errors that no standard header
   would, that becomes the unit's standard, and the compilation is made again in it. */
void newer_standards_adopt(Evidence *evidence, Compiler *compiler, const List *compilations);

#endif
