/* The findings that a project has accepted for now. */
#ifndef HDRCHECK_GATE_BASELINE_H
#define HDRCHECK_GATE_BASELINE_H

#include "rules/finding.h"

typedef struct {
  Str file;
  List *entries;
  Map *by_name; /* stored parts by rule and name, and entries without parts by their hashes */
  Map *files;   /* that the entries name */
  Map *renamed; /* a stored path that is gone, to the one that it now has */
  Map *taken;   /* the stored parts that have accepted one */
} Baseline;

Baseline *baseline_new(Str file, List *entries);
/* The finding's parts that it does not accept. A stored part accepts one, so ask once for each. */
List *baseline_leaves(Baseline *baseline, const Project *project, const Finding *finding);
/* Sites of the entries that match none of the findings, where this run would have known. */
List *baseline_stale(Baseline *baseline, const Evidence *evidence, const List *findings);
/* Replaces the entries that the run covered with the findings, and keeps the rest. */
void baseline_update(Baseline *baseline, const Evidence *evidence, const List *findings);

#endif
