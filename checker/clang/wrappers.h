/* Headers of ours that stand in front of the system's, where a parse takes on parts of GCC. */
#ifndef HDRCHECK_CLANG_WRAPPERS_H
#define HDRCHECK_CLANG_WRAPPERS_H

#include "checker/model/job.h"

/* It exists only in the parse, where it is the first of the system's folders. */
#define WRAPPERS_FOLDER "/hdrcheck-wrappers"

/* The texts of those that the job needs, by path. */
Map *wrappers_for(const Job *job);

#endif
