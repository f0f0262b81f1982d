/* The complete clang arguments for each language. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_H
#define HDRCHECK_PROJECT_TOOLCHAIN_H

#include "checker/project/project.h"

typedef struct {
  const Project *project;
  Str cuda, rocm; /* installations, or NULL */
  List *sycl;     /* folders to add for SYCL; empty if the flags or roots have them */
  bool has_sycl, uses_hip;
  Str cxx_standard; /* used where the flags give none */
  Map *known[LANGUAGE_COUNT];
} Toolchain;

Toolchain *toolchain_new(const Project *project);
/* `own` is a unit's flags from the build, or NULL. The result is interned. */
const List *toolchain_flags(Toolchain *toolchain, Language language, const List *own);
/* The roots and the folders that the flags name, for reading includes before any parse. */
const List *toolchain_folders(const Toolchain *toolchain, const List *own);
/* Why the language cannot be parsed on this machine, or NULL. */
Str toolchain_lacks(const Toolchain *toolchain, Language language, const List *own);

#endif
