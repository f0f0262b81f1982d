/* Headers that stand in for a platform's, with the macros that those are known for. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_STAND_INS_H
#define HDRCHECK_PROJECT_TOOLCHAIN_STAND_INS_H

#include "checker/project/project.h"

/* The includes that a stand-in begins with: the standard headers that the project uses. Empty if
   --with names no stand-in. */
Str stand_ins_prelude(const Project *project);
/* The path of a built-in file for `windows` or `x11`; NULL for another name. */
Str stand_in_provide(const Project *project, Str name);

#endif
