#include "checker/project/setup.h"

#include "checker/project/compdb.h"
#include "checker/project/files.h"
#include "checker/project/language.h"
#include "checker/project/units.h"

static bool apply_database(Project *project, GError **error) {
  Str where = project->settings->compile_commands;
  List *commands = compdb_read(where, error);
  if (!commands)
    return false;
  compdb_apply(project, commands);
  return project->units->len || project->unreadable->len ||
         fail(error, "nothing to check: none of the sources is in %s",
              path_relative(where, path_cwd()));
}

/* Flags need not suit a language that no file is in. */
static bool check_flags(const Project *project, GError **error) {
  EACH (const Unit *, unit, project->settings->flags->len ? project->units : NULL) {
    Language choices[LANGUAGE_COUNT];
    language_choices(project, unit, choices);
    if (toolchain_has(project->toolchain, *choices, NULL) &&
        !toolchain_check_flags(project->toolchain, *choices, error))
      return false;
  }
  return true;
}

const Project *setup_project(const Settings *settings, Probe *probe, void *probe_data,
                             GError **error) {
  Project *project = files_find(settings, error);
  if (!project || (settings->compile_commands && !apply_database(project, error)))
    return NULL;
  project->toolchain = toolchain_new(project, probe, probe_data);
  if (!toolchain_check_flags(project->toolchain, toolchain_plain_language(project->toolchain),
                             error))
    return NULL;
  units_prepare(project);
  project->dialect = language_dialect(project);
  return check_flags(project, error) && units_add_vendors(project, error) ? project : NULL;
}
