/* What a macro's name and the way it is tested say about it. */
#ifndef HDRCHECK_PROJECT_ROLES_CONVENTIONS_H
#define HDRCHECK_PROJECT_ROLES_CONVENTIONS_H

#include "checker/source/text.h"

/* Reserved, or set by a compiler, a platform, a tool or another header's guard. */
bool macro_belongs_to_platform(Str name);
/* Its name says that it is for building the library itself, or its documentation. */
bool macro_is_named_internal(Str name);
/* Reserved, but for programs to define: it asks the C library for more of its names. */
bool macro_selects_library_features(Str name);
/* One of those by which compilers show the operating system. */
bool macro_names_a_system(Str name);
/* By #ifdef or `defined`, rather than for its value. */
bool macro_is_tested_for_presence(const Directive *test, const Token *token);
/* Whether the #ifndef around the whole file is a guard, sound or not, rather than a switch. */
bool macro_is_meant_as_guard(const Text *text);
/* The #define that directly follows that #ifndef, or NULL. */
const Directive *macro_guard_define(const Text *text);
/* The `#pragma pack` that is still in force at the end of the file, or at an #include; or NULL. */
const Directive *macro_leaked_packing(const Text *text);

/* Whether a test on the way to the branch names a macro that counts. */
bool macro_decides_branch(const Text *text, const Directive *branch, bool (*counts)(Str macro));
/* As in a single-header library, where one source sets it. */
bool macro_asks_for_bodies(Str name);
/* Whether the directive stands inside a namespace, a type or a function. */
bool macro_scope_holds(Text *text, const Directive *directive);

#endif
