#ifndef HDRCHECK_PROJECT_PLATFORMS_H
#define HDRCHECK_PROJECT_PLATFORMS_H

#include "checker/project/toolchain.h"

/* The headers that the project includes only under tests for an operating system, and that no
   other header's parse has entered here. Call once the trials have run. */
List *platforms_foreign_headers(const Project *project, const Toolchain *toolchain);

#endif
