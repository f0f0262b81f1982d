#include "checker/gate/fixes.h"

#include <unistd.h>

enum { CONTEXT_LINES = 3, LIMIT_MIB = 256 };

static int compare_fixes(const void *left, const void *right) {
  return place_compare(&((const Fix *)left)->at, &((const Fix *)right)->at);
}

/* By file. A finding stands for the copies of its file too. */
static Map *gather(const Report *report) {
  const Project *project = report->evidence->project;
  Map *by_original = map_new(), *by_file = map_new();
  EACH (const Finding *, finding, report->findings)
    if (finding->fix)
      list_add(map_list(by_original, project_original(project, finding->fix->at.file)),
               finding->fix);
  EACH (Str, path, map_keys(project->files))
    if (map_has(by_original, project_original(project, path)) &&
        path_below_any(path, project->checked_paths))
      map_set(by_file, path,
              list_sort(map_get(by_original, project_original(project, path)), compare_fixes));
  return by_file;
}

/* No fix adds or removes a line. */
static GString *fixed_text(Text *text, const List *fixes) {
  GString *out = g_string_new(NULL);
  size_t done = 0;
  EACH (const Fix *, fix, fixes) {
    size_t start = text_offset(text, &fix->at);
    if (start < done)
      continue;
    g_string_append_len(out, text->bytes + done, (gssize)(start - done));
    g_string_append(out, fix->replacement);
    done = start + fix->length;
  }
  return g_string_append(out, text->bytes + done);
}

static void append_line(GString *out, char sign, char *const *lines, guint index) {
  g_string_append_printf(out, "%c%s\n%s", sign, lines[index],
                         lines[index + 1] ? "" : "\\ No newline at end of file\n");
}

static Str diff_name(const char *side, Str path) {
  Str name = str_f("%s/%s", side, path);
  return strpbrk(name, "\"\\\t\r\n") ? str_f("\"%s\"", str_take(g_strescape(name, NULL)))
         : strchr(name, ' ')         ? str_f("%s\t", name)
                                     : name;
}

static void diff_file(GString *out, Str shown, const char *before, const char *after) {
  g_auto(GStrv) old = g_strsplit(before, "\n", -1), new = g_strsplit(after, "\n", -1);
  guint count = g_strv_length(old) - g_str_has_suffix(before, "\n");
  g_string_append_printf(out, "--- %s\n+++ %s\n", diff_name("a", shown), diff_name("b", shown));
  for (guint line = 0; line < count; line++) {
    if (strcmp(old[line], new[line]) == 0)
      continue;
    guint first = line - MIN(line, CONTEXT_LINES), last = line;
    for (guint next = line + 1; next < count && next <= last + 2 * CONTEXT_LINES; next++)
      last = strcmp(old[next], new[next]) != 0 ? next : last;
    guint end = MIN(count, last + CONTEXT_LINES + 1);
    g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n", first + 1, end - first, first + 1,
                           end - first);
    for (guint i = first; i < end; i++) {
      bool changed = strcmp(old[i], new[i]) != 0;
      append_line(out, changed ? '-' : ' ', old, i);
      if (changed)
        append_line(out, '+', new, i);
    }
    line = last;
  }
}

void fixes_diff(const Report *report, GString *out) {
  Map *by_file = gather(report);
  EACH (Str, path, map_keys(by_file)) {
    g_autoptr(GString) after = fixed_text(text_get(path), map_get(by_file, path));
    diff_file(out, path_relative(path, path_cwd()), text_get(path)->bytes, after->str);
  }
}

static bool can_replace(Str path, GError **error) {
  g_autoptr(GString) now = file_read_text(path, LIMIT_MIB, NULL);
  if (!now || strcmp(now->str, text_get(path)->bytes) != 0)
    return fail(error, "%s changed during the run, so nothing was fixed; run again",
                path_relative(path, path_cwd()));
  return access(path, W_OK) == 0 ||
         fail(error, "%s is read-only, so nothing was fixed", path_relative(path, path_cwd()));
}

bool fixes_apply(Report *report, guint *count, GError **error) {
  Map *by_file = gather(report);
  EACH (Str, path, map_keys(by_file))
    if (!can_replace(path, error))
      return false;
  EACH (Str, path, map_keys(by_file)) {
    g_autoptr(GString) after = fixed_text(text_get(path), map_get(by_file, path));
    if (!file_write(path, after->str, after->len, error))
      return false;
  }
  List *left = list_new();
  EACH (const Finding *, finding, report->findings)
    if (!finding->fix || !map_has(by_file, finding->fix->at.file))
      list_add(left, finding);
  *count = report->findings->len - left->len;
  report->findings = left;
  return true;
}
