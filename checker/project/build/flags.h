/* Turns the flags of gcc, clang, icpx, nvcc and hipcc into ones that are safe for libclang. */
#ifndef HDRCHECK_PROJECT_BUILD_FLAGS_H
#define HDRCHECK_PROJECT_BUILD_FLAGS_H

#include "checker/project/build/compilers.h"

/* Among translated flags, these only say something about the build. So do -xLANG and -fsycl. */
#define HINT_ARCHITECTURE "--offload-arch="
#define HINT_COMPILER "--built-by="
#define HINT_GCC_VERSION "--as-gcc" /* the unit is to see the version of the build's GCC */
#define HINT_INCLUDER                                                                              \
  "--included-from=" /* the language of the source that a header's flags are from */
#define HINT_PRECOMPILED "--precompiled="

typedef struct {
  Str folder;                    /* that paths are relative to */
  const CompilerTable *compiler; /* NULL if the flags may be any compiler's */
  bool is_from_user;             /* an unknown flag then goes to clang, which may reject it */
  List *response_files;          /* gets the paths of those that are read */
  List *lost;                    /* gets the flags that may matter, and are left out */
} FlagSource;

/* In the result, each item is one flag with its value joined on, and paths are absolute. Nothing in
   it writes a file or loads code. Fails on a response file that cannot be read, or a flag without
   its value. */
List *flags_translate(const List *arguments, const FlagSource *source, GError **error);
/* Clang's own flags for that language, without the hints. */
List *flags_for_language(const List *flags, Language language);
/* The language that -x asks for, or LANGUAGE_NONE. */
Language flags_language(const List *flags);
/* The language of the source that a header has these flags from, or LANGUAGE_NONE. */
Language flags_includer(const List *flags);
/* The values of the flags that start with one of the space-separated prefixes, in the order of
 * those. */
List *flags_values(const List *flags, const char *prefixes);
/* The names of the macros that the flags leave defined. */
List *flags_defined(const List *flags);
/* Flags under which the headers of both can be read. Where they disagree, `a` wins. */
List *flags_merge(const List *a, const List *b);

#endif
