/* Each unit alone under the feature macros that reach it. */
#ifndef HDRCHECK_SCHEDULE_VARIANTS_VARIANTS_H
#define HDRCHECK_SCHEDULE_VARIANTS_VARIANTS_H

#include "checker/diagnose/compiler.h"

void variants_check(Evidence *evidence, Compiler *compiler);

#endif
