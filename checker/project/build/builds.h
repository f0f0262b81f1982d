/* Gives each unit its flags from the compilation database. */
#ifndef HDRCHECK_PROJECT_BUILD_BUILDS_H
#define HDRCHECK_PROJECT_BUILD_BUILDS_H

#include "checker/project/build/compdb.h"

/* A source becomes a unit for each distinct command. One that has none is taken out. */
void builds_give_to_sources(Project *project, const List *commands);
/* A header gets the flags of a source that includes it. This needs the toolchain. */
void builds_give_to_headers(Project *project, const List *commands);
/* Lets the unit see the version of the GCC that builds it, if its own files ask for that. */
void builds_give_gcc_version(Unit *unit);

#endif
