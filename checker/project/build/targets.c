#include "checker/project/build/targets.h"

enum { BUILD_FILE_LIMIT_MIB = 512 };

static bool file_holds(Str path, Str part) {
  static Map *texts;
  if (!map_has(map_once(&texts), path)) {
    GString *text = file_read_text(path, BUILD_FILE_LIMIT_MIB, NULL);
    map_set(texts, path, text ? keep(g_string_free(text, FALSE), g_free) : NULL);
  }
  return map_get(texts, path) && strstr(map_get(texts, path), part);
}

/* The Makefile generator writes a target's link command to a file, and Ninja's names a rule for it.
 */
static bool cmake_links_executable(Str objects, Str folder) {
  Str name = str_n(path_name(objects), strlen(path_name(objects)) - strlen(".dir")),
      link = path_join(objects, "link.txt");
  if (path_is_file(link))
    return file_holds(link, " -o ") && !file_holds(link, " -shared");
  return file_holds(path_join(folder, "build.ninja"), str_f("_EXECUTABLE_LINKER__%s_", name));
}

/* CMake writes objects below NAME.dir, and Meson below OUTPUT.p. */
const Target *target_of_object(Str object, Str folder) {
  static Map *known;
  Str path = object;
  while (path && !str_in(path_extension(path), "dir p"))
    path = path == folder || path == path_folder(path) ? NULL : path_folder(path);
  if (path && !map_has(map_once(&known), path)) {
    Target target = {path, g_str_has_suffix(path, ".p")
                               ? !str_contains_any(path_name(path), ".a. .so. .dll. .dylib. .lib.")
                               : cmake_links_executable(path, folder)};
    map_set(known, path, COPY(target));
  }
  return path ? map_get(known, path) : NULL;
}
