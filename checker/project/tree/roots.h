/* The folders that the project's headers are included through. */
#ifndef HDRCHECK_PROJECT_TREE_ROOTS_H
#define HDRCHECK_PROJECT_TREE_ROOTS_H

#include "checker/project/project.h"

/* Adds those of one of the paths. `includes` are the folders named include that the walk met. */
void roots_add(Project *project, Str path, const List *includes);

#endif
