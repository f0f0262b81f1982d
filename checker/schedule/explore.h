/* Runs the parses that the chosen rules need, and gathers what they show. */
#ifndef HDRCHECK_SCHEDULE_EXPLORE_H
#define HDRCHECK_SCHEDULE_EXPLORE_H

#include "checker/ledger/evidence.h"
#include "checker/run/runner.h"

/* `needs` is a set of Need. Fails on flags that clang rejects, or an unusable --with or
   --changed-since. */
Evidence *explore(Project *project, Runner *runner, unsigned needs, GError **error);

#endif
