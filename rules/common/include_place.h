/* Where in a file a further #include goes. */
#ifndef HDRCHECK_RULES_COMMON_INCLUDE_PLACE_H
#define HDRCHECK_RULES_COMMON_INCLUDE_PLACE_H

#include "rules/finding.h"

/* A header that a file needs. */
typedef struct {
  Str operand;
  const Compilation *compilation; /* one that shows the need */
  long first;                     /* of the lines that need it */
  List *branches;                 /* of all those lines; NULL stands for the whole file */
} Lack;

typedef struct {
  Str obstacle;      /* why there is no safe place; the rest is then unset */
  long line;         /* the include goes above it */
  Str before, after; /* blank lines and conditions that go around the include */
  Str keyword;       /* "#include ", indented as its neighbour is */
  Str line_end;
} IncludePlace;

/* `header` is the path of what is lacked, or NULL if this machine does not have it. */
IncludePlace include_place_find(const Evidence *evidence, Text *text, const Lack *lack, Str header);

#endif
