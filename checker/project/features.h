/* Finds the feature macros: switches that the project tests and leaves to its users. */
#ifndef HDRCHECK_PROJECT_FEATURES_H
#define HDRCHECK_PROJECT_FEATURES_H

#include "checker/project/project.h"

/* The declared features, with values for those that have none, and the discovered ones; sorted.
   `outside` indexes the other files that the default parses entered. A switch that is not varied
   because of its name goes to `passed_over`. */
List *features_find(const Project *project, const MacroIndex *outside, List *passed_over);

#endif
