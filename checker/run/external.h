/* Runs a job's other compiler, and reads what that prints. */
#ifndef HDRCHECK_RUN_EXTERNAL_H
#define HDRCHECK_RUN_EXTERNAL_H

#include "checker/model/facts.h"
#include "checker/model/job.h"

/* Only a worker calls this: the compiler ends with the worker's process group. */
Facts *external_run(const Job *job);

#endif
