/* GPU architectures: their names, their flags, and which of them a project's tests tell apart. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_ARCHITECTURES_H
#define HDRCHECK_PROJECT_TOOLCHAIN_ARCHITECTURES_H

#include "checker/model/settings.h"
#include "checker/project/build/compilers.h"
#include "checker/source/macros.h"

/* The device pass that the architecture is for; LANGUAGE_NONE if the name is no architecture's. */
Language architecture_language(const char *name);
/* Those in the value of a flag, with compute_90 as sm_90. */
List *architectures_named_in(const char *value);
/* Those of the names that are for the language, or for its device pass. */
List *architectures_for(const List *names, Language language);
/* The one to take where none is stated; NULL for a language that has none. */
Str architecture_default(Language language);
/* With nvcc's `all` and `all-major` spelled out. */
List *architectures_expand(const List *names, Version cuda);
/* Those to fall back on, for code that asks for more than the default. */
List *architectures_newer(Language language, Version cuda);
/* Clang's flags for a pass. `all` are those of the build. With `in_macros_only`, clang is not told
   the name, which it may not know. */
List *architecture_flags(Language language, Str name, const List *all, bool in_macros_only);
/* The architecture as a feature: the `stated` ones, else those that the project's tests tell apart
   and the toolkit has. */
Feature *architectures_feature(const List *stated, const MacroIndex *macros, Version cuda);

#endif
