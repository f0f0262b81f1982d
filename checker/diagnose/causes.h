/* Splits the errors of one parse into their causes. */
#ifndef HDRCHECK_DIAGNOSE_CAUSES_H
#define HDRCHECK_DIAGNOSE_CAUSES_H

#include "checker/diagnose/errors.h"

/* Faults that are not yet on record, in the order of their first errors. */
List *causes_of(Explorer *explorer, const Scene *scene, const List *errors);
/* Equal for two faults that are one. */
Str cause_key(const Explorer *explorer, const Fault *fault);

#endif
