/* Which languages a file may be in, judged from its text. Parses settle the rest. */
#ifndef HDRCHECK_PROJECT_LANGUAGE_H
#define HDRCHECK_PROJECT_LANGUAGE_H

#include "checker/project/toolchain.h"

typedef enum {
  SIGN_CXX = 1 << 0,        /* outside any conditional */
  SIGN_CXX20 = 1 << 1,      /* outside any conditional */
  SIGN_TESTS_CXX = 1 << 2,  /* tests __cplusplus */
  SIGN_FOR_C = 1 << 3,      /* has extern "C" under such a test */
  SIGN_GPU_KERNEL = 1 << 4, /* a kernel, a launch or threadIdx outside any conditional */
  SIGN_GPU = 1 << 5,        /* any of the language of CUDA and HIP, or a library that needs it */
  SIGN_DEVICE_TEST = 1 << 6,
  SIGN_SYCL = 1 << 7,
  SIGN_HIP = 1 << 8,
} Sign;

unsigned language_signs(Str path);
/* The signs of all the project's files that the unit can include. */
unsigned language_signs_of(const Unit *unit);

typedef struct {
  Language cxx; /* LANGUAGE_SYCL where the headers use SYCL, so that all of them can be combined */
  bool has_cxx, mostly_cxx;
} Dialect;

Dialect language_dialect(const Toolchain *toolchain);
/* Fills `ladder` with the languages to try, likeliest first and ended by LANGUAGE_NONE. */
void language_ladder(const Toolchain *toolchain, const Dialect *dialect, const Unit *unit,
                     Language ladder[LANGUAGE_COUNT]);

#endif
