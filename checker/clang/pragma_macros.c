#include "checker/clang/pragma_macros.h"

#include "checker/clang/cursor.h"

#define DEFINITION "(\\bdefine[ \\t]+\\w+(?:[ \\t]|\\\\\\r?\\n)+)#(?=[ \\t]*pragma\\b)."

List *pragma_macro_files(const KnownFiles *known) {
  List *paths = list_new();
  EACH (Str, path, map_keys(known->pragma_macros))
    if (map_get(known->pragma_macros, path))
      list_add(paths, path);
  return paths;
}

static void examine(CXFile file, CXSourceLocation *stack G_GNUC_UNUSED,
                    unsigned depth G_GNUC_UNUSED, CXClientData seen) {
  Str path = clang_text(clang_File_tryGetRealPathName(file));
  g_autofree char *text = NULL;
  if (!map_has(seen, path) && g_file_get_contents(path, &text, NULL, NULL))
    map_set(seen, path, GINT_TO_POINTER(g_regex_match_simple(DEFINITION, text, G_REGEX_RAW, 0)));
}

bool pragma_macros_find(KnownFiles *known, CXTranslationUnit unit) {
  guint before = pragma_macro_files(known)->len;
  clang_getInclusions(unit, examine, known->pragma_macros);
  return pragma_macro_files(known)->len > before;
}

Str pragma_macros_blank(const char *text) {
  g_autoptr(GRegex) definition = g_regex_new(DEFINITION, G_REGEX_RAW, 0, NULL);
  return str_take(g_regex_replace(definition, text, -1, 0, "\\1//", 0, NULL));
}
