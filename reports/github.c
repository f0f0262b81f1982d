/* Workflow commands of GitHub Actions. Only ten of a level are shown, so errors come first. */
#include "checker/base/encode.h"
#include "reports/describe.h"
#include "reports/formats.h"

static Str escape(const char *text, const char *signs) {
  g_autoptr(GString) out = g_string_new(NULL);
  for (const char *at = encode_utf8(text); *at; at++)
    if (strchr(signs, *at))
      g_string_append_printf(out, "%%%02X", *at);
    else
      g_string_append_c(out, *at);
  return encode_line(out->str);
}

static void annotate(const Report *report, GString *out, const char *level, Place at, Str title,
                     Str message) {
  g_string_append_printf(out, "::%s file=%s,line=%ld,col=%ld,title=%s::%s\n", level,
                         escape(describe_repository_path(report, at.file), "%\r\n:,"), at.line,
                         at.column, title, escape(message, "%\r\n"));
}

void format_github(const Report *report, GString *out) {
  EACH (const Remark *, remark, report->unchecked)
    annotate(report, out, "error", (Place){remark->file, 1, 1}, "unchecked",
             str_f("not checked: %s", remark->reason));
  EACH (const Finding *, finding, report_by_severity(report))
    annotate(report, out,
             finding->severity == SEVERITY_NOTE ? "notice" : severity_name(finding->severity),
             finding->at, finding->rule, describe_fully(report, finding, "\n"));
  g_string_append_printf(out, "hdrcheck: %s\n", describe_counts(report));
}
