#include "checker/project/project.h"

#include "checker/project/build/flags.h"
#include "checker/source/graph.h"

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

typedef enum { OWNERSHIP_UNKNOWN, OWNERSHIP_FOREIGN, OWNERSHIP_EXCLUDED, OWNERSHIP_OWN } Ownership;

static Ownership ownership_of(const Project *project, Str path) {
  if (!path || project_checks(project, path))
    return path ? OWNERSHIP_OWN : OWNERSHIP_FOREIGN;
  if (!map_has(project->ownership, path)) {
    bool is_own = !path_below(path, BUILT_IN_FOLDER) &&
                  MAX(deepest(path, project->own_folders), deepest(path, project->checked_paths)) >
                      deepest(path, project->foreign_folders);
    Ownership found = !is_own                           ? OWNERSHIP_FOREIGN
                      : project_excludes(project, path) ? OWNERSHIP_EXCLUDED
                                                        : OWNERSHIP_OWN;
    map_set(project->ownership, path, GINT_TO_POINTER(found));
  }
  return GPOINTER_TO_INT(map_get(project->ownership, path));
}

bool project_ships(const Project *project, Str path) {
  return ownership_of(project, path) >= OWNERSHIP_EXCLUDED;
}

bool project_owns(const Project *project, Str path) {
  return ownership_of(project, path) == OWNERSHIP_OWN;
}

static bool leads_to_shipped(const void *project, const Text *from G_GNUC_UNUSED,
                             const Directive *include G_GNUC_UNUSED, Str to) {
  return project_ships(project, to);
}

List *project_reach(const Project *project, Str path, const List *search_path) {
  return graph_reach(list_of(path, NULL), search_path, leads_to_shipped, project);
}

static bool is_unconditional(const void *project, const Text *from, const Directive *include,
                             Str to) {
  return !directive_condition(from, include) && project_ships(project, to);
}

List *project_sure_reach(const Project *project, Str path, const List *search_path) {
  return graph_reach(list_of(path, NULL), search_path, is_unconditional, project);
}

static Str as_found(const Project *project, Str path) {
  Str found = map_get(project->files, path);
  return found ? found : path;
}

Str project_show(const Project *project, Str path) {
  if (path_below(path, BUILT_IN_FOLDER))
    return path_relative(path, BUILT_IN_FOLDER);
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

guint project_guesses(const Project *project, const List *defines) {
  guint guesses = 0;
  EACH (Str, define, defines)
    guesses += !feature_find(project->features, define_name(define)) &&
               !g_str_has_prefix(define, COMPILER_SWITCH);
  return guesses;
}

bool project_guesses_platform(const Project *project, const List *defines) {
  return project_guesses(project, defines_platform(defines));
}

/* Returns whether at most one of the group is set. The flags may have set another already. */
static bool keep_exclusive(const Project *project, const List *group, List *defines) {
  guint set = 0;
  EACH (Str, define, defines)
    set += !define_unsets(define) && list_has(group, define_name(define));
  EACH (Str, name, set == 1 ? group : NULL) {
    bool is_named = false;
    EACH (Str, define, defines)
      is_named |= define_name(define) == name;
    if (!is_named && (map_has(project->build_defines, name) ||
                      list_has(flags_defined(project->settings->flags), name)))
      list_add(defines, define_unsetting(name));
  }
  return set <= 1;
}

const List *project_complete(const Project *project, const List *defines) {
  g_autoptr(GPtrArray) all = g_ptr_array_new(), names = g_ptr_array_new();
  EACH (Str, define, defines)
    if (list_add_once(all, define) && !list_add_once(names, define_name(define)))
      return NULL;
  EACH (Str, define, all) {
    const Feature *feature =
        define_unsets(define) ? NULL : feature_find(project->features, define_name(define));
    EACH (Str, needed, feature ? feature->needs : NULL)
      if (list_add_once(names, define_name(needed)))
        list_add(all, needed);
      else if (needed == define_name(needed) ? list_has(all, define_unsetting(needed))
                                             : !list_has(all, needed))
        return NULL;
  }
  EACH (const List *, group, project->settings->exclusive)
    if (!keep_exclusive(project, group, all))
      return NULL;
  return defines_union(all, NULL);
}

bool units_kept_apart(const Project *project, const Unit *a, const Unit *b) {
  return a && b && a != b &&
         (unit_matches(project, a, b->never_with) || unit_matches(project, b, a->never_with));
}

Remark *remark_new(Str file, Str reason) {
  Remark remark = {file, reason};
  return COPY(remark);
}

bool unit_is_internal(const Unit *unit) {
  return unit->kind == UNIT_HEADER && unit->stated_role == STATED_PART;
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

const List *unit_defines(const Unit *unit, const List *defines) {
  const List *required = unit->required;
  EACH (Str, define, list_length(required) ? defines : NULL)
    required = defines_without(required, list_of(define_name(define), NULL));
  return defines_union(defines, required);
}

Str project_digest(const Project *project) {
  g_autoptr(GString) all = g_string_new(NULL);
  EACH (Str, path, map_keys(project->macros->files))
    g_string_append_printf(all, "%s %s\n", project_stable_path(project, path),
                           str_digest(text_get(path)->bytes, text_get(path)->size, 32));
  return str_digest(all->str, all->len, 32);
}
