/* As a compiler prints it, so that editors can jump to each place. */
#include "checker/base/encode.h"
#include "reports/coverage.h"
#include "reports/describe.h"
#include "reports/formats.h"

#define BOLD "1"
#define RED "1;31"
#define GREEN "1;32"
#define MAGENTA "1;35"
#define CYAN "1;36"

enum { NOTES_WITH_SOURCE = 2, NOTES_SHOWN = 16, LONGEST_SOURCE_LINE = 240, AFFECTED_SHOWN = 3 };

typedef struct {
  const Report *report;
  GString *out;
  bool colour;
} Writer;

static Str paint(const Writer *writer, const char *colour, const char *text) {
  return writer->colour ? str_f("\033[%sm%s\033[0m", colour, text) : text;
}

/* A line of a CI log that starts with :: or ## would be a command to the runner. */
static Str line_start(Str path) {
  return encode_line(strchr(":# \t", *path) ? str_f("./%s", path) : path);
}

static void write_source(const Writer *writer, Place at) {
  Str line = text_line(text_get(at.file), at.line);
  if (!*line || strlen(line) > LONGEST_SOURCE_LINE)
    return;
  g_autoptr(GString) margin = g_string_new(NULL);
  for (const char *sign = encode_line(str_n(line, MIN((size_t)at.column - 1, strlen(line)))); *sign;
       sign = g_utf8_next_char(sign))
    if (*sign == '\t')
      g_string_append_c(margin, '\t');
    else
      g_string_append(margin, g_unichar_iswide(g_utf8_get_char(sign)) ? "  " : " ");
  g_string_append_printf(writer->out, "%5ld | %s\n      | %s%s\n", at.line, encode_line(line),
                         margin->str, paint(writer, GREEN, "^"));
}

static void write_heading(const Writer *writer, Str where, Severity severity, Str message) {
  static const char *const colours[] = {
      [SEVERITY_NOTE] = CYAN, [SEVERITY_WARNING] = MAGENTA, [SEVERITY_ERROR] = RED};
  g_string_append_printf(writer->out, "%s %s %s\n",
                         paint(writer, BOLD, str_f("%s:", line_start(where))),
                         paint(writer, colours[severity], str_f("%s:", severity_name(severity))),
                         encode_line(message));
}

static void write_detail(const Writer *writer, const char *label, Str text) {
  g_string_append_printf(writer->out, "  %s %s\n", paint(writer, BOLD, label), encode_line(text));
}

static void write_affected(const Writer *writer, const Finding *finding) {
  List *others = list_new();
  EACH (Str, path, finding->affected)
    if (path != finding->at.file &&
        !list_has(finding->includes, project_spell(writer->report->evidence->project, path)))
      list_add(others, describe_path(writer->report, path));
  guint more = others->len - MIN(others->len, AFFECTED_SHOWN);
  g_ptr_array_set_size(others, (int)(others->len - more));
  if (others->len)
    write_detail(writer, "also affects:",
                 str_f("%s%s", list_join(others, ", "), more ? str_f(" and %u more", more) : ""));
}

static void write_finding(const Writer *writer, const Finding *finding) {
  write_heading(writer, describe_place(writer->report, finding->at), finding->severity,
                str_f("%s [%s]", finding->message, finding->rule));
  write_source(writer, finding->at);
  EACH (const Site *, site, finding->related) {
    if (site_index == NOTES_SHOWN) {
      write_detail(writer, "and:",
                   str_f("%s, which the JSON report lists",
                         str_count(finding->related->len - NOTES_SHOWN, "more place")));
      break;
    }
    write_heading(writer, describe_place(writer->report, site->at), SEVERITY_NOTE, site->message);
    if (site_index < NOTES_WITH_SOURCE && place_compare(&site->at, &finding->at) != 0)
      write_source(writer, site->at);
  }
  if (describe_platforms(writer->report, finding)->len > 1)
    write_detail(writer, "breaks:", list_join(describe_platforms(writer->report, finding), ", "));
  write_affected(writer, finding);
  write_detail(writer, "help:", finding->help);
  if (map_has(writer->report->not_fixed, finding->fingerprint))
    write_detail(writer, "not fixed:", map_get(writer->report->not_fixed, finding->fingerprint));
  if (finding->job)
    write_detail(writer, "reproduce:", describe_reproduction(finding));
  g_string_append_c(writer->out, '\n');
}

static void write_report(const Writer *writer) {
  const Report *report = writer->report;
  EACH (const Finding *, finding, report->findings)
    write_finding(writer, finding);
  /* An interrupt leaves most files so, and the last line says it. */
  if (!report->evidence->is_interrupted)
    EACH (const Remark *, remark, report->unchecked)
      write_heading(writer, describe_path(report, remark->file), SEVERITY_ERROR,
                    str_f("not checked: %s", remark->reason));
  EACH (Str, sentence, coverage_sentences(report))
    g_string_append_printf(writer->out, "hdrcheck: %s\n", encode_line(sentence));
  const char *colour = report->findings->len ? BOLD : GREEN;
  if (report_count(report, SEVERITY_ERROR) || report->unchecked->len)
    colour = RED;
  g_string_append_printf(writer->out, "hdrcheck: %s\n",
                         paint(writer, colour, describe_counts(report)));
}

void format_text(const Report *report, GString *out) {
  write_report(&(Writer){.report = report, .out = out});
}

void format_text_in_colour(const Report *report, GString *out) {
  write_report(&(Writer){.report = report, .out = out, .colour = true});
}
