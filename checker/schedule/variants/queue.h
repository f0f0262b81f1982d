/* Parses units alone under the settings that are asked for, and records what that shows. */
#ifndef HDRCHECK_SCHEDULE_VARIANTS_QUEUE_H
#define HDRCHECK_SCHEDULE_VARIANTS_QUEUE_H

#include "checker/diagnose/compiler.h"
#include "checker/obligations/due.h"

typedef struct {
  Evidence *evidence;
  Compiler *compiler;
  List *pending, *done; /* compilations */
  Map *asked;           /* obligations */
} Queue;

Queue *queue_new(Evidence *evidence, Compiler *compiler);
/* Returns whether that is a new parse. */
bool queue_add(Queue *queue, const Due *due);
/* Runs the pending parses. */
void queue_run(Queue *queue);
/* The same, if so many are pending that their precompiled headers would crowd the disk. */
void queue_run_if_long(Queue *queue);

#endif
