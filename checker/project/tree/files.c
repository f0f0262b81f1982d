#include "checker/project/tree/files.h"

#include "checker/project/tree/roots.h"
#include "checker/source/text.h"

#include <errno.h>

typedef struct {
  Project *project;
  Map *visited; /* real folders */
  List *links;  /* followed last, so that a file is known by its own name where it has one */

} Walk;

bool files_is_header(const char *path) {
  return str_in(path_extension(path), "h hh hpp hxx h++ cuh");
}

static bool is_fragment(const char *path) {
  return str_in(path_extension(path), "inc def ipp inl tcc tpp");
}

bool files_is_source(const char *path) {
  return str_in(path_extension(path), "c cc cpp cxx c++ cu hip");
}

bool files_is_code(const char *path) {
  return files_is_header(path) || is_fragment(path) || files_is_source(path);
}

static bool is_guarded_without_extension(Str path, Str real) {
  return !*path_extension(path) && path_is_file(real) && text_is_guarded(text_get(real));
}

static void skip(Walk *walk, Str path, const char *reason) {
  list_add(walk->project->skipped, remark_new(path, str(reason)));
}

static void add_file(Walk *walk, Str path, Str real, bool named) {
  if (project_checks(walk->project, real))
    return;
  if (!files_is_code(path) && !(named && !*path_extension(path)) &&
      !is_guarded_without_extension(path, real))
    return;
  if (project_excludes(walk->project, path))
    skip(walk, path, "excluded");
  else
    map_set(walk->project->files, real, path);
}

static void walk_path(Walk *walk, Str path, bool named);

static void walk_folder(Walk *walk, Str folder) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  if (!listing) {
    Str reason = str_f("cannot be read: %s", g_strerror(errno));
    list_add(walk->project->unreadable, remark_new(folder, reason));
    return;
  }
  List *paths = list_new();
  for (const char *name; (name = g_dir_read_name(listing));)
    if (*name != '.')
      list_add(paths, path_join(folder, name));
  EACH (Str, path, list_sort_text(paths))
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
      list_add(walk->links, path);
    else
      walk_path(walk, path, false);
}

static bool holds_a_checked_path(const Walk *walk, Str folder) {
  EACH (Str, checked, walk->project->checked_paths)
    if (checked != folder && path_below(checked, folder))
      return true;
  return false;
}

static void walk_path(Walk *walk, Str path, bool named) {
  Str real = path_real(path);
  if (!real) {
    if (files_is_header(path) && !project_excludes(walk->project, path))
      list_add(walk->project->unreadable,
               remark_new(path, str_f("cannot be read: %s", g_strerror(errno))));
  } else if (!path_is_folder(real)) {
    add_file(walk, path, real, named);
  } else if (!named && path_is_file(path_join(real, "CMakeCache.txt"))) {
    skip(walk, path, "a CMake build tree");
  } else if (!named && real != path && holds_a_checked_path(walk, real)) {
    skip(walk, path, "a link to a folder above the checked path");
  } else if (project_excludes(walk->project, path)) {
    skip(walk, path, "excluded");
  } else if (map_add(walk->visited, real)) {
    walk_folder(walk, path);
  }
}

Unit *files_add_unit(Project *project, UnitKind kind, Str path) {
  Unit *unit = NEW(Unit);
  *unit = (Unit){
      .index = project->units->len, .kind = kind, .path = path, .required = &default_variant};
  list_add(project->units, unit);
  map_set(project->unit_by_path, path, unit);
  return unit;
}

static void add_units(Project *project) {
  Map *by_content =
      keep(g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
  EACH (Str, real, map_keys(project->files)) {
    Str path = map_get(project->files, real);
    const Text *text = text_get(real);
    if (is_fragment(path) && !list_has(project->checked_paths, real))
      continue;
    if (text->problem) {
      list_add(project->unreadable, remark_new(real, text->problem));
      continue;
    }
    Unit *unit = files_add_unit(project, files_is_source(path) ? UNIT_SOURCE : UNIT_HEADER, real);
    if (unit->kind != UNIT_HEADER || (!text->code_count && !text->guard))
      continue;
    if (map_has(by_content, text->bytes))
      map_set(project->original, real, map_get(by_content, text->bytes));
    else
      map_set(by_content, text->bytes, real);
  }
}

static Project *project_new(const Settings *settings) {
  Project *project = NEW(Project);
  *project = (Project){
      .settings = settings,
      .checked_paths = list_new(),

      .units = list_new(),
      .unit_by_path = map_new(),
      .files = map_new(),
      .original = map_new(),
      .own_folders = list_of(settings->home, NULL),
      .foreign_folders = list_new(),
      .skipped = list_new(),
      .unreadable = list_new(),
      .macros = macros_new(),
      .features = list_copy(settings->features),
      .build_defines = map_new(),
      .lost_flags = list_copy(settings->lost_flags),
      .flag_files = list_copy(settings->flag_files),
      .ownership = map_new(),
  };
  return project;
}

static bool has_files_below(const Walk *walk, Str path) {
  Str real = path_real(path);
  EACH (const Unit *, unit, walk->project->units)
    if (path_below(unit->path, real) || path_below(map_get(walk->project->files, unit->path), path))
      return true;
  EACH (const Remark *, remark, walk->project->unreadable)
    if (path_below(remark->file, real) || path_below(remark->file, path))
      return true;
  return false;
}

/* A path that is all excluded is passed over, if another has something to check. */
static bool check_not_empty(const Walk *walk, const List *paths, GError **error) {
  const Project *project = walk->project;
  EACH (Str, path, paths) {
    bool excluded = false;
    EACH (const Remark *, remark, project->skipped)
      excluded |= path_below(remark->file, path) && remark->reason == str("excluded");
    if (has_files_below(walk, path) || (excluded && project->units->len))
      continue;
    const char *lack =
        path_is_folder(path) ? "no headers or sources to check" : "not a header or a source";
    return fail(error, "%s: %s", path_relative(path, path_cwd()),
                excluded ? "every header and source in it is excluded" : lack);
  }
  return true;
}

Project *files_find(const Settings *settings, GError **error) {
  Project *project = project_new(settings);
  Walk walk = {.project = project, .visited = map_new(), .links = list_new()};
  EACH (Str, path, settings->paths) {
    Str real = path_real(path);
    if (!real) {
      const char *cause = g_strerror(errno);
      fail(error, "%s: %s", path_relative(path, path_cwd()), cause);
      return NULL;
    }
    list_add_once(project->checked_paths, real);
  }
  EACH (Str, path, settings->paths)
    walk_path(&walk, path, true);
  EACH (Str, link, walk.links)
    walk_path(&walk, link, false);
  roots_find(project);
  EACH (Str, path, settings->paths) {
    Str repository = path_find_above(path_real(path), ".git");
    if (repository)
      list_add_once(project->own_folders, repository);
  }
  EACH (Str, root, project->roots)
    list_add_once(project->own_folders, path_real(root));
  add_units(project);
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_SOURCE)
      list_add_once(project->own_folders, path_folder(path_folder(unit->path)));
  return check_not_empty(&walk, settings->paths, error) ? project : NULL;
}
