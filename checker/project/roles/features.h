/* Finds the feature macros: switches that the project tests and leaves to its users. */
#ifndef HDRCHECK_PROJECT_ROLES_FEATURES_H
#define HDRCHECK_PROJECT_ROLES_FEATURES_H

#include "checker/project/project.h"

typedef struct {
  Str name;
  bool is_by_convention; /* it is not reserved, but conventions.def lists it as a platform's */
} Unvaried;

/* The declared features, with values for those that have none, and the discovered ones; sorted.
   `outside` indexes the other files that the default parses entered. A switch that is not varied
   goes to `passed_over`. */
List *features_find(const Project *project, const MacroIndex *outside, List *passed_over);

#endif
