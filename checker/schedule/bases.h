/* Which of a file's includes may be parsed ahead of it, once for all that share them. */
#ifndef HDRCHECK_SCHEDULE_BASES_H
#define HDRCHECK_SCHEDULE_BASES_H

#include "checker/schedule/replay.h"

typedef struct {
  List *defined; /* the macros that it defines ahead of them */
  List *leading; /* the files that it includes before it says anything else */
  List *names;   /* of those, as written */
  List *outside; /* the operands of the first of those, while they are outside headers */
  Unit *first;   /* the first, if it is a header of the project's that is worth sharing */
  /* A heavier one further down. Starting from it changes the order of includes: the text shows no
     sign that this matters, but only a parse can tell. */
  Unit *heaviest;
} Bases;

Bases *bases_find(const Project *project, Replay *replay, const List *search_path,
                  const Unit *unit);

/* Bytes of text below which a precompiled header costs more than it saves. */
enum { BASE_LEAST_WEIGHT = 100 << 10 };

#endif
