/* Workers that read other text in place of some files, whatever the job. */
#ifndef HDRCHECK_RUN_OVERLAY_WORKER_H
#define HDRCHECK_RUN_OVERLAY_WORKER_H

#include "checker/base/base.h"

/* Gives the overlays, as a job has them, to all workers that this process starts from now on. */
bool overlay_worker_prepare(const List *overlays, GError **error);
/* Whether the process that started this one has prepared overlays. */
bool overlay_worker_is_wanted(void);
int overlay_worker_main(void);

#endif
