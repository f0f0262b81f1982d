/* Looks compilers and their flags up in the tables. */
#ifndef HDRCHECK_PROJECT_BUILD_COMPILERS_H
#define HDRCHECK_PROJECT_BUILD_COMPILERS_H

#include "checker/project/build/compilers/table.h"

/* NULL for a program that has no table. A link such as cc is followed. */
const CompilerTable *compilers_identify(Str program);
/* The target that a cross compiler's name starts with, or NULL. */
Str compilers_cross_target(Str program);

typedef struct {
  const FlagRow *row; /* NULL if no table knows the flag */
  const char *value;  /* what is joined on, or NULL */
  const CompilerTable *table;
} FlagMatch;

/* The row with the longest name that fits. Without a compiler, all tables are searched. */
FlagMatch compilers_find_flag(const CompilerTable *compiler, Str flag);

typedef struct {
  guint major, minor, patch;
} Version;

/* The flags that stand for what the compiler predefines. */
List *compilers_predefined(const CompilerTable *compiler, Language language, Version version);

#endif
