/* What a file's text says about its language. */
#ifndef HDRCHECK_PROJECT_ROLES_SIGNS_H
#define HDRCHECK_PROJECT_ROLES_SIGNS_H

#include "checker/source/text.h"

typedef enum {
  SIGN_CXX = 1 << 0,          /* outside any conditional */
  SIGN_TESTS_CXX = 1 << 1,    /* tests __cplusplus */
  SIGN_FOR_C = 1 << 2,        /* has extern "C" under a test, or a branch for C alone */
  SIGN_C_STYLE = 1 << 3,      /* `(void)` or `typedef struct`, which C++ has no need of */
  SIGN_GPU_KERNEL = 1 << 4,   /* a kernel, a launch or threadIdx outside any conditional */
  SIGN_GPU = 1 << 5,          /* any of the language of CUDA and HIP, or a library that needs it */
  SIGN_DEVICE_TEST = 1 << 6,  /* asks for the device pass of CUDA or HIP */
  SIGN_SYCL = 1 << 7,         /* includes SYCL */
  SIGN_HIP = 1 << 8,          /* includes HIP's runtime */
  SIGN_CUDA_TOOLKIT = 1 << 9, /* includes one of its headers */
  SIGN_HIP_TOOLKIT = 1 << 10,
  SIGN_NAMES_SYCL = 1 << 11, /* names something in its namespace */
} Sign;

/* A set of Sign. */
unsigned signs_in(Str path);
unsigned signs_in_any(const List *paths);
/* Whether it is a keyword or a built-in variable of CUDA and HIP. */
bool signs_is_gpu_word(const char *word);
/* Those of the toolkit that has a header of this name. */
unsigned signs_of_header(const char *name);
/* The same, unless the includer's own tree has a file of that name and is no toolkit. */
unsigned signs_of_include(Str includer, Str name);

#endif
