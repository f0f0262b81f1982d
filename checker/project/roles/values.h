/* The values of a macro under which the conditions that test it can fall either way. */
#ifndef HDRCHECK_PROJECT_ROLES_VALUES_H
#define HDRCHECK_PROJECT_ROLES_VALUES_H

#include "checker/source/macros.h"

typedef struct {
  List *values;
  bool tested_for_presence, tested_for_truth;
} Comparisons;

/* With `in_full`, also guesses at values for conditions that do arithmetic on the macro. */
Comparisons values_compared(const MacroIndex *macros, Str name, bool in_full);
/* The number that the definition gives, as a value; NULL if it gives none. */
Str values_defined(const MacroIndex *macros, const Directive *define);
/* Whether the #define stands under a test that its macro is not yet defined. */
bool values_is_default(const Text *text, const Directive *define);

#endif
