/* Finds out which of the headers that fail alone would be mended by added includes. */
#ifndef HDRCHECK_SCHEDULE_ALONE_MENDS_H
#define HDRCHECK_SCHEDULE_ALONE_MENDS_H

#include "checker/schedule/alone/includers.h"

/* A header that does not compile alone. */
typedef struct {
  const Compilation *alone;
  Includer includer;
  bool compiles_with_includes;
  /* With all of them added, it still has an error that it does not have through its includer. */
  bool needs_its_includer;
} Failing;

/* Sets what the headers need. The includes that are tried are those that the includer has read
   before the header, and those that declare a name which it misses. */
void mends_try(Compiler *compiler, const List *failing);

#endif
