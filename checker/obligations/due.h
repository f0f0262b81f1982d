/* An obligation that has been listed, with what a stage needs to meet it. */
#ifndef HDRCHECK_OBLIGATIONS_DUE_H
#define HDRCHECK_OBLIGATIONS_DUE_H

#include "checker/ledger/evidence.h"

typedef struct {
  Obligation *obligation;
  const Compilation *from; /* the compilation, of the same unit, that it follows from */
  /* For a discovered macro: the one that it adds to those of `from`, and its setting. */
  const Feature *feature;
  const Choice *choice;
  bool is_offered; /* for a language: only the header's own branches ask for it */
} Due;

#endif
