#include "checker/project/roles/macro_roles.h"

#include "checker/base/path.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/roles/shapes.h"
#include "checker/project/roles/values.h"
#include "checker/source/graph.h"

bool macro_role_is_build_option(const Project *project, Str name) {
  static Map *options;
  EACH (Str, path, options ? NULL : map_keys(project->macros->files))
    EACH (Str, listed, shape_commented_macros(text_get(path)))
      map_add(map_once(&options), listed);
  const MacroSite *fallback = macros_definition(project->macros, name);
  return map_has(map_once(&options), name) ||
         (fallback && !fallback->text->code_count &&
          str_has_part(str_take(g_strdelimit(g_strdup(path_name(fallback->text->path)), "-.", '_')),
                       "config conf"));
}

bool macro_role_sets_a_size(const Project *project, Str name) {
  const MacroSite *fallback = macros_definition(project->macros, name);
  bool is_number = false;
  EACH (Str, derived, fallback ? macros_get(project->macros, name)->derived : NULL)
    EACH (const MacroSite *, site, macros_get(project->macros, derived)->changes)
      is_number |= derived != name && directive_mentions(site->directive, name);
  for (const Token *token = fallback ? text_code(fallback->text) : NULL; token && token->kind;
       token++)
    is_number |= token->text == name;
  return is_number || str_has_part(name, "LARGE LARGEFILE WIDE WCHAR PRECISION");
}
