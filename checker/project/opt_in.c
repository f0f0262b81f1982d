#include "checker/project/opt_in.h"

#include "checker/project/toolchain.h"
#include "checker/source/conventions.h"
#include "checker/source/reading.h"
#include "checker/source/shapes.h"

/* A macro that the project sets itself is a key to a private header, and no user's to give. */
static Str demanded_macro(const Project *project, const Text *text, const Directive *error) {
  const List *names = shape_demanded_macros(text, error);
  Str chosen = NULL;
  EACH (Str, name, names) {
    if (macros_definition(project->macros, name) ||
        (macro_belongs_to_platform(name) && !macro_selects_library_features(name)))
      return NULL;
    chosen = !chosen || (macro_is_named_internal(chosen) && !macro_is_named_internal(name))
                 ? name
                 : chosen;
  }
  return chosen && !macro_is_named_internal(chosen) ? chosen : NULL;
}

static bool may_demand(const Project *project, Str path) {
  EACH (const Directive *, directive, text_get(path)->directives)
    if (directive->kind == DIRECTIVE_ERROR && demanded_macro(project, text_get(path), directive))
      return true;
  return false;
}

static void require_demanded(const Project *project, Unit *unit, const Facts *trace) {
  EACH (const Reading *, reading, readings_of(trace))
    EACH (const Directive *, directive,
          project_ships(project, reading->text->path) ? reading->directives : NULL) {
      Str macro = directive->kind == DIRECTIVE_ERROR
                      ? demanded_macro(project, reading->text, directive)
                      : NULL;
      if (macro && !unit->opt_in)
        unit->required = defines_union(unit->required, list_of(unit->opt_in = macro, NULL));
    }
}

void opt_in_find(Project *project) {
  Toolchain *toolchain = project->toolchain;
  Map *demanding = map_new();
  EACH (Str, path, map_keys(project->macros->files))
    if (may_demand(project, path))
      map_add(demanding, path);
  List *units = list_new(), *jobs = list_new();
  EACH (Unit *, unit, g_hash_table_size(demanding) ? project->units : NULL) {
    bool reaches_one = false;
    EACH (Str, path, unit->own_files)
      reaches_one |= map_has(demanding, path);
    if (!reaches_one || !unit->operand || unit->stated_role || unit->part_reason ||
        list_length(unit->required) || unit->after->len)
      continue;
    Language language = toolchain_plain_language(toolchain);
    Job job = {language, toolchain_flags(toolchain, language, list_of(unit, NULL), NULL),
               .includes = list_of(unit->operand, NULL), .wants = WANT_TRACE};
    list_add(units, unit);
    list_add(jobs, COPY(job));
  }
  EACH (const Facts *, trace, toolchain->parser.run(toolchain->parser.data, jobs))
    require_demanded(project, units->pdata[trace_index], trace);
}
