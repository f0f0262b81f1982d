/* Makes the units ready to parse. */
#ifndef HDRCHECK_PROJECT_TREE_UNITS_H
#define HDRCHECK_PROJECT_TREE_UNITS_H

#include "checker/project/toolchain/toolchain.h"

/* Applies the per-header settings, and works out how to include each header and what it can reach.
 */
void units_prepare(Project *project);
/* Adds the headers of --with. Fails if a set is not installed. */
bool units_add_vendors(Project *project, GError **error);
List *units_installed_sets(const Project *project);
/* The sets that the project's text uses and that are not on. */
List *units_suggest_sets(const Project *project);
/* What follows #include for the name; NULL if nothing can. */
Str units_operand(Str name, bool bracketed);

#endif
