#include "checker/gate/verdict.h"

#include "checker/gate/suppressions.h"

unsigned verdict_needs(const Settings *settings) {
  unsigned needs = 0;
  for (const Rule *const *rule = rules; *rule; rule++)
    if (rule_is_on(*rule, settings))
      needs |= (*rule)->needs;
  return needs;
}

static Severity severity_of(const Finding *finding, Severity of_rule) {
  if (finding->is_note)
    return SEVERITY_NOTE;
  if (finding->is_guess)
    return MIN(of_rule, SEVERITY_WARNING);
  return finding->breaks_build && of_rule == SEVERITY_WARNING ? SEVERITY_ERROR : of_rule;
}

static List *assign_to_rule(const Rule *rule, const Settings *settings, List *findings) {
  EACH (Finding *, finding, findings) {
    finding->rule = str(rule->info.id);
    finding->severity = severity_of(finding, rule_severity(rule, settings));
  }
  return findings;
}

/* Returns the findings that no convention excuses. */
static List *run_rules(Report *report) {
  const Project *project = report->evidence->project;
  List *found = list_new();
  for (const Rule *const *rule = rules; *rule; rule++) {
    if (!rule_is_on(*rule, project->settings))
      continue;
    list_add(report->rules, &(*rule)->info);
    List *findings = list_new();
    if ((*rule)->check)
      (*rule)->check(report->evidence, findings);
    EACH (const Finding *, finding, assign_to_rule(*rule, project->settings, findings))
      list_add(finding->waiver ? report->waived : found, finding);
  }
  return findings_finish(project, found);
}

static int compare_remarks(const void *left, const void *right) {
  return strcmp(((const Remark *)left)->file, ((const Remark *)right)->file);
}

static Str explain_gap(const Obligation *gap, const Map *reported) {
  const Outcome *outcome = &gap->outcome;
  const Variant *variant = gap->configuration ? gap->configuration->variant : NULL;
  Str reason =
      outcome->state == STATE_OPEN
          ? str_f("it was never tried %s; this is a bug in hdrcheck", check_title(gap->check))
          : outcome->reason;
  const Finding *finding = map_get(reported, outcome->cause);
  if (outcome->cause)
    reason = str_f(
        "%s; %s", reason,
        finding
            ? str_f("the finding of %s for that does not fail the gate, so mend it or accept it",
                    finding->rule)
            : "the rule that would report that is off");
  return !variant_is_default(variant) ? str_f("%s, %s", variant_describe(variant) + 1, reason)
                                      : reason;
}

/* A fault answers for what it blocks if it fails the gate, or if someone has accepted it. */
static List *list_unchecked(const Report *report, const List *found) {
  const Evidence *evidence = report->evidence;
  Map *answered = map_new(), *reported = map_new(), *accepted = map_new(), *seen = map_new();
  EACH (const Finding *, finding, report->accepted)
    map_add(accepted, finding);
  EACH (const Finding *, finding, found)
    EACH (const void *, cause, finding->causes) {
      map_set(reported, cause, finding);
      if (finding->severity >= evidence->project->settings->fail_on || map_has(accepted, finding) ||
          !(evidence->needs & NEED_CONTENTS))
        map_add(answered, cause);
    }
  List *unchecked = list_new();
  EACH (const Obligation *, gap, ledger_gaps(evidence->ledger, answered))
    if (map_add(seen, gap->file))
      list_add(unchecked, remark_new(gap->file, explain_gap(gap, reported)));
  return list_sort(unchecked, compare_remarks);
}

static bool is_in_scope(const Evidence *evidence, const Finding *finding) {
  bool touched = finding->is_beyond_git || evidence_in_scope(evidence, finding->at.file);
  EACH (const Site *, site, finding->related)
    touched = touched || evidence_in_scope(evidence, site->at.file);
  EACH (const Part *, part, finding->parts)
    touched = touched || evidence_in_scope(evidence, part->at.file);
  EACH (Str, path, finding->affected)
    touched = touched || evidence_in_scope(evidence, path);
  EACH (Str, word, finding->words)
    touched = touched || map_has(evidence->touched_words, word);
  EACH (const Choice *, choice, finding->variant->choices)
    touched = touched || map_has(evidence->touched_words, choice->name);
  return touched;
}

/* Leaves the finding with the open parts, and moves it to the first. Returns whether there is any.
 */
static bool narrow_to(const Project *project, Finding *finding, List *open, const char *news,
                      const char *known) {
  const Part *part = list_first(open);
  if (part && (open->len < finding->parts->len || !list_has(finding->parts, part))) {
    Place old = finding->at;
    finding->at = part->at;
    finding->fingerprint = mark_hash(finding->rule, project_stable_path(project, part->at.file),
                                     part->name, open->len);
    finding->message = part->headline ? str_f("%s; %s", part->headline, news)
                                      : str_f("%s; %s: %s", finding->message, news, part->message);
    finding_relate(finding, old, str(known));
  }
  if (open->len < finding->parts->len && finding->edits->len)
    finding_refuse_fix(
        finding,
        str("a comment or the baseline accepts a part of it, which the edit would change too"));
  if (part)
    finding->parts = open;
  return part;
}

static void add_unused(Report *report, Suppressions *comments, const List *stale_entries) {
  const Evidence *evidence = report->evidence;
  const List *stale_comments = suppressions_stale(comments, evidence, !report->unchecked->len);
  List *findings = list_new();
  unused_suppressions_report(evidence, list_concat(stale_comments, stale_entries), findings);
  assign_to_rule(&rule_unused_suppression, evidence->project->settings, findings);
  EACH (Finding *, finding, findings_finish(evidence->project, findings))
    list_add(suppressions_leave(comments, finding)->len ? report->findings : report->accepted,
             finding);
}

Report *verdict_reach(const Evidence *evidence, Baseline *baseline) {
  const Project *project = evidence->project;
  Report *report = NEW(Report);
  *report = (Report){.evidence = evidence,
                     .findings = list_new(),
                     .accepted = list_new(),
                     .waived = list_new(),
                     .rules = list_new()};
  List *found = run_rules(report), *open = list_new(), *stale_entries = NULL;
  if (baseline && !project->settings->write_baseline)
    stale_entries = baseline_stale(baseline, evidence, found);

  Suppressions *comments = suppressions_new(project);
  EACH (Finding *, finding, found) {
    bool is_open = narrow_to(project, finding, suppressions_leave(comments, finding),
                             "no comment covers this", "a comment accepts this part");
    list_add(is_open ? open : report->accepted, finding);
  }
  if (baseline && project->settings->write_baseline && !evidence->is_interrupted)
    baseline_update(baseline, evidence, open);
  EACH (Finding *, finding, open)
    if (baseline && !narrow_to(project, finding, baseline_leaves(baseline, project, finding),
                               "new since the baseline", "the baseline has this part"))
      list_add(report->accepted, finding);
    else if (is_in_scope(evidence, finding))
      list_add(report->findings, finding);
  report->unchecked = list_unchecked(report, found);
  if (rule_is_on(&rule_unused_suppression, project->settings))
    add_unused(report, comments, stale_entries);
  findings_sort(report->findings);
  return report;
}
