#include "checker/project/setup.h"

#include "checker/base/path.h"
#include "checker/project/build/builds.h"
#include "checker/project/build/flags.h"
#include "checker/project/roles/language.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/cross_targets.h"
#include "checker/project/toolchain/judges.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/tree/files.h"
#include "checker/project/tree/install.h"
#include "checker/project/tree/units.h"

static bool set_up_toolchain(Project *project, Parser parser, GError **error) {
  Str where = project->settings->compile_commands;
  List *commands = where ? compdb_read(where, error) : list_new(), *builds = list_new();
  if (!commands)
    return false;
  Map *seen = map_new();
  EACH (const Command *, command, commands)
    if (map_add(seen, command->flags))
      list_add(builds, command->flags);
  if (where)
    builds_give_to_sources(project, commands);
  project->toolchain = toolchain_new(project, builds, parser);
  if (!toolchain_check_flags(project->toolchain, toolchain_plain_language(project->toolchain),
                             error))
    return false;
  builds_give_to_headers(project, commands);
  return true;
}

static void declare_architectures(Project *project) {
  List *stated = list_new();
  Map *seen = map_new();
  EACH (const Unit *, unit, project->units)
    if (map_add(seen, unit->flags))
      EACH (Str, name,
            list_concat(toolchain_architectures(project->toolchain, LANGUAGE_CUDA, unit->flags),
                        toolchain_architectures(project->toolchain, LANGUAGE_HIP, unit->flags)))
        list_add_once(stated, name);
  if (stated->len)
    list_add(project->features, architectures_feature(stated, project->macros, (Version){0}));
}

static bool declare_platforms(Project *project, GError **error) {
  const Settings *settings = project->settings;
  if (settings->standards->len)
    list_add(project->features, standards_feature(project));
  if (settings->cross_targets->len)
    list_add(project->features, cross_targets_feature(settings));
  EACH (const CrossTarget *, target, settings->cross_targets) {
    Str obstacle = cross_target_obstacle(
        target, cross_target_is_for(target, LANGUAGE_C) ? LANGUAGE_C : LANGUAGE_CXX);
    if (obstacle)
      return fail(error, "--target %s: %s", target->name, obstacle);
    EACH (Str, folder,
          flags_values(cross_target_apply(target, LANGUAGE_CXX, NULL), "-isystem -idirafter"))
      list_add_all(project->foreign_folders, list_of(path_real(folder), NULL));
  }
  return true;
}

/* Flags need not suit a language that no file is in. */
static bool check_flags(const Project *project, GError **error) {
  if (!project->settings->flags->len)
    return true;
  EACH (const Unit *, unit, project->units) {
    Language choices[LANGUAGE_COUNT];
    language_choices(project, unit, choices);
    if (toolchain_has(project->toolchain, *choices, NULL) &&
        !toolchain_check_flags(project->toolchain, *choices, error))
      return false;
  }
  return true;
}

const Project *setup_project(const Settings *settings, Parser parser, GError **error) {
  Project *project = files_find(settings, error);
  if (!project || !set_up_toolchain(project, parser, error))
    return NULL;
  units_prepare(project);
  standards_find_tested(project);
  declare_architectures(project);
  project->language_users = language_find_users(project);
  if (!declare_platforms(project, error) || !judges_find(project, error) ||
      !install_read(project, error) || !check_flags(project, error) ||
      !units_add_vendors(project, error))
    return NULL;
  return project;
}
