/* Which of a unit's includes may be parsed ahead of it, once for all that share them. */
#ifndef HDRCHECK_SCHEDULE_SHARE_BASES_H
#define HDRCHECK_SCHEDULE_SHARE_BASES_H

#include "checker/ledger/evidence.h"

/* Bytes of text below which a precompiled header costs more than it saves. */
enum { BASE_LEAST_WEIGHT = 100 << 10 };

/* An include that a unit's trace shows ahead of any code of the unit's own. */
typedef struct {
  Str path;
  Str operand; /* if it is an outside header that can be included by itself; else NULL */
  bool is_standard;
  guint end;      /* the number of the trace's entries up to its end */
  guint64 weight; /* of those */
} Leading;

List *bases_leading(const Project *project, const Compilation *compilation);
/* Whether what the trace read up to `end`, outside the unit's own file, uses one of the macros. */
bool bases_use(const Compilation *compilation, guint end, const Variant *variant);
/* The macros that the unit defines or undefines ahead of the last of its leading includes. */
List *bases_defined_ahead(const Compilation *compilation);

#endif
