#include "checker/project/tree/roots.h"

#include "checker/source/graph.h"

static Str include_folder_above(Str folder) {
  for (; folder != path_folder(folder); folder = path_folder(folder))
    if (strcmp(path_name(folder), "include") == 0)
      return folder;
  return NULL;
}

/* The names in the #includes below `folder` that do not lead to a file beside their includer. */
static List *names_to_search(const Project *project, Str folder) {
  List *names = list_new();
  EACH (Str, real, map_keys(project->files))
    EACH (const Directive *, directive,
          path_below(map_get(project->files, real), folder) ? text_get(real)->directives : NULL)
      if (directive->kind == DIRECTIVE_INCLUDE && directive->name &&
          str_in(directive->keyword, "include") &&
          !(*directive->tokens->text == '"' && text_find_in(path_folder(real), directive->name)))
        list_add(names, directive->name);
  return names;
}

/* How many of the names lead to a checked file from `root`, and from none of the others. */
static guint count_resolved(const Project *project, const List *names, Str root, const List *others,
                            bool needs_folder) {
  guint count = 0;
  EACH (Str, name, names)
    count += (!needs_folder || strchr(name, '/')) &&
             project_checks(project, text_find_in(root, name)) && !graph_find(name, others);
  return count;
}

static List *subfolders(const Project *project, Str folder) {
  Map *found = map_new();
  EACH (Str, real, map_keys(project->files)) {
    const char *rest = path_below(map_get(project->files, real), folder);
    if (rest && strchr(rest, '/'))
      map_add(found, path_join(folder, str_n(rest, strcspn(rest, "/"))));
  }
  return map_keys(found);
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

void roots_add(Project *project, Str path, const List *includes) {
  Str folder = path_is_folder(path) ? path : path_folder(path),
      above = include_folder_above(folder);
  List *roots = list_of(above, NULL);
  EACH (Str, below, above ? NULL : includes)
    if (path_below(below, path))
      list_add(roots, below);
  const List *names = names_to_search(project, folder);
  if (folder != above)
    add_if_used(project, roots, path_folder(folder), names, true);
  if (!roots->len)
    list_add(roots, folder);
  add_if_used(project, roots, folder, names, false);
  EACH (Str, below, folder == path ? subfolders(project, folder) : NULL)
    add_if_used(project, roots, below, names_to_search(project, below), true);
  EACH (Str, root, roots)
    list_add_once(project->roots, root);
}
