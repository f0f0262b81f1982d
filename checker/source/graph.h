/* The include graph as written, whichever way the conditionals fall. */
#ifndef HDRCHECK_SOURCE_GRAPH_H
#define HDRCHECK_SOURCE_GRAPH_H

#include "checker/project/project.h"
#include "checker/source/text.h"

/* `folders` must come from flags_intern, since answers are remembered by it. */

/* The real path of `name` in that folder, or NULL. */
Str includes_find_in(Str folder, Str name);
/* The real path of the first folder's `name`, or NULL. */
Str includes_find(Str name, const List *folders);
/* The real path that the directive names; NULL if it is no include, is computed or is not found. */
Str includes_resolve(const Text *text, const Directive *directive, const List *folders);
/* The file and all that it can include, in order of entry. With a project, only the project's
   files are followed. */
List *includes_reachable(Str path, const List *folders, const Project *project);
List *includes_reachable_from_any(const List *paths, const List *folders, const Project *project);

#endif
