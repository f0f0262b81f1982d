#include "checker/gate/verdict.h"

#include "checker/gate/covered.h"
#include "checker/gate/suppressions.h"
#include "rules/rule.h"

unsigned verdict_needs(const Settings *settings) {
  unsigned needs = 0;
  for (const Rule *const *rule = rules; *rule; rule++)
    needs |= rule_severity(*rule, settings) != SEVERITY_OFF ? (*rule)->needs : 0;
  return needs;
}

static List *run_rule(const Rule *rule, const Evidence *evidence) {
  Severity severity = rule_severity(rule, evidence->project->settings);
  List *findings = list_new();
  if (severity != SEVERITY_OFF)
    rule->check(evidence, findings);
  EACH (Finding *, finding, findings) {
    finding->rule = str(rule->info.id);
    finding->severity = finding->is_guess ? MIN(severity, SEVERITY_WARNING) : severity;
  }
  return findings;
}

static void add_unchecked(Report *report, Str file, Str reason) {
  const Unit *unit = project_unit(report->evidence->project, file);
  EACH (const Remark *, remark, report->unchecked)
    if (remark->file == file)
      return;
  if (!unit || !unit->out_of_scope)
    list_add(report->unchecked, remark_new(file, reason));
}

static int compare_remarks(const void *left, const void *right) {
  return strcmp(((const Remark *)left)->file, ((const Remark *)right)->file);
}

/* A header that does not parse is not checked, and a rule that is off does not say so. */
static void list_unchecked(Report *report) {
  const Evidence *evidence = report->evidence;
  const Project *project = evidence->project;
  EACH (const Remark *, remark, evidence->unchecked)
    add_unchecked(report, remark->file, remark->reason);
  EACH (const Fault *, fault, evidence->faults)
    EACH (const Unit *, unit, covered_rule(evidence, fault_rule(fault)) ? NULL : fault->blocked)
      add_unchecked(
          report, unit->path,
          str_f("it does not compile, and the rule %s, which would say why, is off: %s:%ld: %s",
                fault_rule(fault), project_show(project, fault->at.file), fault->at.line,
                fault->diag->text));
  EACH (const OldUse *, use,
        covered_rule(evidence, "deprecated-backend") ? NULL : evidence->old_uses)
    EACH (const Unit *, unit,
          use->rejected_in && !list_length(use->rejected_in->scene.defines) ? use->breaks : NULL)
      add_unchecked(report, unit->path,
                    str_f("it does not compile, and the rule deprecated-backend, which would say "
                          "why, is off: %s:%ld uses %s",
                          project_show(project, use->at.file), use->at.line,
                          use->rename->old_name));
  list_sort(report->unchecked, compare_remarks);
}

static bool is_in_scope(const Project *project, const Finding *finding) {
  bool touched = covered_by_changes(project, finding->at.file);
  EACH (const Site *, site, finding->related)
    touched = touched || covered_by_changes(project, site->at.file);
  EACH (const Mark *, mark, finding->marks)
    touched = touched || covered_by_changes(project, mark->site.at.file);
  EACH (Str, path, finding->affected)
    touched = touched || covered_by_changes(project, path);
  EACH (Str, word, list_concat(finding->words, finding->defines))
    touched = touched || map_has(project->touched_words, define_name(word));
  return touched;
}

Report *verdict_reach(Evidence *evidence, Baseline *baseline) {
  const Project *project = evidence->project;
  Report *report = NEW(Report);
  *report = (Report){.evidence = evidence,
                     .findings = list_new(),
                     .unchecked = list_new(),
                     .accepted = list_new(),
                     .rules = list_new()};
  List *found = list_new(), *open = list_new();
  for (const Rule *const *rule = rules; *rule; rule++) {
    list_add_all(found, run_rule(*rule, evidence));
    if (rule_severity(*rule, project->settings) != SEVERITY_OFF)
      list_add(report->rules, &(*rule)->info);
  }
  found = findings_finish(project, found);
  list_unchecked(report);
  Suppressions *comments = suppressions_new(project);
  EACH (Finding *, finding, found)
    list_add(suppressions_excuse(comments, finding) ? report->accepted : open, finding);
  if (baseline && project->settings->write_baseline)
    baseline_update(baseline, evidence, open);
  EACH (Finding *, finding, open)
    if (baseline && baseline_excuses(baseline, finding))
      list_add(report->accepted, finding);
    else if (is_in_scope(project, finding))
      list_add(report->findings, finding);
  evidence->stale = list_concat(suppressions_stale(comments, evidence),
                                baseline ? baseline_stale(baseline, evidence, found) : NULL);
  EACH (Finding *, finding, findings_finish(project, run_rule(&rule_unused_suppression, evidence)))
    list_add(suppressions_excuse(comments, finding) ? report->accepted : report->findings, finding);
  findings_sort(report->findings);
  return report;
}

int verdict_exit_status(const Report *report) {
  if (report->unchecked->len)
    return 2;
  EACH (const Finding *, finding, report->findings)
    if (finding->severity >= report->evidence->project->settings->fail_on)
      return 1;
  return 0;
}
