/* Reads compilers' versions from their files. No compiler is run. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_VERSIONS_H
#define HDRCHECK_PROJECT_TOOLCHAIN_VERSIONS_H

#include "checker/project/build/compilers.h"

/* Each is all zero if the files do not tell. */
Version version_of_cuda(Str include);
/* `program` may be NULL; `include` is the folder that holds sycl/, or NULL. */
Version version_of_icpx(Str program, Str include);
Version version_of_gcc(Str program);
/* The folder of GCC's own headers, such as omp.h; or NULL. */
Str version_gcc_headers(Str program);

#endif
