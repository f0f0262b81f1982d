/* Worker processes with a time and a memory limit. Requests go in and replies come out as bytes. */
#ifndef HDRCHECK_RUN_POOL_H
#define HDRCHECK_RUN_POOL_H

#include "checker/base/base.h"

/* The argument with which the pool starts this program as a worker. */
#define POOL_WORKER_ARGUMENT "--internal-worker"

typedef struct Pool Pool;

typedef struct {
  void *tag;
  GString *reply; /* the caller frees it; NULL on failure */
  Str failure;
  bool crashed; /* rather than passed a limit or was killed */
} PoolResult;

/* One for the program. From here on, SIGINT and SIGTERM make every request fail. A second one, or
 * SIGHUP, ends the workers and the program. */
Pool *pool_new(guint size, guint timeout_seconds, guint max_memory_mb);
#define POOL_INTERRUPTED "the run was interrupted"
/* The signal that has come, or 0. */
int pool_interruption(void);
bool pool_has_room(const Pool *pool);
bool pool_is_busy(const Pool *pool);
void pool_start(Pool *pool, const GString *request, void *tag);
/* Blocks until a started request ends. */
PoolResult pool_wait(Pool *pool);
/* A folder for the workers' files, made on first use. NULL if none can be made. */
Str pool_scratch_folder(Pool *pool);
/* Ends the workers and removes the scratch folder. */
void pool_stop(Pool *pool);

/* A worker's main loop. `answer` gets `state`, and returns bytes that are then freed. */
int pool_serve(GString *(*answer)(void *state, const GString *request), void *state);

#endif
