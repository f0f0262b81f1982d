/* The outcome of a run. */
#ifndef HDRCHECK_GATE_REPORT_H
#define HDRCHECK_GATE_REPORT_H

#include "rules/rule.h"

typedef struct {
  const Evidence *evidence;
  List *findings;
  List *unchecked;      /* remarks */
  List *accepted;       /* findings that a comment or the baseline silenced */
  List *waived;         /* findings that a guess excuses */
  List *rules;          /* RuleInfo, for the rules that ran */
  const Map *not_fixed; /* with --fix or --diff: why a finding stays, by its fingerprint */
  guint parses, traces, from_cache, longest_chain;
  Str libclang;
} Report;

guint report_count(const Report *report, Severity severity);
/* The findings, the most severe first. */
List *report_by_severity(const Report *report);
guint report_count_units(const Report *report, UnitKind kind);
/* The headers in which an error keeps the other rules from seeing all. */
List *report_blocked(const Report *report);
int report_exit_status(const Report *report);

#endif
