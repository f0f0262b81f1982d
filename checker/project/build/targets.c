#include "checker/project/build/targets.h"

enum { BUILD_FILE_LIMIT_MIB = 512 };

/* Empty if the file cannot be read. */
static const char *build_file(Targets *targets, Str path) {
  if (!map_has(targets->files, path)) {
    GString *text = file_read_text(path, BUILD_FILE_LIMIT_MIB, NULL);
    map_set(targets->files, path, text ? keep(g_string_free(text, FALSE), g_free) : "");
  }
  return map_get(targets->files, path);
}

/* Ninja's rule to link an executable is LANG_EXECUTABLE_LINKER__NAME_CONFIGURATION. */
static bool ninja_links_executable(const char *text, Str name) {
  Str rule = str_f("_EXECUTABLE_LINKER__%s_", name);
  for (const char *at = text; (at = strstr(at, rule));) {
    at += strlen(rule);
    if (at[strcspn(at, "_ \n")] != '_')
      return true;
  }
  return false;
}

/* The Makefile generator writes a target's link command to a file. */
static bool cmake_links_executable(Targets *targets, Str objects, Str folder) {
  Str link = path_join(objects, "link.txt");
  if (!path_is_file(link))
    return ninja_links_executable(
        build_file(targets, path_join(folder, "build.ninja")),
        str_n(path_name(objects), strlen(path_name(objects)) - strlen(".dir")));
  const List *words = list_split(build_file(targets, link), " ");
  return list_has(words, str("-o")) && !list_has(words, str("-shared"));
}

/* A library's file has its extension, which a version may follow. */
static bool meson_links_executable(Str objects) {
  EACH (Str, part, list_split(path_name(objects), "."))
    if (part_index && str_in(part, "a so dll dylib lib"))
      return false;
  return true;
}

/* CMake writes objects below NAME.dir, and Meson below OUTPUT.p. */
const Target *target_of_object(Targets *targets, Str object, Str folder) {
  Str path = object;
  while (path && !str_in(path_extension(path), "dir p"))
    path = path == folder || path == path_folder(path) ? NULL : path_folder(path);
  if (path && !map_has(targets->by_folder, path)) {
    Target target = {.path = path,
                     .is_executable = g_str_has_suffix(path, ".p")
                                          ? meson_links_executable(path)
                                          : cmake_links_executable(targets, path, folder)};
    map_set(targets->by_folder, path, COPY(target));
  }
  return map_get(targets->by_folder, path);
}
