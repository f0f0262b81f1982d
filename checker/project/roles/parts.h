/* Finds the headers whose text, or whose way of being included, shows that they are only parts. */
#ifndef HDRCHECK_PROJECT_ROLES_PARTS_H
#define HDRCHECK_PROJECT_ROLES_PARTS_H

#include "checker/project/project.h"

#define PART_WITH_KEY "they stop with #error unless another header includes them"

/* Sets each header's `part_reason` and `is_for_some_systems`. */
void parts_find(Project *project);

#endif
