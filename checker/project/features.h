/* Finds the feature macros: switches that the project tests and leaves to its users. */
#ifndef HDRCHECK_PROJECT_FEATURES_H
#define HDRCHECK_PROJECT_FEATURES_H

#include "checker/project/project.h"

/* Adds to `project->features`, and gives values to declared features that have none. `reached`
   holds every file that the default parses entered. */
void discover_features(Project *project, const Map *reached);

#endif
