#ifndef HDRCHECK_PLAN_DERIVED_H
#define HDRCHECK_PLAN_DERIVED_H

#include "checker/model/project.h"

/* The checked files that test the macro, or a macro whose definition depends on it. */
const Map *derived_testers(const Project *project, Str macro);

#endif
