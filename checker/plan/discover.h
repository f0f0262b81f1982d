/* Finds the feature macros: switches that the project tests and leaves to its users. */
#ifndef HDRCHECK_PLAN_DISCOVER_H
#define HDRCHECK_PLAN_DISCOVER_H

#include "checker/model/project.h"

/* Adds to `project->features`, and gives values to declared features that have none. `reached`
   holds every file that the default parses entered. */
void discover_features(Project *project, const Map *reached);

#endif
