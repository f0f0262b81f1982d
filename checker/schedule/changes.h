/* --changed-since: what the changes since the merge base can affect. */
#ifndef HDRCHECK_SCHEDULE_CHANGES_H
#define HDRCHECK_SCHEDULE_CHANGES_H

#include "checker/project/toolchain.h"

/* Marks the units that are out of scope, and sets `project->touched_words`. Leaves the project as
   it is if the configuration changed. Fails if git cannot find the merge base. */
bool changes_apply(Project *project, const Toolchain *toolchain, GError **error);

#endif
