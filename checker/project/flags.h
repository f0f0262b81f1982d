/* Turns the flags of gcc, clang, icpx, nvcc and hipcc into ones that are safe for libclang. */
#ifndef HDRCHECK_PROJECT_FLAGS_H
#define HDRCHECK_PROJECT_FLAGS_H

#include "checker/model/configuration.h"

typedef enum {
  FLAGS_FROM_USER,  /* what we do not know goes to clang, which may reject it */
  FLAGS_FROM_BUILD, /* what we do not know is dropped */
  FLAGS_FROM_NVCC,
} FlagOrigin;

/* In the result, each item is one flag with its value joined on, and paths are absolute. `-xLANG`
   and `-fsycl` are kept as hints. Nothing in it writes a file or loads code. Fails on a response
   file that cannot be read, or a flag without its value. The paths of those that are read go to
   `response_files`. */
List *flags_translate(const List *arguments, Str folder, FlagOrigin origin, List *response_files,
                      GError **error);
/* Without the hints, and without the flags of other languages. */
List *flags_for_language(const List *flags, Language language);
/* The language that the hints ask for, or LANGUAGE_NONE. */
Language flags_language(const List *flags);
/* The values of the flags that start with one of the space-separated prefixes, in the order of
 * those. */
List *flags_values(const List *flags, const char *prefixes);
/* Flags under which the headers of both can be read. Where they disagree, `a` wins. */
List *flags_merge(const List *a, const List *b);

#endif
