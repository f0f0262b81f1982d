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
  if (!path)
    return OWNERSHIP_FOREIGN;
  if (project_checks(project, path))
    return OWNERSHIP_OWN;
  if (!map_has(project->ownership, path)) {
    bool is_own = !path_below(path, BUILT_IN_FOLDER) &&
                  MAX(deepest(path, project->own_folders), deepest(path, project->checked_paths)) >
                      deepest(path, project->foreign_folders);
    Ownership found = OWNERSHIP_FOREIGN;
    if (is_own)
      found = project_excludes(project, path) ? OWNERSHIP_EXCLUDED : OWNERSHIP_OWN;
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

guint project_guesses(const Project *project, const Variant *variant) {
  guint guesses = 0;
  EACH (const Choice *, choice, variant->choices)
    guesses += !feature_find(project->features, choice->name) && choice->kind != CHOICE_COMPILER;
  return guesses;
}

bool project_guesses_platform(const Project *project, const Variant *variant) {
  return project_guesses(project, variant_platform(variant));
}

/* The variant, with those of the group undefined that the flags set. NULL if it sets two itself. */
static const Variant *keep_exclusive(const Project *project, const List *group,
                                     const Variant *variant) {
  guint defined = 0;
  EACH (const Choice *, choice, variant->macros)
    defined += choice->kind == CHOICE_DEFINE && list_has(group, choice->name);
  if (defined != 1)
    return defined ? NULL : variant;
  EACH (Str, name, group)
    if (!variant_find(variant, name) && (map_has(project->build_defines, name) ||
                                         list_has(flags_defined(project->settings->flags), name)))
      variant = variant_plus(variant, choice_undefine(name));
  return variant;
}

/* The variant with the defines that its macros need. NULL if one has another value already. */
static const Variant *add_needed(const Project *project, const Variant *variant) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  list_add_all(all, variant->macros);
  EACH (const Choice *, choice, all) {
    const Feature *feature = feature_find(project->features, choice->name);
    if (!feature || choice->kind != CHOICE_DEFINE)
      continue;
    EACH (Str, define, feature->needs) {
      const Choice *needed = choice_define(define), *given = variant_find(variant, needed->name);
      if (!given) {
        variant = variant_plus(variant, needed);
        list_add(all, needed);
      } else if (given->kind == CHOICE_UNDEFINE || (needed->value && given != needed)) {
        return NULL;
      }
    }
  }
  return variant;
}

const Variant *project_complete(const Project *project, const Variant *variant) {
  EACH (const Choice *, choice, variant->choices)
    if (variant_find(variant, choice->name) != choice)
      return NULL;
  variant = add_needed(project, variant);
  EACH (const List *, group, project->settings->exclusive)
    if (variant)
      variant = keep_exclusive(project, group, variant);
  return variant;
}

bool units_kept_apart(const Project *project, const Unit *a, const Unit *b) {
  return a && b && a != b &&
         (unit_matches(project, a, b->never_with) || unit_matches(project, b, a->never_with));
}

Remark *remark_new(Str file, Str reason) {
  Remark remark = {.file = file, .reason = reason};
  return COPY(remark);
}

bool unit_is_internal(const Unit *unit) {
  return unit->kind == UNIT_HEADER && unit->stated_role == STATED_PART;
}

bool unit_matches(const Project *project, const Unit *unit, const List *globs) {

  EACH (const Glob *, glob, globs) {
    Glob as_spelled = {.pattern = glob->pattern, .base = str("/")};
    if (glob_matches(glob, as_found(project, unit->path)) ||
        (unit->spelling && glob_matches(&as_spelled, str_f("/%s", unit->spelling))))
      return true;
  }
  return false;
}

const Variant *unit_variant(const Unit *unit, const Variant *variant) {
  EACH (const Choice *, required, unit->required->choices)
    if (required->value || !variant_find(variant, required->name))
      variant = variant_plus(variant, required);
  return variant;
}

Str project_digest(const Project *project) {
  g_autoptr(GString) all = g_string_new(NULL);
  EACH (Str, path, map_keys(project->macros->files))
    g_string_append_printf(all, "%s %s\n", project_stable_path(project, path),
                           str_digest(text_get(path)->bytes, text_get(path)->size, 32));
  return str_digest(all->str, all->len, 32);
}
