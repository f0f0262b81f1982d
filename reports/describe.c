#include "reports/describe.h"

#include "checker/project/toolchain/toolchain.h"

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

List *describe_platforms(const Report *report, const Finding *finding) {
  const Project *project = report->evidence->project;
  Language language = finding->job ? finding->job->language : LANGUAGE_NONE;
  List *names = list_new();
  EACH (const Variant *, platform, finding->platforms) {
    List *parts = list_new();
    if (project->settings->standards->len && !platform->standard)
      list_add(parts, toolchain_standard(project->toolchain, language,
                                         finding->fault->compilation->unit->flags));
    EACH (const Choice *, choice, platform->choices)
      list_add(parts, str_f("%s%s", choice->kind == CHOICE_WITHOUT ? "no " : "", choice->value));
    list_add_once(names, parts->len ? list_join(parts, " ") : str("default"));
  }
  bool is_plain = names->len == 1 && !project->settings->standards->len &&
                  variant_is_default(list_first(finding->platforms));
  return is_plain ? list_new() : list_sort(names, (GCompareFunc)strverscmp);
}

Str describe_fully(const Report *report, const Finding *finding, const char *separator) {
  List *parts = list_of(finding->message, NULL);
  EACH (const Site *, site, finding->related)
    list_add(parts, str_f("%s: %s", describe_place(report, site->at), site->message));
  if (describe_platforms(report, finding)->len > 1)
    list_add(parts, str_f("breaks: %s", list_join(describe_platforms(report, finding), ", ")));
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
