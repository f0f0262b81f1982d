/* The folders that the project's headers are included through. */
#ifndef HDRCHECK_PROJECT_TREE_ROOTS_H
#define HDRCHECK_PROJECT_TREE_ROOTS_H

#include "checker/project/project.h"

/* Sets the project's `roots` and `late_roots`, from its files and their includes. */
void roots_find(Project *project);

#endif
