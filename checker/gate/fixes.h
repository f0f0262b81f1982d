/* Works out what --fix and --diff do. One edit can bring the next fault to light, or make its fix
   possible. So the project is checked in rounds, each with the edits of the earlier ones, until a
   round has nothing to add. No file is written meanwhile. */
#ifndef HDRCHECK_GATE_FIXES_H
#define HDRCHECK_GATE_FIXES_H

#include "checker/gate/baseline.h"
#include "checker/gate/draft.h"
#include "checker/gate/report.h"
#include "checker/run/runner.h"

/* How to check the project. */
typedef struct {
  const Settings *settings;
  Baseline *baseline; /* may be NULL */
  Report *(*judge)(const Settings *settings, Baseline *baseline, Runner *runner, GError **error);
  RunnerProgress progress;
} Checker;

typedef struct {
  Draft *draft;
  guint fixed, partly_fixed; /* findings */
  Map *not_fixed;            /* why each finding of a fixable kind stays, by its fingerprint */
} Plan;

/* A process checks one state of the files, so each round runs in a child. Call this before any
   file of the project is read. */
bool fixes_plan(const Checker *checker, Plan *plan, GError **error);

#endif
