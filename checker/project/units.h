/* Makes the units ready to parse. */
#ifndef HDRCHECK_PROJECT_UNITS_H
#define HDRCHECK_PROJECT_UNITS_H

#include "checker/project/toolchain.h"

/* Applies the per-header settings, and works out how to include each header and what it can
   reach. `search_path` is clang's own for the project's flags. */
void units_prepare(Project *project, const Toolchain *toolchain, const List *search_path);
/* Sets what each unit's parses report on. Call again once private headers are known. */
void units_set_focus(Project *project, const Toolchain *toolchain);
/* Adds the headers of --with. Fails if a set is not installed. */
bool units_add_vendors(Project *project, const List *search_path, GError **error);
List *units_installed_sets(const List *search_path);
/* The sets that the project's text uses and that are not on. */
List *units_suggest_sets(const Project *project);

#endif
