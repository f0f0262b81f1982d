#include "checker/project/roles/macro_roles.h"

#include "checker/base/path.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/roles/shapes.h"
#include "checker/project/roles/values.h"
#include "checker/source/graph.h"

/* One arm of a conditional whose other arms all ask for compilers or systems. */
static bool is_among_platforms(const MacroSite *site) {
  enum { LEAST_ARMS = 3 };
  const Directive *first = site->directive;
  while (first->earlier)
    first = first->earlier;
  guint platforms = 0, others = 0;
  const Directive *arm = first;
  EACH (const Directive *, next, site->text->directives) {
    arm = next->earlier == arm ? next : arm;
    const Token *token =
        next == arm && arm != site->directive ? list_first(directive_tested(arm)) : NULL;
    if (token)
      *(macro_belongs_to_platform(token->text) ? &platforms : &others) += 1;
  }
  return platforms >= LEAST_ARMS && platforms >= 2 * others;
}

static bool only_drops_includes(const Project *project, const MacroSite *site) {
  const Directive *test = site->directive;
  guint includes = 0;
  EACH (const Directive *, directive,
        directive_absent_macro(test) ? site->text->directives : NULL) {
    if (directive->earlier == test)
      return directive->kind == DIRECTIVE_ENDIF && directive->code_before == test->code_before &&
             includes;
    if (directive->branch == test && (directive->kind != DIRECTIVE_INCLUDE || !directive->name))
      return false;
    includes += directive->branch == test &&
                project_ships(project, graph_target(site->text, directive, project->roots));
  }
  return false;
}

Str macro_role_not_for_users(const Project *project, Str name) {
  const Macro *macro = macros_get(project->macros, name);
  bool drops_includes =
           !str_has_part(name, "NO NOT DISABLE DISABLED WITHOUT OMIT EXCLUDE SKIP LEAN MINIMAL"),
       is_platform = true;
  EACH (const MacroSite *, site, macro->tests) {
    drops_includes &= only_drops_includes(project, site);
    is_platform &= is_among_platforms(site);
  }
  if (macro_is_named_internal(name))
    return str("macros that were not varied, as they are named for the library's own build or its "
               "documentation");
  if (drops_includes && list_length(macro->tests) > 1)
    return str("macros that were not varied, as they only remove the project's includes, for a "
               "single-file build");
  return is_platform
             ? str("macros that were not varied, as they are tested among those of platforms")
             : NULL;
}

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

static bool opens_section(const MacroSite *site) {
  EACH (const Directive *, directive, site->text->directives)
    if (directive->earlier == site->directive)
      return directive->code_before > site->directive->code_before;
  return false;
}

bool macro_role_guards_section(const Project *project, Str name) {
  const Macro *macro = macros_get(project->macros, name);
  guint guarding = 0;
  EACH (const MacroSite *, test, macro->tests)
    EACH (const MacroSite *, change, macro->changes)
      if (change->directive->branch == test->directive) {
        if (directive_absent_macro(test->directive) && opens_section(test))
          return true;
        guarding++;
      }
  return macro->tests->len == 1 || guarding >= macro->tests->len;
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

bool macro_role_is_capability(const Project *project, Str name) {
  EACH (const MacroSite *, site, macros_get(project->macros, name)->changes)
    for (const Directive *test = site->directive->branch; test && test != site->text->wrapper;
         test = directive_next_condition(site->text, test))
      for (guint i = 0; i < test->count; i++)
        if (str_starts_with_any(test->tokens[i].text, "__cpp_ __has_ __cplusplus __STDC_VERSION__"))
          return true;
  return false;
}

bool macro_role_has_foreign_prefix(const Project *project, Str name) {
  Str prefix = str_n(name, strcspn(name, "_") + 1);
  EACH (Str, other, map_keys(project->macros->by_name))
    if (g_str_has_prefix(other, prefix) && macros_definition(project->macros, other))
      return false;
  return true;
}
