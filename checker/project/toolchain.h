/* The complete clang arguments for each language. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_H
#define HDRCHECK_PROJECT_TOOLCHAIN_H

#include "checker/model/facts.h"
#include "checker/project/project.h"

/* The facts of an empty file under the flags. */
typedef const Facts *Probe(void *data, const List *flags);

typedef struct Toolchain {
  const Project *project;
  Probe *probe;
  void *probe_data;
  Str cuda, rocm; /* installations, or NULL */
  List *sycl;     /* folders to add for SYCL; empty if the flags or roots have them */
  bool has_sycl, uses_hip;
  Str cxx_standard; /* used where the flags give none */
  Map *known[LANGUAGE_COUNT], *search_paths;
} Toolchain;

Toolchain *toolchain_new(const Project *project, Probe *probe, void *probe_data);
/* `own` is a unit's flags from the build, or NULL. Those that clang rejects are left out: a build
   may be for another compiler. The result is interned. */
const List *toolchain_flags(Toolchain *toolchain, Language language, const List *own);
/* Fails, and names the flag, if clang does not take the user's flags for the language. */
bool toolchain_check_flags(Toolchain *toolchain, Language language, GError **error);
/* Why the language cannot be parsed on this machine, or NULL. */
Str toolchain_obstacle(Toolchain *toolchain, Language language, const List *own);
bool toolchain_has(const Toolchain *toolchain, Language language, const List *own);
/* The richest language without a GPU toolkit whose flags clang takes. */
Language toolchain_plain_language(Toolchain *toolchain);
/* Clang's own search path in that language, interned. */
const List *toolchain_search_path(Toolchain *toolchain, const List *own);

#endif
