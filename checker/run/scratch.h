/* A temporary folder that goes away however the program ends, even by SIGKILL. */
#ifndef HDRCHECK_RUN_SCRATCH_H
#define HDRCHECK_RUN_SCRATCH_H

#include "checker/base/base.h"

#include <sys/types.h>

typedef struct {
  bool is_tried;
  Str folder;
  volatile pid_t janitor; /* the process that removes the folder, or 0 */
  int lifeline;           /* it does so once this pipe is closed */
} Scratch;

/* Made on first use. NULL if none can be made. */
Str scratch_folder(Scratch *scratch);
/* Returns once the folder is gone. Safe in a signal handler. */
void scratch_remove(Scratch *scratch);

#endif
