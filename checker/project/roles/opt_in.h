/* Finds the headers that stop with #error until their user defines a macro. */
#ifndef HDRCHECK_PROJECT_ROLES_OPT_IN_H
#define HDRCHECK_PROJECT_ROLES_OPT_IN_H

#include "checker/project/project.h"

/* Adds that macro to what they, and the headers that always include them, require. */
void opt_in_find(Project *project);

#endif
