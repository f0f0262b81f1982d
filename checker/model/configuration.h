/* What a file is parsed as, beside the flags that its build gives it. */
#ifndef HDRCHECK_MODEL_CONFIGURATION_H
#define HDRCHECK_MODEL_CONFIGURATION_H

#include "checker/model/variant.h"

typedef enum {
  LANGUAGE_NONE,
  LANGUAGE_C,
  LANGUAGE_CXX,
  LANGUAGE_SYCL,
  LANGUAGE_SYCL_DEVICE,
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
/* The language itself, unless it is a device pass. */
Language language_host_pass(Language language);
bool language_is_device(Language language);
/* Whether one is CUDA and the other HIP. No build holds both ports. */
bool languages_are_ports(Language a, Language b);

/* Equal configurations are equal pointers. */
typedef struct {
  Language language;
  const Variant *variant; /* never NULL */
} Configuration;

const Configuration *configuration_get(Language language, const Variant *variant);

#endif
