/* Headers may fail together only because one of them does not take another's language, standard or
 * flags. Further parses show that, and their text is then not at fault. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_MISFITS_H
#define HDRCHECK_SCHEDULE_PAIRS_MISFITS_H

#include "checker/diagnose/compiler.h"

typedef struct {
  Str reason;      /* NULL if the headers fit together */
  List *sequences; /* lists of units that are not to be combined, for that reason */
} Misfit;

/* For a compilation of several headers that has an error, a clash or a changed layout. */
Misfit misfit_find(Compiler *compiler, const Compilation *compilation);
/* One header's own compilation, made again in the standard of the several if that is newer. */
const Compilation *misfit_in_same_standard(Compiler *compiler, const Compilation *compilation,
                                           const Compilation *alone);
/* Whether the database gives its units different flags. */
bool has_mixed_flags(const Compilation *compilation);

#endif
