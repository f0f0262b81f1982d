#include "rules/rule.h"

void unused_suppressions_report(const Evidence *evidence, const List *sites, List *findings) {
  EACH (const Site *, stale, sites) {
    Finding *finding = finding_add(findings, stale->at, stale->name, stale->message);
    finding->help = stale->at.file == evidence->project->settings->baseline
                        ? "remove the line, or write the baseline anew with --write-baseline"
                        : "remove the comment, or correct it: // hdrcheck: ignore[RULE] REASON";
  }
}

const Rule rule_unused_suppression = {
    {"unused-suppression", SEVERITY_WARNING,
     "A suppression comment or a baseline entry matches nothing.",
     "The fault that it excused is gone, and it would now excuse a new one. Remove it.\n"
     "\n"
     "Only what the run covered is judged: a comment or an entry for a rule that is off, or\n"
     "for a file that was not checked, is left alone. A comment that names no known rule is\n"
     "reported too.\n"},
    0,
    NULL};
