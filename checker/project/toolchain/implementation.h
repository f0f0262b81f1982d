/* What the SYCL implementation in use declares, read from its text. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_IMPLEMENTATION_H
#define HDRCHECK_PROJECT_TOOLCHAIN_IMPLEMENTATION_H

#include "checker/project/toolchain/toolchain.h"

typedef struct Implementation {
  List *files;
  List *backends; /* the enumerators of sycl::backend */
  bool found;
  bool has_extension_names; /* some backend is named ext_... */
} Implementation;

const Implementation *implementation_get(const Project *project);
/* The enumerators of sycl::backend that these files declare. */
List *implementation_backends(const List *paths);
bool implementation_mentions(const Implementation *implementation, Str word);
/* Whether the line is in a branch for another implementation than DPC++. */
bool implementation_is_other(const Text *text, long line);
/* Where DPC++ is in use: the files that only such branches include. */
List *implementation_foreign_files(const Project *project);

#endif
