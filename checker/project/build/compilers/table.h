/* What the flags of one compiler mean to a parse, and what that compiler predefines. */
#ifndef HDRCHECK_PROJECT_BUILD_COMPILERS_TABLE_H
#define HDRCHECK_PROJECT_BUILD_COMPILERS_TABLE_H

#include "checker/model/configuration.h"

typedef enum {
  /* For these, a name may be a glob. */
  FLAG_KEPT,
  FLAG_IGNORED,      /* it does not change what compiles */
  FLAG_IGNORED_PAIR, /* nor does the word after it */
  FLAG_LOST,         /* it may, and cannot be applied: the report names it */
  FLAG_ALIAS,        /* it stands for the flags in `meaning` */
  FLAG_SCOPED,       /* it stands for clang's flags in `meaning`, in the row's languages only */
  /* These take a value, joined on or as the next word. Where they have a `meaning`, the value is
     joined to that. */
  VALUE_IGNORED,
  VALUE_LOST,
  VALUE_TEXT,
  VALUE_FOLDER,
  VALUE_FILE,
  VALUE_ALIAS,
  VALUE_RESPONSE_FILE,
  VALUE_PRECOMPILED,   /* a precompiled header */
  VALUE_ARCHITECTURES, /* it names GPU architectures */
  VALUE_FORWARDED,     /* flags for the host compiler, between commas or blanks */
  VALUE_WRAPPED,       /* one word for a later stage */
  VALUE_FOR_A_PASS,    /* one flag, for the row's languages only */
} FlagEffect;

#define IN(language) (1U << (language))
#define IN_SYCL (IN(LANGUAGE_SYCL) | IN(LANGUAGE_SYCL_DEVICE))
#define IN_CUDA (IN(LANGUAGE_CUDA) | IN(LANGUAGE_CUDA_DEVICE))
#define IN_HIP (IN(LANGUAGE_HIP) | IN(LANGUAGE_HIP_DEVICE))
#define IN_DEVICE (IN(LANGUAGE_SYCL_DEVICE) | IN(LANGUAGE_CUDA_DEVICE) | IN(LANGUAGE_HIP_DEVICE))
#define IN_PLAIN (IN(LANGUAGE_C) | IN(LANGUAGE_CXX))

typedef struct {
  FlagEffect effect;
  unsigned languages;
  const char *names; /* space-separated; NULL ends the table */
  const char *meaning;
} FlagRow;

/* {major}, {minor}, {patch} and {packed} (as 20250302) stand for the compiler's version. */
typedef struct {
  unsigned languages;
  const char *flags; /* NULL ends the table */
} Predefined;

typedef struct CompilerTable {
  const char *programs; /* globs for its names */
  const FlagRow *rows;
  const struct CompilerTable *parent; /* whose flags it takes too */
  const Predefined *predefined;
  bool splits_values; /* at commas */
} CompilerTable;

extern const CompilerTable compiler_gcc, compiler_clang, compiler_icpx, compiler_nvcc,
    compiler_hipcc;

#endif
