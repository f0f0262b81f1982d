/* Where the project's own files include each other, in any branch. */
#ifndef HDRCHECK_PROJECT_ROLES_INCLUSIONS_H
#define HDRCHECK_PROJECT_ROLES_INCLUSIONS_H

#include "checker/project/project.h"

/* An #include in a file of the project's. */
typedef struct {
  Text *text;
  const Directive *directive;
  bool is_nested; /* it stands inside a namespace, a type or a function */
} Inclusion;

/* Lists of Inclusion, by the file that is included. Those in sources are left out. */
Map *inclusions_find(const Project *project);
/* Whether the file is included, and each time under a test of a system macro. */
bool inclusions_depend_on_system(const Map *inclusions, Str path);
/* Whether the file is included, and each time inside a namespace, a type or a function. */
bool inclusions_are_nested(const Map *inclusions, Str path);
/* Whether two of the files are only ever reached through different branches of one conditional. */
bool inclusions_exclude_each_other(const Map *inclusions, const List *paths);

#endif
