/* Turns jobs into facts: once each, from the cache or in a worker, the longest chains first. */
#ifndef HDRCHECK_RUN_RUNNER_H
#define HDRCHECK_RUN_RUNNER_H

#include "checker/model/facts.h"
#include "checker/model/job.h"
#include "checker/model/settings.h"

typedef struct Runner Runner;
typedef struct Task Task;

typedef struct {
  guint parses, traces, from_cache;
  guint longest_chain; /* of those that had to wait for each other */
  const char *stage;
  /* Of the tasks that are being waited for. */
  guint asked, pending;
  guint64 weight_asked, weight_pending;
  gint64 asked_at; /* monotonic time */
  gint64 shown_at; /* the progress function sets this, and nothing else */
} RunnerCounts;

typedef void (*RunnerProgress)(RunnerCounts *counts);

Runner *runner_new(const Settings *settings, RunnerProgress progress);
void runner_stop(Runner *runner);
RunnerCounts runner_counts(const Runner *runner);
/* Makes this process and all its parses read the text in place of the file. Call it before anything
   has read that file. */
void runner_replace_file(Runner *runner, Str path, Str text);
/* Says what the next tasks are for. */
void runner_set_stage(Runner *runner, const char *stage);

/* Asks for a job; the same job gives the same task. With a `base`, the parse starts from that
   task's precompiled header, and is done again from nothing if it shows any fault. `weight` is a
   guess at its cost. */
Task *runner_add(Runner *runner, const Job *job, Task *base, guint64 weight);
/* In a shard: the task may be left to another shard. Its facts are then those of an empty file. One
 * under macros is always left to the shard of those macros, and has a failure here. */
void runner_offer(Task *task);
/* `inputs` is a digest of the files under check. Reads the shards to merge, and begins the one to
 * write. */
bool runner_begin_shards(Runner *runner, Str inputs, GError **error);
bool runner_write_shard(Runner *runner, GError **error);
/* Runs all that was asked for. */
void runner_finish(Runner *runner);
const Facts *task_facts(const Task *task);
const Job *task_job(const Task *task);

/* The facts of an empty file under the flags: whether clang takes them, and its search path. Never
 * cached. */
const Facts *runner_probe(Runner *runner, const List *flags);

#endif
