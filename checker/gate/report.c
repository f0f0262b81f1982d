#include "checker/gate/report.h"

guint report_count(const Report *report, Severity severity) {
  guint count = 0;
  EACH (const Finding *, finding, report->findings)
    count += finding->severity == severity;
  return count;
}

guint report_count_units(const Report *report, UnitKind kind) {
  guint count = 0;
  EACH (const Unit *, unit, report->evidence->project->units)
    count += unit->kind == kind && unit == project_unit(report->evidence->project, unit->path) &&
             !subject_of(report->evidence, unit)->out_of_scope;
  return count;
}

List *report_by_severity(const Report *report) {
  List *sorted = list_new();
  for (Severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
    EACH (const Finding *, finding, report->findings)
      if (finding->severity == severity)
        list_add(sorted, finding);
  return sorted;
}

List *report_blocked(const Report *report) {
  const Evidence *evidence = report->evidence;
  List *paths = list_new();
  EACH (const Unit *, unit, evidence->project->units) {
    if (unit->kind != UNIT_HEADER || subject_of(evidence, unit)->out_of_scope)
      continue;
    bool is_blocked = false;
    EACH (const Compilation *, each, subject_of(evidence, unit)->compilations)
      is_blocked |= each->blocker && !each->configuration->variant->count;
    if (is_blocked)
      list_add(paths, unit->path);
  }
  return paths;
}

int report_exit_status(const Report *report) {
  if (report->unchecked->len)
    return 2;
  EACH (const Finding *, finding, report->findings)
    if (finding->severity >= report->evidence->project->settings->fail_on)
      return 1;
  return 0;
}
