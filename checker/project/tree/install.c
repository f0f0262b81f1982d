#include "checker/project/tree/install.h"

#include "checker/base/path.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/tree/files.h"
#include "checker/source/text.h"

/* Links to folders are not followed, but one may be an include folder. */
static void walk(Install *install, Str folder, Map *by_name) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  List *paths = list_new();
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    list_add(paths, path_join(folder, name));
  EACH (Str, path, list_sort_text(paths)) {
    if (path_is_folder(path) && convention_matches(CONVENTION_PUBLIC_FOLDER, path_name(path)) &&
        !path_below_any(path, install->roots))
      list_add(install->roots, path);
    if (path_is_file(path))
      list_add(map_list(by_name, str(path_name(path))), path);
    else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
      walk(install, path, by_name);
  }
}

static bool ends_with_path(Str path, Str end) { return g_str_has_suffix(path, str_f("/%s", end)); }

/* The file that is named as users include this one; or else a copy of it under its name. */
static Str find_copy(const Project *project, Str path, const List *namesakes) {
  Str best = NULL;
  guint best_rank = 0;
  EACH (Str, each, namesakes) {
    guint rank = 2 * ends_with_path(each, project_spell(project, path)) +
                 (strcmp(text_get(each)->bytes, text_get(path)->bytes) == 0);
    if (rank > best_rank || (rank && rank == best_rank && strlen(each) < strlen(best))) {
      best = each;
      best_rank = rank;
    }
  }
  return best;
}

bool install_read(Project *project, GError **error) {
  Str given = project->settings->installed;
  if (!given)
    return true;
  if (!path_is_folder(given))
    return fail(error, "--installed %s: no such folder", path_relative(given, path_cwd()));
  Install install = {.folder = path_real(given),
                     .roots = list_new(),
                     .copies = map_new(),
                     .sources = map_new(),
                     .further = list_new()};
  Map *by_name = map_new();
  walk(&install, install.folder, by_name);
  EACH (Str, path, map_keys(project->macros->files)) {
    Str spelling = project_spell(project, path);
    Str copy = find_copy(project, path, map_get(by_name, str(path_name(spelling))));
    if (!copy || path_below(path, install.folder))
      continue;
    map_set(install.copies, path, copy);
    map_set(install.sources, path_real(copy), path);
    if (project_checks(project, path) && ends_with_path(copy, spelling))
      list_add_once(install.roots, str_n(copy, strlen(copy) - strlen(spelling) - 1));
  }
  Map *folders = map_new();
  EACH (Str, copy, map_keys(install.sources))
    map_add(folders, path_folder(copy));
  EACH (Str, name, map_keys(by_name))
    EACH (Str, path, map_get(by_name, name))
      if (files_is_header(name) && map_has(folders, path_folder(path)) &&
          !map_has(install.sources, path_real(path)))
        list_add(install.further, path_real(path));
  project->install = COPY(install);
  return g_hash_table_size(install.copies) ||
         fail(error, "--installed %s: it holds none of the checked headers",
              path_relative(given, path_cwd()));
}

/* A build tree need not be inside the repository. */
static bool is_of_the_build(const Project *project, Str folder) {
  EACH (Str, mark, list_split("CMakeCache.txt meson-private config.status build.ninja", " "))
    if (path_find_above(folder, mark))
      return true;
  return project_ships(project, path_join(folder, "any.h"));
}

const List *install_flags(const Project *project, const List *flags) {
  List *staged = list_new();
  EACH (Str, root, project->install->roots)
    list_add(staged, str_f("-I%s", root));
  EACH (Str, flag, flags) {
    Str folder =
        str_starts_with_any(flag, "-I/ -iquote/ -idirafter/") ? path_real(strchr(flag, '/')) : NULL;
    if (!folder ||
        !(list_has(project->roots, str(strchr(flag, '/'))) || is_of_the_build(project, folder)))
      list_add(staged, flag);
  }
  return list_intern(staged);
}
