/* Lists what the chosen rules need checked, and runs the stages that check it. */
#ifndef HDRCHECK_SCHEDULE_SCHEDULE_H
#define HDRCHECK_SCHEDULE_SCHEDULE_H

#include "checker/ledger/evidence.h"
#include "checker/run/runner.h"

/* `say` gets what should not wait for the report. Fails on a --changed-since that cannot be used.
 */
bool schedule_run(Evidence *evidence, Runner *runner, void (*say)(const char *news),
                  GError **error);

#endif
