#ifndef HDRCHECK_RUN_WORKER_H
#define HDRCHECK_RUN_WORKER_H

/* The main function of a worker process: answers packed jobs with packed facts. */
int worker_main(void);

#endif
