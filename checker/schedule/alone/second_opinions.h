/* Has the compilers of --compiler check each header that clang takes. */
#ifndef HDRCHECK_SCHEDULE_ALONE_SECOND_OPINIONS_H
#define HDRCHECK_SCHEDULE_ALONE_SECOND_OPINIONS_H

#include "checker/diagnose/compiler.h"
#include "checker/obligations/due.h"

void second_opinions_ask(Evidence *evidence, Compiler *compiler, const List *due);

#endif
