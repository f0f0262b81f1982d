/* JUnit XML: a test for each finding, and a passing one for each file that has none. */
#include "checker/base/encode.h"
#include "reports/describe.h"
#include "reports/formats.h"

static Str escape(const char *text) {
  return str_take(g_markup_escape_text(encode_line(text), -1));
}

static Str escape_lines(const char *text) {
  List *lines = list_new();
  EACH (Str, line, list_split(text, "\n"))
    list_add(lines, escape(line));
  return list_join(lines, "\n");
}

static void add_case(const Report *report, GString *cases, Str group, Str name, Str file,
                     Str body) {
  g_string_append_printf(cases, "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\"%s\n", group,
                         escape(name), escape(describe_repository_path(report, file)),
                         body ? str_f(">\n      %s\n    </testcase>", body) : "/>");
}

void format_junit(const Report *report, GString *out) {
  g_autoptr(GString) cases = g_string_new(NULL);
  Map *mentioned = map_new();
  guint failures = 0, tests = report->findings->len + report->unchecked->len;
  EACH (const Finding *, finding, report->findings) {
    bool fails = finding->severity >= report->evidence->project->settings->fail_on;
    Str text = escape_lines(str_f("%s: %s", describe_place(report, finding->at),
                                  describe_fully(report, finding, "\n")));
    failures += fails;
    /* GitLab drops tests whose names are equal. */
    add_case(report, cases, finding->rule,
             str_f("%s [%s]", describe_path(report, finding->at.file), finding->fingerprint),
             finding->at.file,
             fails ? str_f("<failure type=\"%s\" message=\"%s\">%s</failure>",
                           severity_name(finding->severity), escape(finding->message), text)
                   : str_f("<system-out>%s</system-out>", text));
    EACH (Str, path, list_concat(list_of(finding->at.file, NULL), finding->affected))
      map_add(mentioned, path);
  }
  EACH (const Remark *, remark, report->unchecked) {
    add_case(report, cases, "unchecked", describe_path(report, remark->file), remark->file,
             str_f("<error message=\"%s\"/>", escape(remark->reason)));
    map_add(mentioned, remark->file);
  }
  const List *blocked = report_blocked(report);
  EACH (Str, path, blocked) {
    add_case(report, cases, "blocked", describe_path(report, path), path,
             "<skipped message=\"blocked by an error, and so not checked in full\"/>");
    map_add(mentioned, path);
    tests++;
  }
  EACH (const Unit *, unit, report->evidence->project->units)
    if (unit->kind != UNIT_VENDOR && !subject_of(report->evidence, unit)->out_of_scope &&
        !map_has(mentioned, unit->path)) {
      add_case(report, cases, "clean", describe_path(report, unit->path), unit->path, NULL);
      tests++;
    }
  Str counts = str_f("name=\"hdrcheck\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\"",
                     tests, failures, report->unchecked->len, blocked->len);
  g_string_append_printf(out,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  "
                         "<testsuite %s>\n%s  </testsuite>\n</testsuites>\n",
                         counts, counts, cases->str);
}
