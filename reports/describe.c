#include "reports/describe.h"

Str describe_path(const Report *report, Str file) {
  return project_show(report->evidence->project, file);
}

Str describe_repository_path(const Report *report, Str file) {
  Str checked = list_first(report->evidence->project->checked_paths),
      top = path_find_above(path_cwd(), ".git");
  if ((!top || !path_below(checked, top)) && path_find_above(checked, ".git"))
    top = path_find_above(checked, ".git");
  return path_relative(path_absolute(describe_path(report, file), path_cwd()),
                       top ? top : path_cwd());
}

Str describe_place(const Report *report, Place at) {
  return str_f("%s:%ld:%ld", describe_path(report, at.file), at.line, at.column);
}

Str describe_fully(const Report *report, const Finding *finding, const char *separator) {
  List *parts = list_of(finding->message, NULL);
  EACH (const Site *, site, finding->related)
    list_add(parts, str_f("%s: %s", describe_place(report, site->at), site->message));
  list_add(parts, str_f("help: %s", finding->help));
  return list_join(parts, separator);
}

Str describe_counts(const Report *report) {
  List *parts = list_new();
  for (Severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
    if (report_count(report, severity))
      list_add(parts, str_count(report_count(report, severity), severity_name(severity)));
  if (!parts->len)
    list_add(parts, report->accepted->len ? "no new findings" : "no findings");
  if (report_blocked(report)->len)
    list_add(parts, str_f("%s blocked", str_count(report_blocked(report)->len, "header")));
  if (report->unchecked->len)
    list_add(parts, str_f("%s not checked", str_count(report->unchecked->len, "file")));
  return str_f("%s%s", report->evidence->is_interrupted ? "interrupted, so incomplete: " : "",
               list_join(parts, ", "));
}
