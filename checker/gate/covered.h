/* What a run looked at, so that the absence of a finding there means something. */
#ifndef HDRCHECK_GATE_COVERED_H
#define HDRCHECK_GATE_COVERED_H

#include "checker/ledger/evidence.h"

/* Whether the rule exists and is on. */
bool covered_rule(const Evidence *evidence, const char *id);
/* Whether the file was checked to its end. One that is gone from a checked folder counts. */
bool covered_file(const Evidence *evidence, Str path);
/* Whether the macro was tried, or no longer matters. */
bool covered_macro(const Evidence *evidence, Str define);
/* True without --changed-since. */
bool covered_by_changes(const Project *project, Str path);

#endif
