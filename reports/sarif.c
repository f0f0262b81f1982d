/* SARIF 2.1.0, within the limits of GitHub's code scanning. */
#include "checker/base/encode.h"
#include "reports/describe.h"
#include "reports/formats.h"

enum { RESULT_LIMIT = 25000 };

static json_t *message_json(const char *text) {
  g_autoptr(GString) doubled = g_string_new(text);
  g_string_replace(doubled, "{", "{{", 0);
  g_string_replace(doubled, "}", "}}", 0);
  /* Else it would read as a link. */
  g_string_replace(doubled, "](", "\\](", 0);
  return json_pack("{s:o}", "text", encode_text(doubled->str));
}

static json_t *artifact_json(const Report *report, Str file) {
  Str path = describe_repository_path(report, file);
  g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
  return *path == '/' ? json_pack("{s:s}", "uri", str_f("file://%s", uri))
                      : json_pack("{s:s, s:s}", "uri", uri, "uriBaseId", "%SRCROOT%");
}

static json_int_t code_point_column(Place at, long further) {
  Str line = text_line(text_get(at.file), at.line);
  return 1 +
         g_utf8_strlen(
             encode_utf8(str_n(line, MIN((size_t)(at.column - 1 + further), strlen(line)))), -1);
}

static json_t *region_json(Place at) {
  return json_pack("{s:I, s:I}", "startLine", (json_int_t)at.line, "startColumn",
                   code_point_column(at, 0));
}

static json_t *location_json(const Report *report, Place at) {
  return json_pack("{s:{s:o, s:o}}", "physicalLocation", "artifactLocation",
                   artifact_json(report, at.file), "region", region_json(at));
}

static json_t *fixes_json(const Report *report, const Finding *finding) {
  const Fix *fix = finding->fix;
  json_t *region = region_json(fix->at);
  json_object_set_new(region, "endColumn", json_integer(code_point_column(fix->at, fix->length)));
  return json_pack("[{s:o, s:[{s:o, s:[{s:o, s:{s:o}}]}]}]", "description",
                   message_json(finding->help), "artifactChanges", "artifactLocation",
                   artifact_json(report, fix->at.file), "replacements", "deletedRegion", region,
                   "insertedContent", "text", encode_text(fix->replacement));
}

static json_t *result_json(const Report *report, const Finding *finding) {
  json_t *related = json_array();
  EACH (const Site *, site, finding->related) {
    json_t *location = location_json(report, site->at);
    json_object_set_new(location, "id", json_integer(site_index + 1));
    json_object_set_new(location, "message", message_json(site->message));
    json_array_append_new(related, location);
  }
  return json_pack("{s:s, s:s, s:o, s:[o], s:o, s:{s:s}, s:o*}", "ruleId", finding->rule, "level",
                   severity_name(finding->severity), "message",
                   message_json(str_f("%s\nhelp: %s", finding->message, finding->help)),
                   "locations", location_json(report, finding->at), "relatedLocations", related,
                   "partialFingerprints", "hdrcheck/v1", finding->fingerprint, "fixes",
                   finding->fix ? fixes_json(report, finding) : NULL);
}

static json_t *rule_json(const RuleInfo *rule) {
  Str paragraph =
      list_join(list_split(list_first(list_split(rule->explanation, "\n\n")), "\n"), " ");
  return json_pack("{s:s, s:o, s:o, s:{s:s, s:s}, s:{s:s}}", "id", rule->id, "shortDescription",
                   message_json(rule->summary), "fullDescription", message_json(paragraph), "help",
                   "text", rule->explanation, "markdown", rule->explanation, "defaultConfiguration",
                   "level", severity_name(rule->severity));
}

static json_t *invocation_json(const Report *report) {
  json_t *notices = json_array();
  EACH (const Remark *, remark, report->unchecked)
    json_array_append_new(notices,
                          json_pack("{s:s, s:o, s:[{s:{s:o}}]}", "level", "error", "message",
                                    message_json(str_f("not checked: %s", remark->reason)),
                                    "locations", "physicalLocation", "artifactLocation",
                                    artifact_json(report, remark->file)));
  if (report_blocked(report)->len)
    json_array_append_new(notices, json_pack("{s:s, s:o}", "level", "note", "message",
                                             message_json(describe_counts(report))));
  if (report->findings->len > RESULT_LIMIT)
    json_array_append_new(
        notices, json_pack("{s:s, s:o}", "level", "warning", "message",
                           message_json(str_f("%u findings are left out, the least severe first",
                                              report->findings->len - RESULT_LIMIT))));
  return json_pack("{s:b, s:o}", "executionSuccessful", !report->unchecked->len,
                   "toolExecutionNotifications", notices);
}

void format_sarif(const Report *report, GString *out) {
  json_t *descriptors = json_array(), *results = json_array();
  EACH (const RuleInfo *, rule, report->rules)
    json_array_append_new(descriptors, rule_json(rule));
  EACH (const Finding *, finding, report_by_severity(report))
    if (finding_index < RESULT_LIMIT)
      json_array_append_new(results, result_json(report, finding));
  encode_document(
      out, json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:s, s:[o], s:o}]}", "$schema",
                     "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                     "sarif-schema-2.1.0.json",
                     "version", "2.1.0", "runs", "tool", "driver", "name", "hdrcheck", "version",
                     HDRCHECK_VERSION, "rules", descriptors, "columnKind", "unicodeCodePoints",
                     "invocations", invocation_json(report), "results", results));
}
