/* Finds installed CUDA, ROCm and SYCL headers. No compiler is run. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_TOOLKITS_H
#define HDRCHECK_PROJECT_TOOLCHAIN_TOOLKITS_H

#include "checker/base/base.h"

/* The installation that `program` belongs to, if its include folder holds `header`. */
Str toolkit_beside(Str program, const char *header);
/* An installation's folder, or NULL. */
Str toolkit_cuda(void);
Str toolkit_rocm(void);
List *toolkit_cuda_folders(Str cuda);
/* The folders to search for SYCL's headers; empty if there are none. */
List *toolkit_sycl(void);
List *toolkit_sycl_beside(Str compiler);

#endif
