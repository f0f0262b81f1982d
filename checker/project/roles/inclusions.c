#include "checker/project/roles/inclusions.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/files.h"
#include "checker/source/branches.h"
#include "checker/source/graph.h"

Map *inclusions_find(const Project *project) {
  Map *inclusions = map_new();
  const List *folders = toolchain_search_path(project->toolchain, NULL);
  EACH (Str, path, map_keys(project->macros->files)) {
    if (files_is_source(path))
      continue;
    EACH (const Directive *, directive, text_get(path)->directives) {
      Inclusion inclusion = {.text = text_get(path), .directive = directive};
      Str target = graph_target(inclusion.text, directive, folders);
      if (target == path || !project_ships(project, target))
        continue;
      inclusion.is_nested = macros_scope_holds(project->macros, inclusion.text, directive);
      list_add(map_list(inclusions, target), COPY(inclusion));
    }
  }
  return inclusions;
}

bool inclusions_depend_on_system(const Map *inclusions, Str path) {
  EACH (const Inclusion *, each, map_get(inclusions, path))
    if (!macro_decides_branch(each->text, directive_condition(each->text, each->directive),
                              macro_names_a_system))
      return false;
  return map_has(inclusions, path);
}

bool inclusions_are_nested(const Map *inclusions, Str path) {
  EACH (const Inclusion *, each, map_get(inclusions, path))
    if (!each->is_nested)
      return false;
  return map_has(inclusions, path);
}

/* The branches that lie on every way to the file. `known` holds the answers so far, and none for a
   file whose answer is being worked out, which ends a cycle. */
static const List *branches_to(const Map *inclusions, Str path, Map *known) {
  if (map_has(known, path))
    return map_get(known, path);
  map_set(known, path, NULL);
  List *common = NULL;
  EACH (const Inclusion *, each, map_get(inclusions, path)) {
    List *branches = list_copy(branches_to(inclusions, each->text->path, known));
    for (const Directive *branch = each->directive->branch; branch; branch = branch->branch)
      list_add(branches, branch);
    List *in_both = list_new();
    EACH (const Directive *, branch, branches)
      if (!common || list_has(common, branch))
        list_add(in_both, branch);
    common = in_both;
  }
  map_set(known, path, common);
  return common;
}

bool inclusions_exclude_each_other(const Map *inclusions, const List *paths) {
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) taken = g_ptr_array_new();
  EACH (Str, path, paths)
    EACH (const Directive *, branch, branches_to(inclusions, path, known))
      list_add_once(taken, branch);
  EACH (const Directive *, branch, taken)
    for (const Directive *earlier = branch->earlier; earlier; earlier = earlier->earlier)
      if (list_has(taken, earlier))
        return true;
  return false;
}
