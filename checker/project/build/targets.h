/* Which target of a CMake or Meson build an object file is for. */
#ifndef HDRCHECK_PROJECT_BUILD_TARGETS_H
#define HDRCHECK_PROJECT_BUILD_TARGETS_H

#include "checker/project/project.h"

/* What has been read for one database. */
typedef struct {
  Map *by_folder; /* targets */
  Map *files;     /* the texts of the build's files */
} Targets;

/* NULL if the object's path does not show it. Equal targets are equal pointers. `folder` is where
   the compiler runs. */
const Target *target_of_object(Targets *targets, Str object, Str folder);

#endif
