/* The stage that parses each unit alone under feature macros, standards, targets and GPUs. */
#ifndef HDRCHECK_SCHEDULE_VARIANTS_VARIANTS_H
#define HDRCHECK_SCHEDULE_VARIANTS_VARIANTS_H

#include "checker/obligations/obligations.h"

void variants_check(Obligations *obligations, Evidence *evidence, Compiler *compiler);

#endif
