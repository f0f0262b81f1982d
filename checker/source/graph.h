/* The include graph as written, whichever way the conditionals fall. */
#ifndef HDRCHECK_SOURCE_GRAPH_H
#define HDRCHECK_SOURCE_GRAPH_H

#include "checker/source/text.h"

/* `folders` is a search path. It must be interned, since answers are remembered by it. */

/* The real path of the first folder's `name`, or NULL. */
Str graph_find(Str name, const List *folders);
/* The real path that the directive names; NULL if it is no include, is computed or is not found. */
Str graph_target(const Text *text, const Directive *directive, const List *folders);

typedef bool GraphFilter(const void *data, const Text *from, const Directive *include, Str to);
/* The files and all that they can include by the edges that `follows` takes; NULL takes all. */
List *graph_reach(const List *paths, const List *folders, GraphFilter *follows, const void *data);

/* The names that the directive may look for, by #include or __has_include. */
void graph_add_sought(const Text *text, const Directive *directive, List *names);
/* The same for the text of a macro's definition. */
void graph_add_sought_in(const char *definition, size_t length, List *names);
/* Whether it reads or looks for a file that no parse lists and that its text does not name. */
bool graph_hides_input(const Directive *directive);

#endif
