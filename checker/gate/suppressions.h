/* Comments that excuse a finding: `hdrcheck: ignore[rule] reason` and `ignore-file[rule]`. */
#ifndef HDRCHECK_GATE_SUPPRESSIONS_H
#define HDRCHECK_GATE_SUPPRESSIONS_H

#include "rules/finding.h"

typedef struct {
  Str rule; /* NULL if the comment cannot be understood */
  Place at;
  long first, last; /* the lines that it is for */
  bool used;
  Str other_file; /* the one for whose part it has answered, besides its own */
} Suppression;

typedef struct Suppressions Suppressions;

/* One for each rule that a comment of the text names. */
List *suppressions_scan(Text *text);
Suppressions *suppressions_new(const Project *project);
/* The finding's parts that no comment accepts. */
List *suppressions_leave(Suppressions *suppressions, const Finding *finding);
/* Sites of the comments that excused nothing, where this run would have known. */
List *suppressions_stale(Suppressions *suppressions, const Evidence *evidence, bool is_complete);

#endif
