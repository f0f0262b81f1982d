#include "checker/gate/fixes.h"

#include <unistd.h>

enum { CONTEXT_LINES = 3, LIMIT_MIB = 256 };

static int compare_fixes(const void *left, const void *right) {
  return place_compare(&((const Fix *)left)->at, &((const Fix *)right)->at);
}

static List *fixes_of(const Finding *finding) {
  return list_concat(list_of(finding->fix, NULL), finding->edits);
}

/* By file. A finding stands for the copies of its file too. */
static Map *gather(const Report *report) {
  const Project *project = report->evidence->project;
  Map *by_original = map_new(), *by_file = map_new();
  EACH (const Finding *, finding, report->findings)
    EACH (const Fix *, fix, fixes_of(finding))
      list_add(map_list(by_original, project_original(project, fix->at.file)), fix);
  EACH (Str, path, map_keys(project->files))
    if (map_has(by_original, project_original(project, path)) &&
        path_below_any(path, project->checked_paths))
      map_set(by_file, path,
              list_sort(map_get(by_original, project_original(project, path)), compare_fixes));
  return by_file;
}

static Str diff_name(const char *side, Str path) {
  Str name = str_f("%s/%s", side, path);
  return strpbrk(name, "\"\\\t\r\n") ? str_f("\"%s\"", str_take(g_strescape(name, NULL)))
         : strchr(name, ' ')         ? str_f("%s\t", name)
                                     : name;
}

/* A line of the file, with its end. */
typedef struct {
  Str inserted; /* whole lines before it */
  Str old, new;
} Line;

static List *fixed_lines(Text *text, const List *fixes) {
  List *lines = list_new();
  guint next = 0;
  for (size_t start = 0, end; start < text->size; start = end) {
    end = MIN(text->size, start + strcspn(text->bytes + start, "\n") + 1);
    Line line = {str(""), str_n(text->bytes + start, end - start), str("")};
    size_t done = start;
    for (; next < fixes->len && text_offset(text, &((const Fix *)fixes->pdata[next])->at) < end;
         next++) {
      const Fix *fix = fixes->pdata[next];
      size_t at = text_offset(text, &fix->at);
      if (at == start && g_str_has_suffix(fix->replacement, "\n")) {
        line.inserted = str_f("%s%s", line.inserted, fix->replacement);
      } else if (at >= done) {
        line.new =
            str_f("%s%.*s%s", line.new, (int)(at - done), text->bytes + done, fix->replacement);
        done = at + fix->length;
      }
    }
    line.new = str_f("%s%.*s", line.new, (int)(end - done), text->bytes + done);
    list_add(lines, COPY(line));
  }
  return lines;
}

static GString *fixed_text(Text *text, const List *fixes) {
  GString *out = g_string_new(NULL);
  EACH (const Line *, line, fixed_lines(text, fixes))
    g_string_append(g_string_append(out, line->inserted), line->new);
  return out;
}

List *fixes_overlays(const Report *report) {
  Map *by_file = gather(report);
  List *overlays = list_new();
  EACH (Str, path, map_keys(by_file)) {
    g_autoptr(GString) after = fixed_text(text_get(path), map_get(by_file, path));
    list_add_all(overlays, list_of(path, str(after->str), NULL));
  }
  return overlays;
}

static bool is_changed(const Line *line) { return *line->inserted || line->old != line->new; }

/* Returns how many lines that is. */
static guint append_lines(GString *out, char sign, const char *text) {
  guint count = 0;
  for (size_t length; *text; text += length + (text[length] != '\0'), count++) {
    length = strcspn(text, "\n");
    g_string_append_printf(out, "%c%.*s\n%s", sign, (int)length, text,
                           text[length] ? "" : "\\ No newline at end of file\n");
  }
  return count;
}

static void diff_file(GString *out, Str shown, const List *lines) {
  g_string_append_printf(out, "--- %s\n+++ %s\n", diff_name("a", shown), diff_name("b", shown));
  guint added = 0;
  for (guint line = 0; line < lines->len; line++) {
    if (!is_changed(lines->pdata[line]))
      continue;
    guint first = line - MIN(line, CONTEXT_LINES), last = line, count = 0;
    for (guint next = line + 1; next < lines->len && next <= last + 2 * CONTEXT_LINES; next++)
      last = is_changed(lines->pdata[next]) ? next : last;
    guint end = MIN(lines->len, last + CONTEXT_LINES + 1);
    g_autoptr(GString) hunk = g_string_new(NULL);
    for (guint i = first; i < end; i++) {
      const Line *each = lines->pdata[i];
      count += append_lines(hunk, '+', each->inserted);
      append_lines(hunk, '-', each->old == each->new ? "" : each->old);
      count += append_lines(hunk, each->old == each->new ? ' ' : '+', each->new);
    }
    g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n%s", first + 1, end - first,
                           first + 1 + added, count, hunk->str);
    added += count - (end - first);
    line = last;
  }
}

void fixes_diff(const Report *report, GString *out) {
  Map *by_file = gather(report);
  EACH (Str, path, map_keys(by_file))
    diff_file(out, path_relative(path, path_cwd()),
              fixed_lines(text_get(path), map_get(by_file, path)));
}

static bool can_replace(Str path, GError **error) {
  g_autoptr(GString) now = file_read_text(path, LIMIT_MIB, NULL);
  if (!now || strcmp(now->str, text_get(path)->bytes) != 0)
    return fail(error, "%s changed during the run, so nothing was fixed; run again",
                path_relative(path, path_cwd()));
  return access(path, W_OK) == 0 ||
         fail(error, "%s is read-only, so nothing was fixed", path_relative(path, path_cwd()));
}

/* Leaves the finding with the definitions that no edit made inline. Returns whether there is any.
 */
static bool keep_other_definitions(Finding *finding) {
  List *mended = list_new(), *others = list_new();
  EACH (const Fix *, edit, finding->edits)
    list_add_all(mended, list_of(edit->definition, NULL));
  EACH (const Part *, part, mended->len ? finding->parts : NULL)
    if (!list_has(mended, part->name))
      list_add(others, part);
  const Part *first = list_first(others);
  if (!first)
    return false;
  finding->at = first->at;
  finding->message = first->headline;
  finding->edits = list_new();
  finding->related = list_new();
  EACH (const Part *, part, others)
    finding_relate(finding, part->at, part->message);
  return true;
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
  EACH (Finding *, finding, report->findings)
    if (!fixes_of(finding)->len ||
        !map_has(by_file, ((const Fix *)list_first(fixes_of(finding)))->at.file) ||
        keep_other_definitions(finding))
      list_add(left, finding);
  *count = report->findings->len - left->len;
  report->findings = left;
  return true;
}
