#include "checker/project/tree/roots.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/graph.h"

static bool is_public(Str folder) {
  return convention_matches(CONVENTION_PUBLIC_FOLDER, path_name(folder));
}

static Str public_folder_above(Str folder) {
  for (; folder != path_folder(folder); folder = path_folder(folder))
    if (is_public(folder))
      return folder;
  return NULL;
}

/* The folders below `top` that hold a checked or an excluded file, at any depth; sorted. */
static List *folders_below(const Project *project, Str top) {
  List *paths = list_new();
  EACH (Str, real, map_keys(project->files))
    list_add(paths, map_get(project->files, real));
  EACH (const Remark *, skipped, project->skipped)
    list_add(paths, skipped->file);
  Map *folders = map_new();
  EACH (Str, path, paths)
    for (Str at = path_folder(path); at != top && path_below(at, top); at = path_folder(at))
      map_add(folders, at);
  return map_keys(folders);
}

/* The names in the #includes below `folder` that need a search path. A file that includes its own
   name means another file. */
static List *names_to_search(const Project *project, Str folder) {
  List *names = list_new();
  EACH (Str, real, map_keys(project->files)) {
    if (!path_below(map_get(project->files, real), folder))
      continue;
    EACH (const Directive *, include, text_get(real)->directives) {
      if (!str_in(include->keyword, "include") || !include->name)
        continue;
      Str beside = text_find_in(path_folder(real), include->name);
      if (beside != real && !(beside && *include->tokens->text == '"'))
        list_add(names, include->name);
    }
  }
  return names;
}

/* How many of the names lead to a checked file from `root`, and from none of the others. For the
   merge base of --changed-since, that file may be one that is gone. */
static guint count_resolved(const Project *project, const List *names, Str root, const List *others,
                            bool needs_folder) {
  guint count = 0;
  EACH (Str, name, names) {
    Str found = text_find_in(root, name);
    count += (!needs_folder || strchr(name, '/')) &&
             project_checks(project, found ? found : path_join(root, name)) &&
             !graph_find(name, others);
  }
  return count;
}

/* A folder is a root if the includes below it use it more than they use the roots that are known.
   One stray name is a fault, and no evidence. */
static void add_if_used(const Project *project, List *roots, Str candidate, const List *names,
                        bool needs_folder) {
  guint known = 0;
  EACH (Str, root, roots)
    known += count_resolved(project, names, root, NULL, false);
  if (count_resolved(project, names, candidate, roots, needs_folder) > known)
    g_ptr_array_insert(roots, 0, (void *)candidate);
}

static List *roots_of(const Project *project, Str path) {
  Str folder = path_is_folder(path) ? path : path_folder(path);
  Str above = public_folder_above(folder);
  const List *below = folders_below(project, path), *names = names_to_search(project, folder);
  List *roots = list_of(above, NULL);
  EACH (Str, each, below)
    if (is_public(each) && !path_below_any(each, roots))
      list_add(roots, each);
  if (folder != above)
    add_if_used(project, roots, path_folder(folder), names, true);
  if (!roots->len)
    list_add(roots, folder);
  add_if_used(project, roots, folder, names, false);
  EACH (Str, each, below)
    if (path_folder(each) == folder)
      add_if_used(project, roots, each, names_to_search(project, each), true);
  return roots;
}

/* A root with a string.h is not meant to hide the C library's. Nor is one that its own files do not
   search, if it lies inside another root or has a namesake of one of the system's headers. */
static bool is_late(const Project *project, Str root) {
  if (is_public(root))
    return false;
  EACH (Str, header, vendor_standard_headers())
    if (path_is_file(path_join(root, header)))
      return true;
  bool is_inner = root != path_folder(root) && path_below_any(path_folder(root), project->roots);
  EACH (Str, name, names_to_search(project, root))
    if (text_find_in(root, name) && !(is_inner && sdk_of(name)))
      return false;
  EACH (Str, real, map_keys(project->files)) {
    Str path = map_get(project->files, real);
    if (path_folder(path) == root && (is_inner || sdk_of(path_name(path)) == SDK_UNIX))
      return true;
  }
  return false;
}

void roots_find(Project *project) {
  project->roots = list_new();
  project->late_roots = list_new();
  Map *folders = map_new();
  EACH (Str, path, project->settings->paths)
    if (path_is_folder(path) || map_add(folders, path_folder(path)))
      EACH (Str, root, roots_of(project, path))
        list_add_once(project->roots, root);
  EACH (Str, root, project->roots)
    if (is_late(project, root))
      list_add(project->late_roots, root);
}
