#include "checker/project/project.h"

Unit *project_unit(const Project *project, Str path) {
  return map_get(project->unit_by_path, path);
}

bool project_checks(const Project *project, Str path) { return map_has(project->files, path); }

bool project_excludes(const Project *project, Str path) {
  EACH (const Glob *, glob, project->settings->excludes)
    if (glob_matches(glob, path))
      return true;
  return false;
}

static size_t deepest(Str path, const List *folders) {
  size_t length = 0;
  EACH (Str, folder, folders)
    if (path_below(path, folder))
      length = MAX(length, strlen(folder));
  return length;
}

bool project_owns(const Project *project, Str path) {
  if (!path || project_checks(project, path))
    return path != NULL;
  if (!map_has(project->owned, path)) {
    bool owned = deepest(path, project->own_folders) > deepest(path, project->foreign_folders) &&
                 !project_excludes(project, path);
    map_set(project->owned, path, owned ? path : NULL);
  }
  return map_get(project->owned, path) != NULL;
}

static Str as_found(const Project *project, Str path) {
  Str found = map_get(project->files, path);
  return found ? found : path;
}

Str project_show(const Project *project, Str path) {
  return path_relative(as_found(project, path), path_cwd());
}

static const char *below_deepest(Str path, const List *folders) {
  const char *shortest = NULL;
  EACH (Str, folder, folders) {
    const char *rest = path_below(path, folder);
    if (rest && (!shortest || rest > shortest))
      shortest = rest;
  }
  return shortest;
}

Str project_spell(const Project *project, Str path) {
  const Unit *unit = project_unit(project, path);
  if (unit && unit->spelling)
    return unit->spelling;
  const char *rest = below_deepest(as_found(project, path), project->roots);
  if (!rest)
    rest = below_deepest(path, project->foreign_folders);
  return rest ? str(rest) : project_show(project, path);
}

Str project_stable_path(const Project *project, Str path) {
  const char *rest = path_below(as_found(project, path), project->settings->home);
  return rest ? str(rest) : project_spell(project, path);
}

Str project_original(const Project *project, Str path) {
  Str original = map_get(project->original, path);
  return original ? original : path;
}

bool project_declares(const Project *project, Str define) {
  const Feature *feature = feature_find(project->features, define_name(define));
  return feature && feature->declared;
}

bool project_allows(const Project *project, const List *defines) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  EACH (Str, define, defines)
    if (!list_add_once(names, define_name(define)))
      return false;
  EACH (const List *, group, project->settings->exclusive) {
    guint set = 0;
    EACH (Str, name, group)
      set += list_has(names, name);
    if (set > 1)
      return false;
  }
  return true;
}

bool units_kept_apart(const Project *project, const Unit *a, const Unit *b) {
  return a && b && a != b &&
         (unit_matches(project, a, b->never_with) || unit_matches(project, b, a->never_with));
}

Remark *remark_new(Str file, Str reason) {
  Remark remark = {file, reason};
  return COPY(remark);
}

bool unit_matches(const Project *project, const Unit *unit, const List *globs) {
  Str found = map_get(project->files, unit->path);
  EACH (const Glob *, glob, globs) {
    Glob as_spelled = {glob->pattern, str("/")};
    if (glob_matches(glob, found ? found : unit->path) ||
        (unit->spelling && glob_matches(&as_spelled, str_f("/%s", unit->spelling))))
      return true;
  }
  return false;
}
