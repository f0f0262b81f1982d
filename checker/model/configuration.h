/* What a file is parsed as, beside the flags that its build gives it. */
#ifndef HDRCHECK_MODEL_CONFIGURATION_H
#define HDRCHECK_MODEL_CONFIGURATION_H

#include "checker/base/base.h"

typedef enum {
  LANGUAGE_NONE,
  LANGUAGE_C,
  LANGUAGE_CXX,
  LANGUAGE_SYCL,
  LANGUAGE_CUDA,
  LANGUAGE_CUDA_DEVICE,
  LANGUAGE_HIP,
  LANGUAGE_HIP_DEVICE,
  LANGUAGE_COUNT
} Language;

/* As in the configuration file: "c++", "cuda-device". */
const char *language_id(Language language);
/* As in messages: "C++", "CUDA device code". */
const char *language_title(Language language);
/* LANGUAGE_NONE for a language without a device pass. */
Language language_device_pass(Language language);

/* Equal configurations are equal pointers. */
typedef struct {
  Language language;
  const List *defines; /* NAME or NAME=VALUE, sorted and interned */
} Configuration;

const Configuration *configuration_get(Language language, const List *defines);

/* The NAME of NAME=VALUE. */
Str define_name(Str define);
/* Sorted, without repeats, and interned. */
const List *defines_union(const List *a, const List *b);
/* Those of `a` that are not in `b`, in the same form. */
const List *defines_without(const List *a, const List *b);

#endif
