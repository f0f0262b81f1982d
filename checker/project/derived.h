#ifndef HDRCHECK_PROJECT_DERIVED_H
#define HDRCHECK_PROJECT_DERIVED_H

#include "checker/project/project.h"

/* The checked files that test the macro, or a macro whose definition depends on it. */
const Map *derived_testers(const Project *project, Str macro);

#endif
