/* What a worker remembers from one parse to the next, since each opens much the same files. */
#ifndef HDRCHECK_CLANG_KNOWN_FILES_H
#define HDRCHECK_CLANG_KNOWN_FILES_H

#include "checker/base/base.h"

typedef struct {
  Map *real_paths;    /* by the name under which clang opens a file */
  Map *pragma_macros; /* by path: whether the file has a macro that expands to #pragma */
} KnownFiles;

#endif
