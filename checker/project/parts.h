/* Finds the headers whose text, or whose way of being included, shows that they are only parts. */
#ifndef HDRCHECK_PROJECT_PARTS_H
#define HDRCHECK_PROJECT_PARTS_H

#include "checker/project/project.h"

/* Sets each header's `part_reason`. */
void parts_find(Project *project);

#endif
