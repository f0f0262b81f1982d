#include "checker/project/decisions.h"

#include "checker/project/roles/features.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/roles/parts.h"
#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/implementation.h"
#include "checker/project/toolchain/stand_ins.h"
#include "checker/project/tree/files.h"
#include "checker/project/tree/roots.h"
#include "checker/source/graph.h"

static const List *search_path_of(const Project *project, Str path) {
  const Unit *unit = project_unit(project, path);
  return unit ? unit->search_path : toolchain_search_path(project->toolchain, NULL);
}

static MacroIndex *index_files(const Project *project) {
  MacroIndex *macros = macros_new();
  EACH (Str, path, map_keys(project->files))
    EACH (Str, reached, project_reach(project, path, search_path_of(project, path)))
      macros_add_file(macros, reached);
  return macros;
}

static void append_directive(GString *out, const Directive *directive) {
  g_string_append_printf(out, " #%s", directive->keyword);
  for (guint i = 0; i < directive->count; i++)
    g_string_append_printf(out, " %s", directive->tokens[i].text);
}

/* The tests on the way to the directive, with the definitions of the macros that they test. */
static void append_conditions(GString *out, const Project *project, const Text *text,
                              const Directive *directive) {
  for (const Directive *test = directive_condition(text, directive); test;
       test = directive_next_condition(text, test)) {
    append_directive(out, test);
    EACH (const Token *, token, directive_tested(test))
      EACH (const MacroSite *, site, macros_get(project->macros, token->text)->changes)
        append_directive(out, site->directive);
  }
}

/* One plain includer tells the same as another in its language, unless it brings flags. */
static Str describe_inclusion(const Project *project, Text *text, const Directive *include) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_string_printf(out, "%d %u %d", files_is_source(text->path),
                  signs_in(text->path) & ~SIGN_C_STYLE,
                  macros_scope_holds(project->macros, text, include));
  if (project->settings->compile_commands || directive_condition(text, include))
    g_string_append(out, text->path);
  append_conditions(out, project, text, include);
  return str_digest(out->str, out->len, 32);
}

static Map *describe_files(const Project *project) {
  Map *ways = map_new(), *by_file = map_new();
  EACH (Str, path, map_keys(project->macros->files))
    EACH (const Directive *, include, text_get(path)->directives) {
      Str target = graph_target(text_get(path), include, search_path_of(project, path));
      if (project_ships(project, target))
        map_add(map_map(ways, target), describe_inclusion(project, text_get(path), include));
    }
  const Map *shapes = parts_by_shape(project, inclusions_find(project));
  EACH (Str, path, map_keys(ways))
    map_set(by_file, path,
            str_f("%d %s", map_has(shapes, project_unit(project, path)),
                  list_join(map_keys(map_get(ways, path)), " ")));
  return by_file;
}

Decisions decisions_make(const Project *project, Map *files, const MacroIndex *outside) {
  Project view = *project;
  view.files = files;
  view.macros = index_files(&view);
  roots_find(&view);
  Decisions decisions = {.for_all = str_f("%s;%s;%s;%s", list_join(view.roots, " "),
                                          list_join(view.late_roots, " "), stand_ins_prelude(&view),
                                          list_join(implementation_backends(map_keys(files)), " ")),
                         .by_feature = map_new(),
                         .defined = map_new(),
                         .by_file = describe_files(&view)};
  EACH (const Feature *, feature, features_find(&view, outside, list_new()))
    EACH (Str, macro, list_concat(list_of(feature->name, NULL), feature->macros))
      map_set(decisions.by_feature, macro,
              list_join(variant_spellings(variant_get(feature->choices)), " "));
  EACH (Str, macro, map_keys(view.macros->by_name))
    if (macros_definition(view.macros, macro))
      map_add(decisions.defined, macro);
  return decisions;
}
