/* One file that needs no network: report.html, with the data put into it. */
#include "checker/base/encode.h"
#include "checker/source/text.h"
#include "reports/coverage.h"
#include "reports/describe.h"
#include "reports/formats.h"

enum { CONTEXT_LINES = 2, LONGEST_LINE = 400 };

static const unsigned char page[] = {
#include "report.html.inc"
    0};

static void add_source(const Report *report, json_t *sources, Place at, long context) {
  Str shown = encode_utf8(describe_path(report, at.file));
  if (!json_object_get(sources, shown))
    json_object_set_new(sources, shown, json_object());
  for (long line = MAX(1, at.line - context); line <= at.line + context; line++) {
    Str text = text_line(text_get(at.file), line);
    json_object_set_new(json_object_get(sources, shown), str_f("%ld", line),
                        encode_text(str_n(text, MIN(strlen(text), LONGEST_LINE))));
  }
}

static json_t *sources_json(const Report *report) {
  json_t *sources = json_object();
  EACH (const Finding *, finding, report->findings) {
    add_source(report, sources, finding->at, CONTEXT_LINES);
    EACH (const Site *, site, finding->related)
      add_source(report, sources, site->at, 0);
  }
  return sources;
}

static const char *outcome(const Evidence *evidence, const Trial *trial) {
  EACH (const Unavailable *, each, trial->clean ? NULL : evidence->unavailable)
    if (list_has_all(trial->scene.defines, each->defines))
      return "unavailable";
  if (trial->scene.facts->failure)
    return "unchecked";
  return trial->clean && !(trial->unit->aids->len && !list_length(trial->scene.defines)) ? "passed"
                                                                                         : "failed";
}

/* For each header, the outcome under each setting that reached it. */
static json_t *matrix_json(const Report *report) {
  json_t *rows = json_array();
  EACH (const Unit *, unit, report->evidence->project->units) {
    if (unit->kind != UNIT_HEADER || unit->is_private || unit->out_of_scope)
      continue;
    json_t *cells = json_object();
    EACH (const Trial *, trial, unit->trials) {
      Str setting = encode_utf8(list_join(trial->scene.defines, " "));
      if (!json_object_get(cells, setting) || !trial->clean)
        json_object_set_new(cells, setting, json_string(outcome(report->evidence, trial)));
    }
    if (!list_length(unit->trials) && report->evidence->needs & NEED_ALONE)
      json_object_set_new(cells, "", json_string("unchecked"));
    json_array_append_new(
        rows, json_pack("[o, o]", encode_text(describe_path(report, unit->path)), cells));
  }
  return rows;
}

void format_html(const Report *report, GString *out) {
  json_auto_t *data =
      json_pack("{s:o, s:s, s:o, s:o, s:o}", "report", report_json(report), "verdict",
                describe_counts(report), "coverage", encode_texts(coverage_sentences(report)),
                "sources", sources_json(report), "matrix", matrix_json(report));
  g_autoptr(GString) packed = g_string_new(NULL);
  encode_json(packed, data, JSON_COMPACT);
  const char *marker = strstr((const char *)page, "@DATA@");
  g_string_append_len(out, (const char *)page, marker - (const char *)page);
  /* Inside a script element, only a < can end the data. */
  for (const char *at = packed->str; *at; at++)
    if (*at == '<')
      g_string_append(out, "\\u003c");
    else
      g_string_append_c(out, *at);
  g_string_append(out, marker + strlen("@DATA@"));
}
