#include "checker/project/toolchain/implementation.h"

#include "checker/project/roles/conventions.h"
#include "checker/source/graph.h"
#include "checker/source/outline.h"

static List *sycl_files(const Project *project) {
  List *builds = list_new();
  list_add(builds, NULL);
  EACH (const Unit *, unit, project->units)
    list_add_once(builds, unit->flags);
  EACH (const List *, flags, builds) {
    const List *folders = toolchain_search_path(project->toolchain, flags);
    Str top = graph_find(str("sycl/sycl.hpp"), folders);
    if (top || (top = graph_find(str("CL/sycl.hpp"), folders)))
      return graph_reach(list_of(top, NULL), folders, NULL, NULL);
  }
  return NULL;
}

/* A macro may open the namespace, so DPC++'s file for the backends is taken at its word. */
static bool is_backend(const Declaration *each) {
  return each->kind == OUTLINE_ENUMERATOR &&
         (str_in(each->scope, "sycl::backend") ||
          (str_in(scope_leaf(each->scope), "backend") &&
           g_str_has_suffix(each->text->path, "/sycl/backend_types.hpp")));
}

/* Searching the bytes first spares splitting a whole toolkit into words. */
static bool file_mentions(Str path, Str word) {
  return strstr(text_get(path)->bytes, word) && text_mentions(text_get(path), word);
}

List *implementation_backends(const List *paths) {
  List *backends = list_new();
  EACH (Str, path, paths) {
    if (!file_mentions(path, str("backend")) || !file_mentions(path, str("enum")))
      continue;
    EACH (const Declaration *, each, outline_get(text_get(path))->declarations)
      if (is_backend(each))
        list_add_once(backends, each->name->text);
  }
  return backends;
}

const Implementation *implementation_get(const Project *project) {
  if (project->toolchain->implementation)
    return project->toolchain->implementation;
  Implementation *implementation = project->toolchain->implementation = NEW(Implementation);
  List *files = sycl_files(project), *own = map_keys(project->files);
  implementation->backends = implementation_backends(list_concat(own, files));
  EACH (Str, backend, implementation->backends)
    implementation->has_extension_names |= g_str_has_prefix(backend, "ext_");
  implementation->files = !files && implementation->backends->len ? own : files;
  implementation->found = list_length(implementation->files);
  return implementation;
}

bool implementation_mentions(const Implementation *implementation, Str word) {
  EACH (Str, path, implementation->files)
    if (file_mentions(path, word))
      return true;
  return false;
}

static bool names_any(const Directive *test, Convention macros, bool negated) {
  for (guint i = 0; directive_is_test(test) && i < test->count; i++) {
    guint before = i;
    while (before && str_in(test->tokens[before - 1].text, "( defined"))
      before--;
    bool absent = str_in(test->keyword, "ifndef elifndef") ||
                  (before && token_is(&test->tokens[before - 1], "!"));
    if (absent == negated && convention_matches(macros, test->tokens[i].text))
      return true;
  }
  return false;
}

bool implementation_is_other(const Text *text, long line) {
  const Convention others = CONVENTION_OTHER_SYCL_MACRO, dpcpp = CONVENTION_DPCPP_MACRO;
  for (const Directive *branch = text_branch_at(text, line); branch; branch = branch->branch) {
    if (names_any(branch, others, false) || names_any(branch, dpcpp, true))
      return true;
    for (const Directive *passed = branch->earlier; passed; passed = passed->earlier)
      if (names_any(passed, others, true) || names_any(passed, dpcpp, false))
        return true;
  }
  return false;
}

static bool is_taken_with_dpcpp(const void *project, const Text *from, const Directive *include,
                                Str to) {
  return project_ships(project, to) && !implementation_is_other(from, include->line);
}

List *implementation_foreign_files(const Project *project) {
  Map *targets = map_new();
  const List *folders = toolchain_search_path(project->toolchain, NULL);
  EACH (Str, path, map_keys(project->macros->files))
    EACH (const Directive *, include, text_get(path)->directives) {
      Str target = graph_target(text_get(path), include, folders);
      if (project_ships(project, target) && implementation_is_other(text_get(path), include->line))
        EACH (Str, reached, project_reach(project, target, folders))
          map_add(targets, reached);
    }
  if (!g_hash_table_size(targets) || !implementation_get(project)->has_extension_names)
    return NULL;
  List *others = list_new();
  EACH (Str, path, map_keys(project->macros->files))
    if (!map_has(targets, path))
      list_add(others, path);
  EACH (Str, path, graph_reach(others, folders, is_taken_with_dpcpp, project))
    g_hash_table_remove(targets, path);
  return map_keys(targets);
}
