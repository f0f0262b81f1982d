/* Settles each unit's languages by trying the likely ones in turn. */
#ifndef HDRCHECK_SCHEDULE_ALONE_LANGUAGES_H
#define HDRCHECK_SCHEDULE_ALONE_LANGUAGES_H

#include "checker/diagnose/compiler.h"

/* Sets each unit's language, and adds its compilation in it to the evidence. */
void languages_choose(Evidence *evidence, Compiler *compiler, const List *units);

#endif
