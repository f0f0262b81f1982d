#include "checker/project/tree/guards.h"

#include "checker/source/text.h"

List *guards_shared(const Project *project, const MacroIndex *outside) {
  Map *by_guard = map_new();
  EACH (Str, path,
        list_concat(map_keys(project->files),
                    list_concat(map_keys(project->macros->files), map_keys(outside->files)))) {
    const Unit *unit = project_unit(project, path);
    Str guard = text_get(path)->guard;
    if (guard && !(unit && unit->kind == UNIT_SOURCE))
      list_add_once(map_list(by_guard, guard), path);
  }
  List *groups = list_new();
  EACH (Str, guard, map_keys(by_guard)) {
    List *files = map_get(by_guard, guard);
    if (files->len > 1 && project_checks(project, list_first(files)))
      list_add(groups, files);
  }
  return groups;
}
