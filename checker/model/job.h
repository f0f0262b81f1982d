/* One parse, described completely: the same job on the same files gives the same facts. */
#ifndef HDRCHECK_MODEL_JOB_H
#define HDRCHECK_MODEL_JOB_H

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

/* As in the configuration: "c++", "cuda-device". */
const char *language_id(Language language);
/* As in messages: "C++", "CUDA device code". */
const char *language_title(Language language);
/* LANGUAGE_NONE for a language without a device pass. */
Language language_device_pass(Language language);

/* Facts that cost time and are collected on request. Errors and included files always are. */
typedef enum {
  WANT_NAMES = 1 << 0,
  WANT_DEFINITIONS = 1 << 1,
  WANT_LAYOUTS = 1 << 2,
  WANT_LAUNCHES = 1 << 3,
  WANT_SKIPS = 1 << 4,
  WANT_SEARCH_PATH = 1 << 5,
} Want;

typedef struct {
  Language language;
  const List *flags;    /* all of clang's arguments but the defines; shared between jobs */
  const List *defines;  /* NAME or NAME=VALUE */
  const List *includes; /* operands of #include, with their brackets or quotes */
  Str source;           /* parsed in place of `includes` */
  const List *focus;    /* the files whose declarations are wanted */
  const List *once;     /* files to read as if they had an include guard */
  unsigned wants;
  Str load_from, save_to; /* precompiled headers; they are not part of the job's identity */
} Job;

/* Whether the facts that it wants come from a record of the preprocessor's work. */
bool job_records_preprocessing(const Job *job);

/* The NAME of NAME=VALUE. */
Str define_name(Str define);

#endif
