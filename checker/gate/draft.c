#include "checker/gate/draft.h"

#include "checker/base/path.h"

#include <unistd.h>

enum { CONTEXT_LINES = 3, LIMIT_MIB = 256 };

/* Both have their line ends. `new` holds the lines that were put before it too. */
typedef struct {
  Str old, new;
} Line;

Draft *draft_new(void) {
  Draft draft = {.lines = map_new()};
  return COPY(draft);
}

static List *split_lines(const char *text) {
  List *lines = list_new();
  while (*text) {
    size_t length = strcspn(text, "\n");
    length += text[length] == '\n';
    Line line = {.old = str_n(text, length), .new = str_n(text, length)};
    list_add(lines, COPY(line));
    text += length;
  }
  return lines;
}

static bool adds_lines(const Edit *edit) { return strpbrk(edit->replacement, "\r\n"); }

/* New lines go above the line that another edit changes at its start. */
static int compare_edits(const void *left, const void *right) {
  const Edit *a = left, *b = right;
  if (a->offset != b->offset)
    return COMPARE(a->offset, b->offset);
  return COMPARE(adds_lines(b), adds_lines(a));
}

static void edit_lines(const List *lines, List *edits) {
  list_sort(edits, compare_edits);
  guint next = 0;
  size_t start = 0;
  EACH (Line *, line, lines) {
    g_autoptr(GString) out = g_string_new(NULL);
    size_t size = strlen(line->new), done = 0;
    for (; next < edits->len; next++) {
      const Edit *edit = edits->pdata[next];
      size_t at = edit->offset - start;
      if (at >= size)
        break;
      if (at < done)
        continue;
      g_string_append_len(out, line->new + done, (gssize)(at - done));
      g_string_append(out, edit->replacement);
      done = MIN(size, at + edit->length);
    }
    line->new = str(g_string_append(out, line->new + done)->str);
    start += size;
  }
}

void draft_edit(Draft *draft, const List *edits) {
  Map *by_path = map_new();
  EACH (const Edit *, edit, edits) {
    if (!map_has(draft->lines, edit->path))
      map_set(draft->lines, edit->path, split_lines(edit->text));
    list_add(map_list(by_path, edit->path), edit);
  }
  EACH (Str, path, map_keys(by_path))
    edit_lines(map_get(draft->lines, path), map_get(by_path, path));
}

static Str old_text(const Draft *draft, Str path) {
  g_autoptr(GString) out = g_string_new(NULL);
  EACH (const Line *, line, map_get(draft->lines, path))
    g_string_append(out, line->old);
  return str(out->str);
}

Str draft_text(const Draft *draft, Str path) {
  g_autoptr(GString) out = g_string_new(NULL);
  EACH (const Line *, line, map_get(draft->lines, path))
    g_string_append(out, line->new);
  return str(out->str);
}

List *draft_paths(const Draft *draft) {
  List *paths = list_new();
  EACH (Str, path, map_keys(draft->lines))
    if (draft_text(draft, path) != old_text(draft, path))
      list_add(paths, path);
  return paths;
}

List *draft_overlays(const Draft *draft) {
  List *overlays = list_new();
  EACH (Str, path, draft_paths(draft))
    list_add_all(overlays, list_of(path, draft_text(draft, path), NULL));
  return overlays;
}

static Str diff_name(const char *side, Str path) {
  Str name = str_f("%s/%s", side, path);
  if (strpbrk(name, "\"\\\t\r\n"))
    return str_f("\"%s\"", str_take(g_strescape(name, NULL)));
  return strchr(name, ' ') ? str_f("%s\t", name) : name;
}

static bool is_changed(const Line *line) { return line->old != line->new; }

static void append_line(GString *out, char sign, Str text) {
  g_string_append_printf(out, "%c%s", sign, text);
  if (!g_str_has_suffix(text, "\n"))
    g_string_append(out, "\n\\ No newline at end of file\n");
}

/* Returns how many lines it has become. */
static guint diff_line(GString *out, const Line *line) {
  const List *results = split_lines(line->new);
  const Line *last = list_last(results);
  bool is_kept = last && last->new == line->old;
  if (!is_kept)
    append_line(out, '-', line->old);
  EACH (const Line *, result, results)
    append_line(out, result == last && is_kept ? ' ' : '+', result->new);
  return results->len;
}

static void diff_file(GString *out, Str shown, const List *lines) {
  g_string_append_printf(out, "--- %s\n+++ %s\n", diff_name("a", shown), diff_name("b", shown));
  guint added = 0;
  for (guint line = 0; line < lines->len; line++) {
    if (!is_changed(lines->pdata[line]))
      continue;
    guint first = line - MIN(line, CONTEXT_LINES), last = line, count = 0;
    for (guint next = line + 1; next < lines->len && next <= last + 2 * CONTEXT_LINES; next++)
      if (is_changed(lines->pdata[next]))
        last = next;
    guint end = MIN(lines->len, last + CONTEXT_LINES + 1);
    g_autoptr(GString) hunk = g_string_new(NULL);
    for (guint i = first; i < end; i++)
      count += diff_line(hunk, lines->pdata[i]);
    g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n%s", first + 1, end - first,
                           first + 1 + added, count, hunk->str);
    added += count - (end - first);
    line = last;
  }
}

void draft_diff(const Draft *draft, GString *out) {
  EACH (Str, path, draft_paths(draft))
    diff_file(out, path_relative(path, path_cwd()), map_get(draft->lines, path));
}

bool draft_can_write(const Draft *draft, GError **error) {
  EACH (Str, path, draft_paths(draft)) {
    Str shown = path_relative(path, path_cwd());
    g_autoptr(GString) now = file_read_text(path, LIMIT_MIB, NULL);
    if (!now || strcmp(now->str, old_text(draft, path)) != 0)
      return fail(error, "%s changed during the run, so nothing was fixed; run again", shown);
    if (access(path, W_OK) != 0)
      return fail(error, "%s is read-only, so nothing was fixed", shown);
    if (access(path_folder(path), W_OK) != 0)
      return fail(error, "the folder of %s is read-only, so nothing was fixed", shown);
  }
  return true;
}

bool draft_write(const Draft *draft, Str path, GError **error) {
  Str text = draft_text(draft, path);
  return file_write(path, text, strlen(text), error);
}
