/* What a tested macro is for, where it is not a switch for the library's users. */
#ifndef HDRCHECK_PROJECT_ROLES_MACRO_ROLES_H
#define HDRCHECK_PROJECT_ROLES_MACRO_ROLES_H

#include "checker/project/project.h"

/* A comment lists it as `#define NAME` or `#undef NAME`, as in a configuration header, or such a
 * header has its default. */
bool macro_role_is_build_option(const Project *project, Str name);
/* Its name, or its use as a number in code, says that to change sizes is what it is for. */
bool macro_role_sets_a_size(const Project *project, Str name);

#endif
