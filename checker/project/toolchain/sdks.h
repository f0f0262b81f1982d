/* The headers that come with an operating system's SDK. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_SDKS_H
#define HDRCHECK_PROJECT_TOOLCHAIN_SDKS_H

#include "checker/base/base.h"

typedef enum {
  SDK_NONE,
  SDK_UNIX,    /* POSIX, Linux or glibc, which no package brings to another system */
  SDK_WINDOWS, /* in any letter case */
  SDK_OTHER,
} Sdk;

/* `header` is as an #include has it, without the brackets. */
Sdk sdk_of(const char *header);

#endif
