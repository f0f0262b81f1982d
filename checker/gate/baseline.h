/* The findings that a project has accepted for now: one JSON object a line, sorted. */
#ifndef HDRCHECK_GATE_BASELINE_H
#define HDRCHECK_GATE_BASELINE_H

#include "checker/model/finding.h"

typedef struct Baseline Baseline;

Baseline *baseline_new(Str file);
Baseline *baseline_read(Str file, GError **error);
Baseline *baseline_parse(const char *text, Str file, GError **error);
/* If only part of the finding is known, it is moved to the part that is new. */
bool baseline_excuses(const Baseline *baseline, Finding *finding);
/* Sites of the entries that match none of the findings, where this run would have known. */
List *baseline_stale(const Baseline *baseline, const Evidence *evidence, const List *findings);
/* Replaces the entries that the run covered with the findings, and keeps the rest. */
void baseline_update(Baseline *baseline, const Evidence *evidence, const List *findings);
bool baseline_write(const Baseline *baseline, GError **error);
guint baseline_size(const Baseline *baseline);

#endif
