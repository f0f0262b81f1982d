#include "checker/project/platforms.h"

#include "checker/ledger/evidence.h"
#include "checker/source/graph.h"

static bool tests_system(const Directive *test) {
  for (guint i = 0; i < test->count; i++)
    if (str_contains_any(
            test->tokens[i].text,
            "WIN32 WIN64 _WINDOWS _MSC_VER __MINGW __CYGWIN__ __APPLE__ __MACH__ __linux "
            "__unix BSD__ __DragonFly__ _AIX __sun __MVS__ __HAIKU__ __QNX __ANDROID__ "
            "__EMSCRIPTEN__"))
      return true;
  return false;
}

static bool depends_on_system(const Text *text, const Directive *include) {
  for (const Directive *test = directive_condition(text, include); test;
       test = test->earlier ? test->earlier : directive_condition(text, test))
    if (tests_system(test))
      return true;
  return false;
}

static bool is_entered_by_another(const Project *project, const Unit *header) {
  EACH (const Unit *, unit, project->units)
    EACH (const Trial *, trial,
          unit != header && list_has(unit->own_files, header->path) ? unit->trials : NULL)
      if (facts_reach(trial->scene.facts, header->path))
        return true;
  return false;
}

List *platforms_foreign_headers(const Project *project, const Toolchain *toolchain) {
  Map *by_system = map_new(), *otherwise = map_new();
  const List *folders = toolchain_folders(toolchain, NULL);
  EACH (Str, path, map_keys(project->files))
    EACH (const Directive *, directive, text_get(path)->directives)
      if (directive->kind == DIRECTIVE_INCLUDE)
        map_add(depends_on_system(text_get(path), directive) ? by_system : otherwise,
                includes_resolve(text_get(path), directive, folders));
  List *foreign = list_new();
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_HEADER && map_has(by_system, unit->path) &&
        !map_has(otherwise, unit->path) && !is_entered_by_another(project, unit))
      list_add(foreign, unit);
  return foreign;
}
