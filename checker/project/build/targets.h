/* Which target of a CMake or Meson build an object file is for. */
#ifndef HDRCHECK_PROJECT_BUILD_TARGETS_H
#define HDRCHECK_PROJECT_BUILD_TARGETS_H

#include "checker/project/project.h"

/* NULL if the object's path does not show it. Equal targets are equal pointers. `folder` is where
   the compiler runs. */
const Target *target_of_object(Str object, Str folder);

#endif
