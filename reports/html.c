/* One file that needs no network: report.html, with the data put into it. */
#include "checker/base/encode.h"
#include "reports/coverage.h"
#include "reports/describe.h"
#include "reports/formats.h"
#include "reports/json.h"
#include "rules/common/faults.h"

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

static const char *outcome(const Evidence *evidence, const Compilation *compilation) {
  if (compilation->excuse.state == STATE_WAIVED ||
      (compilation->blocker && fault_is_unavailable(evidence->project, compilation->blocker)))
    return "unavailable";
  if (compilation->facts->failure || compilation->excuse.state)
    return "unchecked";
  bool lacks_includes = subject_of(evidence, compilation->unit)->added->len &&
                        !compilation->configuration->variant->count;
  return compilation->clean && !lacks_includes ? "passed" : "failed";
}

/* For each header, the outcome under each setting that reached it. */
static json_t *matrix_json(const Report *report) {
  json_t *rows = json_array();
  EACH (const Unit *, unit, report->evidence->project->units) {
    const Subject *subject = subject_of(report->evidence, unit);
    if (unit->kind != UNIT_HEADER || subject->role == ROLE_PART || subject->out_of_scope)
      continue;
    json_t *cells = json_object();
    List *compilations = list_copy(subject->compilations);
    EACH (const Compilation *, judged, report->evidence->judged)
      if (judged->unit == unit)
        list_add(compilations, judged);
    EACH (const Compilation *, compilation, compilations) {
      Str setting =
          encode_utf8(list_join(variant_spellings(compilation->configuration->variant), " "));
      if (!json_object_get(cells, setting) || !compilation->clean)
        json_object_set_new(cells, setting, json_string(outcome(report->evidence, compilation)));
    }
    if (!list_length(subject->compilations) && report->evidence->needs & NEED_ALONE)
      json_object_set_new(cells, "", json_string("unchecked"));
    json_array_append_new(
        rows, json_pack("[o, o]", encode_text(describe_path(report, unit->path)), cells));
  }
  return rows;
}

/* The folder that holds all that is checked, as the report's paths start. */
static Str checked_folder(const Report *report) {
  const List *paths = report->evidence->project->settings->paths;
  Str folder = list_first(paths);
  EACH (Str, path, paths)
    while (!path_is_folder(folder) || !path_below(path, folder))
      folder = path_folder(folder);
  Str shown = path_relative(folder, path_cwd());
  return *shown ? str_f("%s/", shown) : shown;
}

void format_html(const Report *report, GString *out) {
  json_auto_t *data =
      json_pack("{s:o, s:o, s:s, s:o, s:o, s:o}", "report", report_json(report), "folder",
                encode_text(checked_folder(report)), "verdict", describe_counts(report), "coverage",
                encode_texts(coverage_sentences(report)), "sources", sources_json(report), "matrix",
                matrix_json(report));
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
