/* reviewdog's diagnostic format. Columns are bytes, and an end is exclusive. */
#include "checker/base/encode.h"
#include "reports/describe.h"
#include "reports/formats.h"

static json_t *position_json(Place at, long further) {
  return json_pack("{s:I, s:I}", "line", (json_int_t)at.line, "column",
                   (json_int_t)at.column + further);
}

static json_t *location_json(const Report *report, Place at) {
  return json_pack("{s:o, s:{s:o}}", "path", encode_text(describe_path(report, at.file)), "range",
                   "start", position_json(at, 0));
}

static json_t *diagnostic_json(const Report *report, const Finding *finding) {
  static const char *const levels[] = {
      [SEVERITY_NOTE] = "INFO", [SEVERITY_WARNING] = "WARNING", [SEVERITY_ERROR] = "ERROR"};
  json_t *related = json_array();
  EACH (const Site *, site, finding->related)
    json_array_append_new(related, json_pack("{s:o, s:o}", "message", encode_text(site->message),
                                             "location", location_json(report, site->at)));
  const Fix *fix = finding->fix;
  json_t *suggestions =
      fix ? json_pack("[{s:{s:o, s:o}, s:o}]", "range", "start", position_json(fix->at, 0), "end",
                      position_json(fix->at, fix->length), "text", encode_text(fix->replacement))
          : NULL;
  return json_pack("{s:o, s:o, s:s, s:{s:s}, s:o, s:o*}", "message",
                   encode_text(str_f("%s\nhelp: %s", finding->message, finding->help)), "location",
                   location_json(report, finding->at), "severity", levels[finding->severity],
                   "code", "value", finding->rule, "related_locations", related, "suggestions",
                   suggestions);
}

void format_rdjson(const Report *report, GString *out) {
  json_t *diagnostics = json_array();
  EACH (const Finding *, finding, report->findings)
    json_array_append_new(diagnostics, diagnostic_json(report, finding));
  EACH (const Remark *, remark, report->unchecked)
    json_array_append_new(diagnostics,
                          json_pack("{s:o, s:o, s:s, s:{s:s}}", "message",
                                    encode_text(str_f("not checked: %s", remark->reason)),
                                    "location", location_json(report, (Place){remark->file, 1, 1}),
                                    "severity", "ERROR", "code", "value", "unchecked"));
  encode_document(
      out, json_pack("{s:{s:s}, s:o}", "source", "name", "hdrcheck", "diagnostics", diagnostics));
}
