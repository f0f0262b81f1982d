/* Parses units alone, each from the precompiled header of one of its includes where that changes no
 * finding. */
#ifndef HDRCHECK_SCHEDULE_SHARE_SHARE_H
#define HDRCHECK_SCHEDULE_SHARE_SHARE_H

#include "checker/schedule/alone/batch.h"

/* Gives those of the batch that are listed their facts. They have their traces and their focus. */
void share_compile(Compiler *compiler, const Batch *batch, const List *compilations);

#endif
