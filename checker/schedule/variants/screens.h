/* Tries the guessed standards on all headers at once, to find the few that need a parse alone. */
#ifndef HDRCHECK_SCHEDULE_VARIANTS_SCREENS_H
#define HDRCHECK_SCHEDULE_VARIANTS_SCREENS_H

#include "checker/diagnose/compiler.h"

typedef struct {
  const Compilation *usual;
  const Variant *variant;
} Suspect;

/* `defaults` are compilations, the lightest first. Returns the suspects. */
List *screens_run(Evidence *evidence, Compiler *compiler, const List *defaults);

#endif
