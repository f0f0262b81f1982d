/* Records what compilations of several headers show, and keeps the sequences that fail. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_CONFLICTS_H
#define HDRCHECK_SCHEDULE_PAIRS_CONFLICTS_H

#include "checker/diagnose/compiler.h"

/* Units that no order is to hold in this sequence, under these macros or more. */
typedef struct {
  const List *units;
  const Configuration *configuration;
  Outcome outcome; /* for the pairs that need it */
  bool was_parsed;
} ForbiddenSequence;

typedef struct {
  Evidence *evidence;
  Compiler *compiler;
  List *forbidden;
  Map *examined; /* jobs */
  Map *known;    /* macro clashes and changed types that need no more narrowing */
  Map *definers; /* by redefined name and then by file: the fault */
} Conflicts;

Conflicts *conflicts_new(Evidence *evidence, Compiler *compiler);
void conflicts_forbid(Conflicts *conflicts, const List *units, const Configuration *configuration,
                      Outcome outcome);
/* What a parse of a few headers is to collect. */
unsigned conflicts_wants(const Conflicts *conflicts);
/* Records what the compilation shows and its units alone do not. */
void conflicts_examine(Conflicts *conflicts, const Compilation *compilation);
/* The same for one of many headers, which is narrowed first. `members` are those whose layouts
   it is to keep. */
void conflicts_examine_order(Conflicts *conflicts, const Compilation *order, const List *members);
/* The outcome of a pair that is known to have the fault. */
Outcome conflicts_blocked_by(const Conflicts *conflicts, const Fault *fault);

#endif
