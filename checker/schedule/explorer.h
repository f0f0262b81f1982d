/* The state that the stages of a run share, and how they ask for parses. */
#ifndef HDRCHECK_SCHEDULE_EXPLORER_H
#define HDRCHECK_SCHEDULE_EXPLORER_H

#include "checker/ledger/evidence.h"
#include "checker/project/language.h"
#include "checker/project/reach.h"
#include "checker/run/runner.h"

typedef struct {
  Project *project;
  Evidence *evidence;
  Toolchain *toolchain;
  Runner *runner;
  Reach *reach;
  Dialect dialect;
  List *asked;      /* scenes that wait for their facts */
  List *queued;     /* trials that wait to be asked for */
  List *once;       /* headers that lack a guard, read as if they had one */
  List *bans;       /* scenes that are known to fail */
  Map *faults;      /* by what makes two faults one */
  Map *symptoms;    /* macro clashes and drifts that need no more narrowing */
  Map *errors;      /* by facts */
  Map *old_lines;   /* old uses, by file and line */
  Map *macro_sites; /* the project's #define and #undef lines, by macro */
  Map *counted;     /* facts whose files are in `evidence->reached` */
  Map *refuted;     /* facts of shared parses that a plain parse has contradicted */
  Map *declarers;   /* units, by the names that they declare */
  const Scene *whole_set[LANGUAGE_COUNT]; /* a clean order of as many headers as go together */
  Map *usable_flags;                      /* by flags that clang rejects */
  Map *replays;                           /* by search path */
  Map *shared;                            /* what share.c knows, by flags */
} Explorer;

/* Clang's arguments for these units together. */
const List *scene_flags(Explorer *explorer, Language language, const List *units);
/* Why clang does not take the flags, or NULL. */
Str flags_rejection(Explorer *explorer, const List *flags);
Job scene_job(Explorer *explorer, const Scene *scene, unsigned wants);
/* The scene has its facts after scenes_finish. */
Task *scene_ask_job(Explorer *explorer, Scene *scene, const Job *job, Task *base);
void scene_await(Explorer *explorer, Scene *scene, Task *task);
Scene *scene_new(Language language, const List *units, const List *defines);
Scene *scene_ask(Explorer *explorer, Language language, const List *units, const List *defines,
                 unsigned wants);
void scenes_finish(Explorer *explorer);

bool explorer_needs(const Explorer *explorer, unsigned needs);
void explorer_give_up(Explorer *explorer, const Unit *unit, Str reason);

#endif
