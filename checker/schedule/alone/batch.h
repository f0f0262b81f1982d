/* Compilations of one unit each that are parsed together, and what each includes of the others. */
#ifndef HDRCHECK_SCHEDULE_ALONE_BATCH_H
#define HDRCHECK_SCHEDULE_ALONE_BATCH_H

#include "checker/diagnose/compiler.h"

typedef struct {
  const Evidence *evidence;
  List *compilations; /* with their traces */
  Map *by_configuration;
} Batch;

Batch *batch_new(const Evidence *evidence, const List *compilations);
/* The compilation, in the batch or earlier, of the header at `path` alone, if `includer` reads all
   its shipped files in the same way. Else NULL. */
const Compilation *batch_included(const Batch *batch, const Compilation *includer, Str path);
/* The shipped files that the compilation reads and that no such header accounts for. */
List *batch_focus(const Batch *batch, const Compilation *compilation);
/* The job that collects all that the rules need of it. */
Job batch_job(const Compiler *compiler, Compilation *compilation);

#endif
