#include "reports/json.h"

#include "checker/base/encode.h"
#include "reports/coverage.h"
#include "reports/describe.h"
#include "reports/formats.h"

enum { SCHEMA_VERSION = 1 };

static json_t *place_json(const Report *report, Place at) {
  return json_pack("{s:o, s:I, s:I}", "file", encode_text(describe_path(report, at.file)), "line",
                   (json_int_t)at.line, "column", (json_int_t)at.column);
}

static json_t *sites_json(const Report *report, const List *sites) {
  json_t *array = json_array();
  EACH (const Site *, site, sites) {
    json_t *object = place_json(report, site->at);
    if (site->message)
      json_object_set_new(object, "message", encode_text(site->message));
    json_array_append_new(array, object);
  }
  return array;
}

static json_t *finding_json(const Report *report, const Finding *finding) {
  List *affected = list_new();
  EACH (Str, path, finding->affected)
    list_add(affected, describe_path(report, path));
  json_t *object = json_pack(
      "{s:s, s:s, s:o, s:o, s:o, s:{s:o, s:o}, s:o, s:o}", "rule", finding->rule, "severity",
      severity_name(finding->severity), "message", encode_text(finding->message), "location",
      place_json(report, finding->at), "related", sites_json(report, finding->related), "trigger",
      "includes", encode_texts(finding->includes), "defines",
      encode_texts(choices_defined(finding->variant->choices)), "affected",
      encode_texts(list_sort_text(affected)), "help", encode_text(finding->help));
  json_t *trigger = json_object_get(object, "trigger");
  if (choices_undefined(finding->variant->choices)->len)
    json_object_set_new(trigger, "undefines",
                        encode_texts(choices_undefined(finding->variant->choices)));
  static const char *const keys[CHOICE_KIND_COUNT] = {[CHOICE_STANDARD] = "standard",
                                                      [CHOICE_TARGET] = "target",
                                                      [CHOICE_ARCHITECTURE] = "gpu_architecture",
                                                      [CHOICE_WITHOUT] = "without",
                                                      [CHOICE_COMPILER] = "compiler"};
  EACH (const Choice *, choice, variant_platform(finding->variant)->choices)
    json_object_set_new(trigger, keys[choice->kind], encode_text(choice->value));
  if (describe_platforms(report, finding)->len)
    json_object_set_new(object, "configurations",
                        encode_texts(describe_platforms(report, finding)));
  if (finding->job)
    json_object_set_new(object, "reproduce", encode_text(describe_reproduction(finding)));
  json_t *chains = json_array();
  EACH (const List *, chain, finding->chains)
    json_array_append_new(chains, sites_json(report, chain));
  if (finding->chains->len)
    json_object_set(object, "chains", chains);
  json_decref(chains);
  if (finding->fix)
    json_object_set_new(object, "fix",
                        json_pack("{s:o, s:I, s:o}", "location",
                                  place_json(report, finding->fix->at), "length",
                                  (json_int_t)finding->fix->length, "replacement",
                                  encode_text(finding->fix->replacement)));
  if (map_has(report->not_fixed, finding->fingerprint))
    json_object_set_new(object, "not_fixed",
                        encode_text(map_get(report->not_fixed, finding->fingerprint)));
  json_object_set_new(object, "fingerprint", json_string(finding->fingerprint));
  return object;
}

json_t *report_json(const Report *report) {
  json_t *findings = json_array();
  EACH (const Finding *, finding, report->findings)
    json_array_append_new(findings, finding_json(report, finding));
  json_t *summary =
      json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:b}", "headers",
                report_count_units(report, UNIT_HEADER), "blocked", report_blocked(report)->len,
                "sources", report_count_units(report, UNIT_SOURCE), "parses", report->parses,
                "preprocessed", report->traces, "cached", report->from_cache, "longest_chain",
                report->longest_chain, "errors", report_count(report, SEVERITY_ERROR), "warnings",
                report_count(report, SEVERITY_WARNING), "notes",
                report_count(report, SEVERITY_NOTE), "complete", !report->unchecked->len);
  return json_pack("{s:i, s:{s:s, s:s, s:s}, s:o, s:o, s:o, s:o}", "schema", SCHEMA_VERSION, "tool",
                   "name", "hdrcheck", "version", HDRCHECK_VERSION, "libclang", report->libclang,
                   "summary", summary, "findings", findings, "unchecked",
                   remarks_json(report, report->unchecked), "coverage", coverage_json(report));
}

void format_json(const Report *report, GString *out) { encode_document(out, report_json(report)); }
