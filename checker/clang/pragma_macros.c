#include "checker/clang/pragma_macros.h"

#include "checker/clang/cursor.h"

/* By path: whether it has one. Unlike a Map, this outlives a parse. */
static GHashTable *seen_files(void) {
  static GHashTable *files;
  return files = files ? files : g_hash_table_new(g_str_hash, g_str_equal);
}

static const GRegex *definition(void) {
  static GRegex *pattern;
  if (!pattern)
    pattern = g_regex_new("(\\bdefine[ \\t]+\\w+(?:[ \\t]|\\\\\\r?\\n)+)#(?=[ \\t]*pragma\\b).",
                          G_REGEX_RAW, 0, NULL);
  return pattern;
}

List *pragma_macro_files(void) {
  List *paths = list_new();
  GHashTableIter each;
  g_hash_table_iter_init(&each, seen_files());
  for (void *path, *has_one; g_hash_table_iter_next(&each, &path, &has_one);)
    if (has_one)
      list_add(paths, str(path));
  return paths;
}

static void examine(CXFile file, CXSourceLocation *stack G_GNUC_UNUSED,
                    unsigned depth G_GNUC_UNUSED, CXClientData found) {
  Str path = clang_text(clang_File_tryGetRealPathName(file));
  g_autofree char *text = NULL;
  if (g_hash_table_contains(seen_files(), path) || !g_file_get_contents(path, &text, NULL, NULL))
    return;
  bool has_one = g_regex_match(definition(), text, 0, NULL);
  g_hash_table_insert(seen_files(), g_strdup(path), GINT_TO_POINTER(has_one));
  *(bool *)found |= has_one;
}

bool pragma_macros_find(CXTranslationUnit unit) {
  bool found = false;
  clang_getInclusions(unit, examine, &found);
  return found;
}

Str pragma_macros_blank(const char *text) {
  return str_take(g_regex_replace(definition(), text, -1, 0, "\\1//", 0, NULL));
}
