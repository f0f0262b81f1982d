#ifndef HDRCHECK_PROJECT_TREE_GUARDS_H
#define HDRCHECK_PROJECT_TREE_GUARDS_H

#include "checker/project/project.h"

/* Lists of files that have one include guard, of which one at least is checked. Copies of one
   file are among them. `outside` indexes the other files that parses entered. */
List *guards_shared(const Project *project, const MacroIndex *outside);

#endif
