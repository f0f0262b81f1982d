/* Finds the headers and sources below the paths, and their include roots. */
#ifndef HDRCHECK_PROJECT_TREE_FILES_H
#define HDRCHECK_PROJECT_TREE_FILES_H

#include "checker/project/project.h"

/* Fails if a path does not exist or there is nothing to check. */
Project *files_find(const Settings *settings, GError **error);
Unit *files_add_unit(Project *project, UnitKind kind, Str path);
bool files_is_header(const char *path);
bool files_is_source(const char *path);
/* A header, a source, or a fragment such as a .inc file. */
bool files_is_code(const char *path);

#endif
