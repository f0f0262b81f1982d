/* Finds the headers whose text, or whose way of being included, shows that they are only parts. */
#ifndef HDRCHECK_PROJECT_ROLES_PARTS_H
#define HDRCHECK_PROJECT_ROLES_PARTS_H

#include "checker/project/project.h"

/* By unit: why it is only a part of its includers, even though it may compile alone. */
Map *parts_by_shape(const Project *project, const Map *inclusions);

#endif
