/* A temporary folder that goes away however the program ends, even by SIGKILL. */
#ifndef HDRCHECK_RUN_SCRATCH_H
#define HDRCHECK_RUN_SCRATCH_H

#include "checker/base/base.h"

/* Made on first use. NULL if none can be made. */
Str scratch_folder(void);
/* Returns once the folder is gone. Safe in a signal handler. */
void scratch_remove(void);

#endif
