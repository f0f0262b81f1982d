/* Puts many choices into each of a few variants, until each two of them have been made together. */
#ifndef HDRCHECK_OBLIGATIONS_COVERING_H
#define HDRCHECK_OBLIGATIONS_COVERING_H

#include "checker/base/bits.h"
#include "checker/project/project.h"

typedef struct {
  const Project *project;
  const List *choices;
  Bits **open;     /* for each choice: those that it has not yet been made with */
  Bits **allowed;  /* those that it may be made with */
  List *ruled_out; /* variants that no later one may include */
} Covering;

Covering *covering_new(const Project *project, const List *choices);
/* NULL once no pair that is allowed is open. */
const Variant *covering_next(Covering *covering);
/* Closes the pairs among these choices, and returns how many were open. */
guint64 covering_close(Covering *covering, const List *made);

#endif
