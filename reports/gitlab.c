/* GitLab's Code Quality report. */
#include "checker/base/encode.h"
#include "reports/describe.h"
#include "reports/formats.h"

static json_t *issue_json(const Report *report, Str description, Str check, Str fingerprint,
                          Str severity, Place at) {
  return json_pack("{s:o, s:s, s:s, s:s, s:{s:o, s:{s:I}}}", "description",
                   encode_text(description), "check_name", check, "fingerprint", fingerprint,
                   "severity", severity, "location", "path",
                   encode_text(describe_repository_path(report, at.file)), "lines", "begin",
                   (json_int_t)at.line);
}

void format_gitlab(const Report *report, GString *out) {
  static const char *const levels[] = {
      [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
  json_t *issues = json_array();
  EACH (const Finding *, finding, report->findings)
    json_array_append_new(issues,
                          issue_json(report, describe_fully(report, finding, "; "), finding->rule,
                                     finding->fingerprint, levels[finding->severity], finding->at));
  EACH (const Remark *, remark, report->unchecked) {
    g_autofree char *fingerprint = g_compute_checksum_for_string(
        G_CHECKSUM_SHA256, describe_repository_path(report, remark->file), -1);
    json_array_append_new(issues,
                          issue_json(report, str_f("not checked: %s", remark->reason), "unchecked",
                                     fingerprint, "blocker", (Place){remark->file, 1, 1}));
  }
  encode_document(out, issues);
}
