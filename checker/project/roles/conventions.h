/* What a macro's name and the way it is tested say about it. */
#ifndef HDRCHECK_PROJECT_ROLES_CONVENTIONS_H
#define HDRCHECK_PROJECT_ROLES_CONVENTIONS_H

#include "checker/source/text.h"

typedef enum {
#define CONVENTION(id, title, match, effect, words) CONVENTION_##id,
#include "checker/project/roles/conventions.def"
#undef CONVENTION
} Convention;

/* Whether the name is spelled as that row of conventions.def has it. */
bool convention_matches(Convention convention, const char *name);

/* Reserved, or set by a compiler, a platform or a tool. */
bool macro_belongs_to_platform(Str name);
/* Reserved, but for programs to define: it asks the C library for more of its names. */
bool macro_selects_library_features(Str name);
/* One of those by which the C library tells a debug build from a release. */
bool macro_is_build_type(Str name);
/* One of those by which compilers show the operating system. */
bool macro_names_a_system(Str name);
/* Whether the #ifndef around the whole file is a guard, sound or not, rather than a switch. */
bool macro_is_meant_as_guard(const Text *text);

#endif
