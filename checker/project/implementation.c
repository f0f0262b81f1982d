#include "checker/project/implementation.h"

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

static void add_backends(Implementation *implementation, Text *text) {
  if (!strstr(text->bytes, "backend") || !strstr(text->bytes, "enum"))
    return;
  EACH (const Declaration *, each, outline_get(text)->declarations)
    /* A macro may open the namespace, so a file of SYCL's is taken at its word. */
    if (each->kind == OUTLINE_ENUMERATOR &&
        (str_in(each->scope, "sycl::backend") || (str_in(scope_leaf(each->scope), "backend") &&
                                                  strstr(text->path, "sycl/backend_types")))) {
      list_add_once(implementation->backends, each->name->text);
      implementation->has_extension_names |= g_str_has_prefix(each->name->text, "ext_");
    }
}

const Implementation *implementation_get(const Project *project) {
  static Implementation *implementation;
  if (implementation)
    return implementation;
  implementation = NEW(Implementation);
  List *files = sycl_files(project), *own = list_new();
  implementation->backends = list_new();
  EACH (Str, path, map_keys(project->files)) {
    guint before = implementation->backends->len;
    add_backends(implementation, text_get(path));
    if (implementation->backends->len > before)
      own = map_keys(project->files);
  }
  EACH (Str, path, files)
    add_backends(implementation, text_get(path));
  implementation->files = files ? files : own;
  implementation->found = implementation->files->len;
  return implementation;
}

bool implementation_mentions(const Implementation *implementation, Str word) {
  EACH (Str, path, implementation->files)
    if (strstr(text_get(path)->bytes, word) && text_mentions(text_get(path), word))
      return true;
  return false;
}
