#include "checker/base/path.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/graph.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

/* MinGW has these in no letter case. */
#define MICROSOFT_ONLY "afx atl winrt/"

/* The name as the files below the folder spell it; NULL if they have it in no letter case. */
static Str find_in_any_case(Str folder, Str name) {
  List *spelled = list_new();
  EACH (Str, part, list_split(name, "/")) {
    Str found = g_file_test(path_join(folder, part), G_FILE_TEST_EXISTS) ? part : NULL;
    g_autoptr(GDir) listing = found ? NULL : g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));)
      if (g_ascii_strcasecmp(entry, part) == 0 && (!found || strcmp(entry, found) < 0))
        found = str(entry);
    if (!found)
      return NULL;
    list_add(spelled, found);
    folder = path_join(folder, found);
  }
  return path_is_file(folder) ? list_join(spelled, "/") : NULL;
}

/* Microsoft's compiler runs only where the case does not count. */
static bool is_only_for_msvc(const Text *text, const Directive *include) {
  for (const Directive *test = directive_condition(text, include); test;
       test = directive_condition(text, test))
    if (directive_mentions(test, str("_MSC_VER")) && !directive_absent_macro(test) &&
        !directive_mentions(test, str("||")))
      return true;
  return false;
}

static Str find_right_name(const Project *project, const Text *text, const Directive *include) {
  const Unit *unit = project_unit(project, text->path);
  const List *folders = toolchain_search_path(project->toolchain, unit ? unit->flags : NULL);
  if (graph_target(text, include, folders))
    return NULL;
  if (*include->tokens->text == '"')
    folders = list_concat(list_of(path_folder(text->path), NULL), folders);
  EACH (Str, folder, folders) {
    Str name = find_in_any_case(folder, include->name);
    /* Another system may well have a header whose name differs so from one of this system's. */
    if (name && name != include->name &&
        (project_ships(project, path_real(path_join(folder, name))) ||
         vendor_is_standard_header(name)))
      return name;
  }
  Str lower = str_take(g_ascii_strdown(include->name, -1));
  return lower != include->name && sdk_of(lower) == SDK_WINDOWS &&
                 !str_starts_with_any(lower, MICROSOFT_ONLY) && !is_only_for_msvc(text, include)
             ? lower
             : NULL;
}

static void check(const Evidence *evidence, List *findings) {
  const Project *project = evidence->project;
  List *blemishes = list_new();
  EACH (Str, path, map_keys(project->files))
    EACH (const Directive *, include, text_get(path)->directives) {
      Str name = include->kind == DIRECTIVE_INCLUDE && include->name
                     ? find_right_name(project, text_get(path), include)
                     : NULL;
      if (!name)
        continue;
      blemish_add(blemishes, NULL, text_place(text_get(path), include->tokens), include->name,
                  str_f("'%s' is not found where the letter case counts: the file is '%s'",
                        include->name, name),
                  str_f("write '%s'", name));
    }
  hygiene_report_all(evidence, findings, blemishes);
}

const Rule rule_include_case = {
    {"include-case", SEVERITY_WARNING, "An include's letter case differs from the file's.",
     "It compiles on Windows and macOS, and fails on Linux, also in a cross build for Windows.\n"
     "\n"
     "```c\n"
     "#ifdef _WIN32\n"
     "#include <Windows.h>   /* MinGW has windows.h */\n"
     "#endif\n"
     "```\n"
     "\n"
     "Every branch is read, for the project's own files and for the standard and Windows\n"
     "headers. A Windows header in a branch for Microsoft's compiler alone is fine.\n"},
    0,
    check};
