#include "checker/project/tree/units.h"

#include "checker/project/build/builds.h"
#include "checker/project/build/flags.h"
#include "checker/project/roles/opt_in.h"
#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/implementation.h"
#include "checker/project/toolchain/stand_ins.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/project/tree/files.h"
#include "checker/source/graph.h"

Str units_operand(Str name, bool bracketed) {
  if (strpbrk(name, "\r\n") || g_str_has_suffix(name, "\\"))
    return NULL;
  if (!bracketed && !strchr(name, '"'))
    return str_f("\"%s\"", name);
  return strchr(name, '>') ? NULL : str_f("<%s>", name);
}

/* A header is included by its name if that finds it in every build, since #include_next depends on
   that. Else it is included by its path. */
static void set_operand(const Project *project, Unit *unit, const List *search_paths) {
  unit->spelling = project_spell(project, unit->path);
  bool is_found = true;
  EACH (const List *, search_path, search_paths)
    is_found &= graph_find(unit->spelling, search_path) == unit->path;
  if (is_found)
    unit->operand = units_operand(unit->spelling, true);
  if (!unit->operand)
    unit->operand = units_operand(map_get(project->files, unit->path), false);
}

static bool may_use_toolkit(const void *data G_GNUC_UNUSED, const Text *from,
                            const Directive *include, Str to G_GNUC_UNUSED) {
  return !signs_of_include(from->path, include->name) && !vendor_is_standard_header(include->name);
}

/* The toolkits that the unit uses, also through an outside library. `by_flags` remembers those of
 * each file. */
static unsigned toolkits_of(const Project *project, const Unit *unit, Map *by_flags) {
  const List *search_path = unit->search_path;
  List *paths = list_concat(list_of(unit->path, NULL), unit->own_files),
       *names =
           flags_values(list_concat(unit->flags, project->settings->flags), "-include -imacros");
  unsigned signs = signs_of_include(unit->path, unit->spelling);
  EACH (Str, operand, unit->after)
    list_add(names, str_n(operand + 1, strlen(operand) - 2));
  EACH (Str, name, names) {
    signs |= signs_of_header(name);
    list_add_all(paths, list_of(graph_find(name, search_path), NULL));
  }
  Map *known = map_map(by_flags, unit->flags);
  EACH (Str, path, graph_reach(paths, search_path, may_use_toolkit, NULL)) {
    if (!map_has(known, path))
      map_set(known, path,
              GUINT_TO_POINTER(toolchain_toolkits_in(project->toolchain, unit->flags, path)));
    signs |= GPOINTER_TO_UINT(map_get(known, path));
  }
  return (signs | signs_in_any(unit->own_files)) &
         (SIGN_CUDA_TOOLKIT | SIGN_HIP_TOOLKIT | SIGN_HIP | SIGN_SYCL);
}

static Str after_operand(const Project *project, Str header, const List *search_path) {
  if (strchr("<\"", *header))
    return header;
  Str beside = path_absolute(header, project->settings->home);
  bool by_path = !graph_find(header, search_path) && path_is_file(beside);
  return by_path ? str_f("\"%s\"", beside) : str_f("<%s>", header);
}

static void apply_settings(const Project *project, Unit *unit, const List *search_path) {
  unit->after = list_new();
  if (unit_matches(project, unit, project->settings->internal))
    unit->stated_role = STATED_PART;
  EACH (const HeaderSettings *, settings, project->settings->headers) {
    if (!unit_matches(project, unit, settings->globs))
      continue;
    unit->required = variant_union(unit->required, variant_from_spellings(settings->required));
    unit->never_with = list_concat(unit->never_with, settings->never_with);
    EACH (Str, header, settings->after) {
      Str operand = after_operand(project, header, search_path);
      if (graph_find(str_n(operand + 1, strlen(operand) - 2), search_path) != unit->path)
        list_add_once(unit->after, operand);
    }
    if (settings->language)
      unit->language = settings->language;
    if (settings->role)
      unit->stated_role = settings->role;
  }
}

static void add_foreign(Project *project, const List *folders) {
  EACH (Str, folder, folders)
    if (path_real(folder))
      list_add_once(project->foreign_folders, path_real(folder));
}

static bool holds_a_toolkit(Str folder) {
  return path_is_file(path_join(folder, "sycl/backend_types.hpp")) ||
         path_is_file(path_join(folder, "cuda_runtime.h")) ||
         path_is_file(path_join(folder, "hip/hip_runtime.h"));
}

