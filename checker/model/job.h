/* One parse, described completely: the same job on the same files gives the same facts. */
#ifndef HDRCHECK_MODEL_JOB_H
#define HDRCHECK_MODEL_JOB_H

#include "checker/model/configuration.h"

/* Facts that cost time and are collected on request. Errors and included files always are. */
typedef enum {
  WANT_NAMES = 1 << 0,
  WANT_DEFINITIONS = 1 << 1,
  WANT_LAYOUTS = 1 << 2,
  WANT_LAUNCHES = 1 << 3,
  WANT_SEARCH_PATH = 1 << 4,
  /* Only preprocess, for the files that are read and the lines that are skipped in each. */
  WANT_TRACE = 1 << 5,
  WANT_USES = 1 << 6,
  WANT_SYMBOLS = 1 << 7,
  WANT_WARNINGS = 1 << 8,     /* in `own` files, with -Wall, and none made an error */
  WANT_USERS_ERRORS = 1 << 9, /* warnings are errors where the flags say so */
} Want;

typedef struct {
  Language language;
  const List *flags; /* all of clang's arguments but those for the variant's macros; interned */
  const Variant *variant; /* its platform is in the flags too; may be NULL */
  const List *includes;   /* operands of #include, with their brackets or quotes */
  Str source;             /* parsed in place of `includes` */
  const List *own;        /* the files whose definitions are wanted */
  const List *focus;      /* those of them whose names, uses and layouts are wanted */
  const List *queried;    /* the files in which to tell what `words` refer to */
  const List *words;
  const List *once;     /* files to read as if they had an include guard */
  const List *overlays; /* in turn: a file, and the text to read in its place */
  const List *command;  /* another compiler, to run in place of libclang */
  unsigned wants;
  Str load_from, save_to; /* precompiled headers; they are not part of the job's identity */
} Job;

/* The flag that asks for the same warnings as warnings; NULL if it does nothing else. */
Str job_without_errors(Str flag);

#endif
