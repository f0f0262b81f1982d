/* The complete clang arguments for each language. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_TOOLCHAIN_H
#define HDRCHECK_PROJECT_TOOLCHAIN_TOOLCHAIN_H

#include "checker/model/facts.h"
#include "checker/model/job.h"
#include "checker/project/build/compilers.h"
#include "checker/project/project.h"

/* The parses that setting up needs. */
typedef struct {
  const Facts *(*probe)(void *data, const List *flags); /* of an empty file */
  List *(*run)(void *data, const List *jobs);           /* the facts of each */
  void *data;
} Parser;

typedef struct Toolchain {
  const Project *project;
  Parser parser;
  Str cuda, rocm; /* installations, or NULL */
  List *sycl;     /* folders to add for SYCL; empty if the flags or roots have them */
  bool has_sycl;
  struct Implementation *implementation; /* of SYCL; read on first use */
  List *rejected;                        /* flags of the build that clang does not take */
  Map *accepted[LANGUAGE_COUNT], *known, *search_paths;
} Toolchain;

/* `builds` are all the lists of flags that the database has. */
Toolchain *toolchain_new(const Project *project, const List *builds, Parser parser);
/* For the units together, interned. Flags of the build that clang rejects are left out: it may be
   for another compiler. `platform` holds switches. Without a GPU architecture there, the first that
   is stated is taken. */
const List *toolchain_flags(Toolchain *toolchain, Language language, const List *units,
                            const Variant *platform);
/* The one that code with these flags has by default. */
Str toolchain_standard(const Toolchain *toolchain, Language language, const List *own);
/* Whether the flags or the settings name a standard for the language. */
bool toolchain_states_standard(const Toolchain *toolchain, Language language, const List *own);
/* Those that the user states for the language, else those in a unit's flags. */
List *toolchain_architectures(const Toolchain *toolchain, Language language, const List *own);
Version toolchain_cuda_version(const Toolchain *toolchain, const List *own);
/* Fails, and names the flag, if clang does not take the user's flags for the language. */
bool toolchain_check_flags(Toolchain *toolchain, Language language, GError **error);
/* Why the unit cannot be parsed in the language on this machine, or NULL. */
Str toolchain_obstacle(Toolchain *toolchain, Language language, const Unit *unit,
                       const Variant *platform);
/* What is not installed and how to supply it, if that is why a header is not found; else NULL. */
Str toolchain_lacks(const Toolchain *toolchain, const Unit *unit, const Diag *missing);
/* Signs for the toolkits whose headers the file includes, or whose types and functions it names. */
unsigned toolchain_toolkits_in(Toolchain *toolchain, const List *own, Str path);
bool toolchain_has(const Toolchain *toolchain, Language language, const List *own);
/* The richest language without a GPU toolkit whose flags clang takes. */
Language toolchain_plain_language(Toolchain *toolchain);
/* Clang's own search path in that language, with every toolkit; interned. */
const List *toolchain_search_path(Toolchain *toolchain, const List *own);

#endif
