#include "checker/project/toolchain/standards.h"

#include "checker/project/roles/values.h"

#define VERSION_MACROS "__cplusplus __STDC_VERSION__"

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
  const char *rest = g_str_has_prefix(name, "gnu") ? name + strlen("gnu")
                     : *name == 'c'                ? name + 1
                                                   : "";
  for (size_t i = 0; i < G_N_ELEMENTS(standards); i++)
    if (str_in(rest, standards[i].names))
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
  return below ? below : above ? above : usual;
}

Str standard_newest(Language language) {
  return str(language == LANGUAGE_C ? "gnu23" : language < LANGUAGE_CUDA ? "gnu++23" : "gnu++20");
}

/* The tests of the checked headers: those of a library that they include say nothing of them. */
static MacroIndex *index_checked(const Project *project) {
  MacroIndex *macros = macros_new();
  EACH (Str, path, map_keys(project->files))
    if (!project_unit(project, path) || project_unit(project, path)->kind == UNIT_HEADER)
      macros_add_file(macros, path);
  return macros;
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

/* The standards on both sides of each test. */
static void add_told_apart(const MacroIndex *macros, Str macro, List *names) {
  const List *values = values_compared(macros, macro, false).values;
  for (size_t i = 1; i < G_N_ELEMENTS(standards); i++) {
    bool is_of_macro = (*standards[i].names == '+') == str_in(macro, "__cplusplus");
    for (size_t side = i - 1;
         side <= i && is_of_macro &&
         opens_branch_between(values, standards[i - 1].number, standards[i].number);
         side++)
      list_add_once(
          names, str_f("gnu%.*s", (int)strcspn(standards[side].names, " "), standards[side].names));
  }
}

static Feature *feature_of(const char *name, const List *values, bool declared) {
  Feature feature = {str(name), list_new(), list_new(), list_new(), .declared = declared};
  EACH (Str, value, values)
    list_add_once(feature.defines, str_f("%s=%s", name, value));
  return COPY(feature);
}

Feature *standards_feature(const Project *project) {
  if (project->settings->standards->len)
    return feature_of(STANDARD_SWITCH, project->settings->standards, true);
  List *names = list_of(standard_newest(LANGUAGE_C), standard_newest(LANGUAGE_CXX),
                        standard_newest(LANGUAGE_CUDA), NULL),
       *told = list_new();
  const MacroIndex *macros = index_checked(project);
  EACH (Str, macro, list_split(VERSION_MACROS, " "))
    add_told_apart(macros, macro, told);
  Feature *feature = feature_of(STANDARD_SWITCH, list_concat(names, told), false);
  feature->told_apart = told;
  return feature;
}

Feature *standards_optional_parts(const Project *project) {
  static const struct {
    const char *part, *macros;
  } parts[] = {{"exceptions", "__cpp_exceptions __EXCEPTIONS _CPPUNWIND"},
               {"rtti", "__cpp_rtti __GXX_RTTI _CPPRTTI"}};
  List *names = list_new();
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    EACH (Str, macro, list_split(parts[i].macros, " "))
      EACH (const MacroSite *, site, macros_get(project->macros, macro)->tests)
        if (project_checks(project, site->text->path))
          list_add(names, str(parts[i].part));
  return feature_of(WITHOUT_SWITCH, names, false);
}
