/* What a file is parsed as, beside the flags that its build gives it. */
#ifndef HDRCHECK_MODEL_CONFIGURATION_H
#define HDRCHECK_MODEL_CONFIGURATION_H

#include "checker/base/base.h"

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

/* A define is NAME or NAME=VALUE; or -UNAME, for a macro that the build defines and that is tried
   without it; or one of these switches with a value. The switches make up the platform. */
#define ARCHITECTURE_SWITCH "--gpu-arch"
#define STANDARD_SWITCH "--std"
#define TARGET_SWITCH "--target"
#define WITHOUT_SWITCH "--without" /* exceptions or rtti */
#define COMPILER_SWITCH "--compiler"

/* Equal configurations are equal pointers. */
typedef struct {
  Language language;
  const List *defines; /* sorted and interned */
} Configuration;

const Configuration *configuration_get(Language language, const List *defines);

Str define_name(Str define);
Str define_unsetting(Str name);
bool define_unsets(Str define);
/* The compiler's flag for it; NULL for a switch, which takes several. */
Str define_flag(Str define);
/* The switch's value among them, or NULL. */
Str defines_value(const List *defines, const char *name);
/* The switches among them, interned. */
const List *defines_platform(const List *defines);
Str defines_architecture(const List *defines);
/* Those that set a macro. */
List *defines_set(const List *defines);
/* The names of the macros that they unset. */
List *defines_unset(const List *defines);
/* As " with A and B defined", " with C undefined" or " as c++20 for i686"; empty for none. */
Str defines_describe(const List *defines);
/* Sorted, without repeats, and interned. */
const List *defines_union(const List *a, const List *b);
/* Those of `a` that are not in `b`, in the same form. */
const List *defines_without(const List *a, const List *b);

#endif
