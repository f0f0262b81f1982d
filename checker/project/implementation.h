/* What the SYCL implementation in use declares, read from its text. */
#ifndef HDRCHECK_PROJECT_IMPLEMENTATION_H
#define HDRCHECK_PROJECT_IMPLEMENTATION_H

#include "checker/project/toolchain.h"

typedef struct {
  List *files;
  List *backends; /* the enumerators of sycl::backend */
  bool found;
  bool has_extension_names; /* some backend is named ext_... */
} Implementation;

const Implementation *implementation_get(const Project *project);
bool implementation_mentions(const Implementation *implementation, Str word);

#endif