static void find_foreign(Project *project, const List *search_path) {
  List *flags = list_copy(project->settings->flags);
  Map *seen = map_new();
  EACH (const Unit *, unit, project->units)
    if (map_add(seen, unit->flags))
      list_add_all(flags, unit->flags);
  add_foreign(project, flags_values(flags, "-isystem -idirafter"));
  List *mine = list_concat(flags_values(flags, "-I -iquote"), project->roots);
  EACH (Str, folder, list_concat(search_path, mine))
    if (!list_has(mine, folder) || holds_a_toolkit(folder) ||
        str_in(folder, "/usr/include /usr/local/include"))
      add_foreign(project, list_of(folder, NULL));
  add_foreign(project, project->toolchain->sycl);
  g_hash_table_remove_all(project->ownership);
}

void units_prepare(Project *project) {
  const List *search_path = toolchain_search_path(project->toolchain, NULL);
  find_foreign(project, search_path);
  EACH (Str, path, map_keys(project->files))
    macros_add_file(project->macros, path);
  List *search_paths = list_new();
  Map *toolkits = map_new();
  EACH (Unit *, unit, project->units) {
    unit->search_path = toolchain_search_path(project->toolchain, unit->flags);
    if (unit->kind == UNIT_HEADER)
      list_add_once(search_paths, unit->search_path);
  }
  EACH (Unit *, unit, project->units) {
    if (unit->kind == UNIT_HEADER)
      set_operand(project, unit, search_paths);
    apply_settings(project, unit, search_path);
    unit->own_files = project_reach(project, unit->path, unit->search_path);
    EACH (Str, path, unit->own_files)
      macros_add_file(project->macros, path);
    unit->toolkits = toolkits_of(project, unit, toolkits);
    builds_give_gcc_version(unit);
  }

  opt_in_find(project);
  EACH (Str, path, implementation_foreign_files(project))
    if (project_unit(project, path))
      project_unit(project, path)->is_for_another_sycl = true;
}

static bool add_vendor(Project *project, Str set, Str header, const List *search_path) {
  Str path = graph_find(header, search_path), operand = units_operand(header, true);
  if (!path && (path_is_file(header) || path_below(header, BUILT_IN_FOLDER))) {
    path = path_real(header);
    operand = units_operand(path, false);
  }
  if (!path || !operand)
    return false;
  if (!project_unit(project, path)) {
    Unit *unit = files_add_unit(project, UNIT_VENDOR, path);
    unit->set = set;
    unit->search_path = search_path;
    unit->spelling = path_relative(header, BUILT_IN_FOLDER);
    unit->operand = operand;
    unit->toolkits = toolkits_of(project, unit, map_new());
  }
  return true;
}

bool units_add_vendors(Project *project, GError **error) {
  const List *search_path = toolchain_search_path(project->toolchain, NULL);
  EACH (Str, name, project->settings->with) {
    const VendorSet *set = vendor_set_find(name);
    Str stand_in = stand_in_provide(project, name);
    const List *headers = list_of(stand_in ? stand_in : name, NULL);
    if (set)
      headers = list_split(set->headers, " ");
    EACH (Str, header, headers) {
      if (add_vendor(project, name, header, search_path) || header_index)
        continue;
      if (set)
        return fail(error, "--with %s: <%s> was not found; %s", name, header, set->advice);
      return fail(error,
                  "--with %s: no such set (std, cuda, hip, opencl, level-zero, windows, x11) and "
                  "no such header; add -- -isystem FOLDER to point to it",
                  name);
    }
  }
  return true;
}

static bool uses_set(Text *text, const VendorSet *set) {
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_INCLUDE && str_in(directive->name, set->headers))
      return true;
  EACH (Str, word, list_split(set->names, " "))
    if (text_mentions(text, word))
      return true;
  return false;
}

List *units_suggest_sets(const Project *project) {
  List *names = list_new();
  for (const VendorSet *set = vendor_sets; set->name; set++) {
    bool used = false, is_checked = false;
    Str first = list_first(list_split(set->headers, " "));
    EACH (const Unit *, unit, project->units) {
      used = used || (unit->kind == UNIT_HEADER && uses_set(text_get(unit->path), set));
      is_checked |= unit->spelling == first;
    }
    if (used && *set->names && !is_checked && !list_has(project->settings->with, str(set->name)))
      list_add(names, str(set->name));
  }
  return names;
}

List *units_installed_sets(const Project *project) {
  const List *search_path = toolchain_search_path(project->toolchain, NULL);
  List *names = list_new();
  for (const VendorSet *set = vendor_sets; set->name; set++)
    if (graph_find(list_first(list_split(set->headers, " ")), search_path))
      list_add(names, str(set->name));
  return names;
}
