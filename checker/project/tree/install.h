/* The staged copy of --installed, and which of its files is which of the source tree. */
#ifndef HDRCHECK_PROJECT_TREE_INSTALL_H
#define HDRCHECK_PROJECT_TREE_INSTALL_H

#include "checker/project/project.h"

typedef struct Install {
  Str folder;
  List *roots;   /* its include folders */
  Map *copies;   /* by a file of the project: its installed copy */
  Map *sources;  /* the reverse */
  List *further; /* headers beside those copies, that the project does not have */
} Install;

/* Sets the project's `install`. Fails if the folder holds none of the headers. */
bool install_read(Project *project, GError **error);
/* A job's flags, with the installed folders in place of those of the source and build trees. */
const List *install_flags(const Project *project, const List *flags);

#endif
