/* What a tested macro is for, where it is not a switch for the library's users. */
#ifndef HDRCHECK_PROJECT_ROLES_MACRO_ROLES_H
#define HDRCHECK_PROJECT_ROLES_MACRO_ROLES_H

#include "checker/project/project.h"

/* Why no user would set it; NULL if one might. */
Str macro_role_not_for_users(const Project *project, Str name);
/* A comment lists it as `#define NAME` or `#undef NAME`, as in a configuration header, or such a
 * header has its default. */
bool macro_role_is_build_option(const Project *project, Str name);
/* `#ifndef X` and `#define X 1` open a section with more in it, or nothing else tests it. */
bool macro_role_guards_section(const Project *project, Str name);
/* Its name, or its use as a number in code, says that to change sizes is what it is for. */
bool macro_role_sets_a_size(const Project *project, Str name);
/* Its default comes from what the compiler says it can do. */
bool macro_role_is_capability(const Project *project, Str name);
/* The project has no macro whose name begins with the same word. */
bool macro_role_has_foreign_prefix(const Project *project, Str name);

#endif
