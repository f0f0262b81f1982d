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

static const Directive *conditional_of(const Directive *branch) {
  while (branch->earlier)
    branch = branch->earlier;
  return branch;
}

/* Those of the branches that belong to the same conditional as `sibling`. */
static List *siblings_among(const List *branches, const Directive *sibling) {
  List *siblings = list_new();
  EACH (const Directive *, branch, branches)
    if (conditional_of(branch) == conditional_of(sibling))
      list_add(siblings, branch);
  return siblings;
}

/* The branches that lead to the file, of those conditionals that every way to it goes through. */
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
    EACH (const Directive *, branch, list_concat(common, branches))
      if (!common || (siblings_among(common, branch)->len && siblings_among(branches, branch)->len))
        list_add_once(in_both, branch);
    common = in_both;
  }
  map_set(known, path, common);
  return common;
}

bool inclusions_exclude_each_other(const Map *inclusions, const List *paths) {
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  /* By conditional: lists of branches, one of which each of the files needs. */
  Map *needed = map_new();
  EACH (Str, path, paths) {
    const List *branches = branches_to(inclusions, path, known);
    EACH (const Directive *, branch, branches) {
      const List *own = siblings_among(branches, branch);
      List *others = map_list(needed, conditional_of(branch));
      bool is_known = false;
      EACH (const List *, other, others) {
        if (!list_has_any(own, other))
          return true;
        is_known |= list_has_all(own, other);
      }
      if (!is_known)
        list_add(others, own);
    }
  }
  return false;
}
