#include "checker/project/toolchain/standards.h"

#include "checker/project/roles/values.h"

#define VERSION_MACROS "__cplusplus __STDC_VERSION__"
#define EXCEPTION_MACROS "__cpp_exceptions __EXCEPTIONS _CPPUNWIND"
#define RTTI_MACROS "__cpp_rtti __GXX_RTTI _CPPRTTI"

/* Oldest first. The first name is the one to use, after `c` or `gnu`. */
static const struct {
  const char *names;
  long number;
} standards[] = {
    {"89 90", 198900},     {"99", 199901},        {"11", 201112},        {"17 18", 201710},
    {"23 2x", 202311},     {"++98 ++03", 199711}, {"++11 ++0x", 201103}, {"++14 ++1y", 201402},
    {"++17 ++1z", 201703}, {"++20 ++2a", 202002}, {"++23 ++2b", 202302}, {"++26 ++2c", 202400},
};

long standard_number(const char *name) {
  if (!str_starts_with_any(name, "c gnu"))
    return 0;
  for (size_t i = 0; i < G_N_ELEMENTS(standards); i++)
    if (str_in(name + strlen(*name == 'c' ? "c" : "gnu"), standards[i].names))
      return standards[i].number;
  return 0;
}

bool standard_is_for(const char *name, Language language) {
  return (strchr(name, '+') != NULL) == (language != LANGUAGE_C);
}

Str standard_default(const List *stated, Language language, Str usual) {
  Str below = NULL, above = NULL;
  EACH (Str, name, stated) {
    Str *side = standard_number(name) <= standard_number(usual) ? &below : &above;
    if (standard_is_for(name, language) &&
        (!*side || labs(standard_number(name) - standard_number(usual)) <
                       labs(standard_number(*side) - standard_number(usual))))
      *side = name;
  }
  if (below)
    return below;
  return above ? above : usual;
}

Str standard_newest(Language language) {
  if (language == LANGUAGE_C)
    return str("gnu23");
  return str(language < LANGUAGE_CUDA ? "gnu++23" : "gnu++20");
}

/* A comparison gives the numbers on both of its sides. The greater one is where a branch opens. */
static bool opens_branch_between(const List *values, long older, long newer) {
  EACH (Str, value, values) {
    long number = strtol(value, NULL, 0);
    if (number > older && number <= newer && list_has(values, str_f("%ld", number - 1)))
      return true;
  }
  return false;
}

/* Adds choices for the standards on both sides of each test of the macro. */
static void add_told_apart(const MacroIndex *macros, Str macro, List *choices) {
  const List *values = values_compared(macros, macro, false).values;
  for (size_t i = 1; i < G_N_ELEMENTS(standards); i++) {
    bool is_of_macro = (*standards[i].names == '+') == str_in(macro, "__cplusplus");
    if (!is_of_macro || !opens_branch_between(values, standards[i - 1].number, standards[i].number))
      continue;
    for (size_t side = i - 1; side <= i; side++)
      list_add_once(choices,
                    choice_of_platform(
                        CHOICE_STANDARD,
                        str_f("gnu%s", (Str)list_first(list_split(standards[side].names, " ")))));
  }
}

/* The choices that the checked files among these test for. The tests of a library that they
   include say nothing of them. */
static List *read_tests(const Project *project, const List *paths) {
  MacroIndex *macros = macros_new();
  EACH (Str, path, paths)
    if (project_checks(project, path))
      macros_add_file(macros, path);
  List *choices = list_new();
  EACH (Str, macro, list_split(VERSION_MACROS, " "))
    add_told_apart(macros, macro, choices);
  EACH (Str, macro, list_split(EXCEPTION_MACROS, " "))
    if (list_length(macros_get(macros, macro)->tests))
      list_add_once(choices, choice_of_platform(CHOICE_WITHOUT, str("exceptions")));
  EACH (Str, macro, list_split(RTTI_MACROS, " "))
    if (list_length(macros_get(macros, macro)->tests))
      list_add_once(choices, choice_of_platform(CHOICE_WITHOUT, str("rtti")));
  return choices;
}

/* The files that test one of those macros, or one that is defined from them. */
static Map *find_testers(const Project *project) {
  Map *testers = map_new();
  EACH (Str, macro, list_split(VERSION_MACROS " " EXCEPTION_MACROS " " RTTI_MACROS, " "))
    EACH (Str, derived, macros_derived(project->macros, macro))
      EACH (const MacroSite *, site, macros_get(project->macros, derived)->tests)
        map_add(testers, site->text->path);
  return testers;
}

void standards_find_tested(Project *project) {
  const Map *testers = find_testers(project);
  Map *by_tester = map_new();
  EACH (Unit *, unit, project->units) {
    if (unit->kind != UNIT_HEADER)
      continue;
    Map *known = map_map(by_tester, unit->search_path);
    EACH (Str, path, unit->own_files) {
      if (!map_has(testers, path))
        continue;
      if (!map_has(known, path))
        map_set(known, path, read_tests(project, project_reach(project, path, unit->search_path)));
      unit->tested_platforms =
          variant_get(list_concat(unit->tested_platforms, map_get(known, path)))->choices;
    }
  }
}

/* The values of that kind that some header tests for. */
static List *tested_values(const Project *project, ChoiceKind kind) {
  List *values = list_new();
  EACH (const Unit *, unit, project->units)
    EACH (const Choice *, choice, unit->tested_platforms)
      if (choice->kind == kind)
        list_add_once(values, choice->value);
  return list_sort_text(values);
}

Feature *standards_feature(const Project *project) {
  if (project->settings->standards->len)
    return feature_of_platform(CHOICE_STANDARD, project->settings->standards, true);
  List *newest = list_of(standard_newest(LANGUAGE_C), standard_newest(LANGUAGE_CXX),
                         standard_newest(LANGUAGE_CUDA), NULL);
  return feature_of_platform(CHOICE_STANDARD,
                             list_concat(newest, tested_values(project, CHOICE_STANDARD)), false);
}

Feature *standards_optional_parts(const Project *project) {
  return feature_of_platform(CHOICE_WITHOUT, tested_values(project, CHOICE_WITHOUT), false);
}
