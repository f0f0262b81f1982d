#include "checker/project/roles/features.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/roles/values.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"

/* Whether the project leaves the macro to its users. `fallback` gets the number that it gives it
   by default. */
static bool is_left_open(const Project *project, const MacroIndex *outside, Str name,
                         Str *fallback) {
  const Macro *macro = macros_get(project->macros, name);
  bool open = !macros_definition(outside, name);
  EACH (const MacroSite *, site, macro->changes) {
    if (site->directive->kind != DIRECTIVE_DEFINE)
      continue;
    Str value = values_is_default(site->text, site->directive)
                    ? values_defined(project->macros, site->directive)
                    : NULL;
    *fallback = *fallback ? *fallback : value;
    open &= value != NULL;
  }
  EACH (const MacroSite *, site, macro->tests)
    open &= site->directive != site->text->wrapper ||
            !(site->text->code_count || site->text->guard) || !macro_is_meant_as_guard(site->text);
  return open;
}

static bool is_set_by_flags(const Project *project, Str name) {
  EACH (Str, define, flags_values(project->settings->flags, "-D -U"))
    if (define_name(define) == name)
      return true;
  return false;
}

/* Adds the macros that the project tests and that stand in the file's code, in the body of a macro
   or in an #include. */
static void add_expanded(const Project *project, Text *text, Map *expanded) {
  for (const Token *token = text_code(text); token->kind; token++)
    if (token->kind == TOKEN_WORD && macros_get(project->macros, token->text)->tests)
      map_add(expanded, token->text);
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_INCLUDE)
      for (guint i = directive->body; i < directive->count; i++)
        map_add(expanded, directive->tokens[i].text);
}

static bool holds_code(const MacroSite *test) {
  EACH (const Directive *, directive, test->text->directives)
    if (directive->earlier == test->directive)
      return directive->code_before > test->directive->code_before;
  return false;
}

/* Whether `#ifndef X` and `#define X 1` open a section with code in it, or nothing else tests X. */
static bool guards_section(const Macro *macro) {
  guint guarding = 0;
  EACH (const MacroSite *, test, macro->tests)
    EACH (const MacroSite *, change, macro->changes)
      if (change->directive->branch == test->directive) {
        if (directive_absent_macro(test->directive) && holds_code(test))
          return true;
        guarding++;
      }
  return macro->tests->len == 1 || guarding >= macro->tests->len;
}

/* Whether the macro's default depends on what the compiler says that it can do. */
static bool is_capability(const Macro *macro) {
  EACH (const MacroSite *, site, macro->changes)
    for (const Directive *test = site->directive->branch; test && test != site->text->wrapper;
         test = directive_next_condition(site->text, test))
      for (guint i = 0; i < test->count; i++)
        if (str_starts_with_any(test->tokens[i].text, "__cpp_ __has_ __cplusplus __STDC_VERSION__"))
          return true;
  return false;
}

static List *choices_for(Str name, const Comparisons *compared, Str fallback) {
  List *values = list_copy(compared->values), *choices = list_new();
  g_ptr_array_remove(values, (void *)fallback);
  if (fallback && (compared->tested_for_truth ||
                   (!values->len && (compared->values->len || str_in(fallback, "0 1")))))
    list_add_once(values, str(str_in(fallback, "0") ? "1" : "0"));
  else if (!fallback && (compared->tested_for_truth || !values->len))
    list_add(choices, choice_define(name));
  if (!fallback && !compared->tested_for_presence)
    g_ptr_array_remove(values, (void *)str("0"));
  EACH (Str, value, values)
    if (!(str_in(value, "1") && list_has(choices, choice_define(name))))
      list_add(choices, choice_define(str_f("%s=%s", name, value)));
  return choices;
}

static Feature *with_values(const Project *project, const MacroIndex *outside,
                            const Feature *declared) {
  Feature *feature = COPY(*declared);
  feature->choices = list_copy(feature->choices);
  if (feature->fixed || feature->choices->len)
    return feature;
  Str fallback = NULL;
  is_left_open(project, outside, feature->name, &fallback);
  Comparisons compared = values_compared(project->macros, feature->name, true);
  feature->choices = choices_for(feature->name, &compared, fallback);
  if (!feature->choices->len)
    list_add(feature->choices, choice_define(feature->name));
  return feature;
}

static void pass_over(List *passed_over, Str name) {
  Unvaried macro = {.name = name,
                    .is_by_convention = macro_belongs_to_platform(name) &&
                                        !convention_matches(CONVENTION_RESERVED_NAME, name)};
  list_add(passed_over, COPY(macro));
}

static void discover(const Project *project, const MacroIndex *outside, List *features,
                     List *passed_over) {
  Map *expanded = map_new(), *expanded_outside = map_new();
  EACH (Str, path, map_keys(project->macros->files))
    add_expanded(project, text_get(path), expanded);
  EACH (Str, path, map_keys(outside->files))
    add_expanded(project, text_get(path), expanded_outside);
  EACH (Str, name, map_keys(project->macros->by_name)) {
    const Macro *macro = macros_get(project->macros, name);
    Str fallback = NULL;
    if (!macro->tests || feature_find(project->settings->features, name) ||
        is_set_by_flags(project, name))
      continue;
    bool is_build_type = macro_is_build_type(name);
    if (!is_build_type && !is_left_open(project, outside, name, &fallback))
      continue;
    if (fallback && !map_has(expanded, name) && guards_section(macro))
      continue;
    Comparisons compared = values_compared(project->macros, name, false);
    bool stands_for_code = (map_has(expanded, name) || map_has(expanded_outside, name)) &&
                           !fallback && !compared.values->len && !compared.tested_for_truth;
    List *choices = choices_for(name, &compared, fallback);
    /* To claim what the compiler lacks is no setting. To do without it is. */
    if (fallback && is_capability(macro))
      choices = list_of(choice_define(str_f("%s=0", name)), NULL);
    if (!is_build_type && (stands_for_code || macro_belongs_to_platform(name)))
      pass_over(passed_over, name);
    else if (choices->len)
      feature_ensure(features, name)->choices = choices;
  }
}

static void discover_platforms(const Project *project, List *features) {
  Feature *architectures = architectures_feature(list_new(), project->macros,
                                                 toolchain_cuda_version(project->toolchain, NULL));
  EACH (const Feature *, guessed,
        list_of(architectures, standards_feature(project), standards_optional_parts(project), NULL))
    if (guessed->choices->len && !feature_find(features, guessed->name))
      list_add(features, guessed);
}

static int compare_features(const void *a, const void *b) {
  return strcmp(((const Feature *)a)->name, ((const Feature *)b)->name);
}

List *features_find(const Project *project, const MacroIndex *outside, List *passed_over) {
  List *features = list_new();
  EACH (const Feature *, declared, project->features)
    list_add(features, with_values(project, outside, declared));
  if (project->settings->discover)
    discover(project, outside, features, passed_over);
  /* The build's own macros are not its users'. */
  EACH (Feature *, feature, features)
    if (!feature->fixed && map_has(project->build_defines, feature->name) &&
        !is_set_by_flags(project, feature->name))
      g_ptr_array_insert(feature->choices, 0, (void *)choice_undefine(feature->name));
  if (project->settings->discover)
    discover_platforms(project, features);
  EACH (const Unit *, unit, project->units)
    EACH (const Choice *, choice, unit->required->choices)
      if (!feature_find(project->settings->features, choice->name))
        list_add_once(feature_ensure(features, choice->name)->choices, choice);
  return list_sort(features, compare_features);
}
