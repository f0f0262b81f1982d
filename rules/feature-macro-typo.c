#include "checker/project/build/flags.h"
#include "checker/project/roles/conventions.h"
#include "rules/rule.h"

/* What a compiler defines, and so no file does. */
#define WELL_KNOWN                                                                                 \
  "__cplusplus __CUDACC__ __CUDA_ARCH__ __HIPCC__ __HIP_DEVICE_COMPILE__ __SYCL_DEVICE_ONLY__ "    \
  "__STDC_VERSION__ " COMPILERS
#define COMPILERS "__GNUC__ __clang__ _MSC_VER"

enum { SHORTEST_WORD = 4 };

typedef struct {
  const Evidence *evidence;
  Map *tests; /* macro to sites, in the checked headers */
  Map *own;   /* defined by the project, its flags or its configuration */
} Survey;

static bool is_checked_test(const Project *project, const MacroSite *site) {
  Str path = site->text->path;
  const Unit *unit = project_unit(project, path);
  return project_checks(project, path) && project_original(project, path) == path &&
         !(unit && unit->kind == UNIT_SOURCE) &&
         !(site->directive == site->text->wrapper && macro_is_meant_as_guard(site->text));
}

static Survey survey_project(const Evidence *evidence) {
  const Project *project = evidence->project;
  Survey survey = {.evidence = evidence, .tests = map_new(), .own = map_new()};
  EACH (Str, name, map_keys(project->macros->by_name)) {
    EACH (const MacroSite *, site, macros_get(project->macros, name)->tests)
      if (is_checked_test(project, site))
        list_add(map_list(survey.tests, name), site);
    const MacroSite *definition = macros_definition(project->macros, name);
    if (definition && name != definition->text->guard)
      map_add(survey.own, name);
  }
  List *flags = list_copy(project->settings->flags);
  Map *seen = map_new();
  EACH (const Unit *, unit, project->units)
    list_add_all(flags, map_add(seen, unit->flags) ? unit->flags : NULL);
  EACH (Str, define, flags_values(flags, "-D"))
    map_add(survey.own, define_name(define));
  EACH (const Feature *, feature, project->settings->features)
    map_add(survey.own, feature->name);
  return survey;
}

/* What outside headers test, their compilers or their users define. */
static bool is_known(const Survey *survey, Str name) {
  const Evidence *evidence = survey->evidence;
  bool known = map_has(survey->own, name) || str_in(name, WELL_KNOWN " __GNUG__") ||
               macros_definition(evidence->project->macros, name) ||
               macros_definition(evidence->outside, name) ||
               macros_get(evidence->outside, name)->tests;
  EACH (const MacroSite *, site, macros_get(evidence->project->macros, name)->tests)
    known |= !project_owns(evidence->project, site->text->path);
  return known;
}

static bool are_tested_together(const Survey *survey, Str name, Str other) {
  EACH (const MacroSite *, site, map_get(survey->tests, name))
    if (directive_mentions(site->directive, other))
      return true;
  return false;
}

static Str letters_of(Str name) {
  g_autoptr(GString) letters = g_string_ascii_up(g_string_new(name));
  g_string_replace(letters, "_", "", 0);
  return str(letters->str);
}

/* Compilers and platforms define one word in several dresses: WIN32 and _WIN32, __unix and
 * __unix__. */
static bool are_spellings_of_one_word(Str name, Str meant) {
  bool lower = strpbrk(name, G_CSET_a_2_z) || strpbrk(meant, G_CSET_a_2_z);
  return !str_in(meant, WELL_KNOWN) &&
         (list_split(meant, "_")->len == 1 || (lower && *meant == '_'));
}

static bool is_near_miss(Str name, Str meant) {
  if (labs((long)strlen(name) - (long)strlen(meant)) > (str_in(meant, COMPILERS) ? 4 : 2))
    return false;
  if (letters_of(name) == letters_of(meant))
    return !are_spellings_of_one_word(name, meant) &&
           ((*name == '_') == (*meant == '_') || str_in(meant, "__GNUC__ _MSC_VER"));
  List *words = list_split(name, "_"), *others = list_split(meant, "_");
  guint differing = 0;
  bool plausible = (*name == '_') == (*meant == '_') && words->len == others->len &&
                   str_distance(name, meant) == 1;
  for (guint i = 0; plausible && i < words->len; i++) {
    Str word = words->pdata[i], other = others->pdata[i];
    if (word == other)
      continue;
    differing++;
    /* Short words and numbers that differ by one sign are different things: DH and DSA, SSE2 and
     * SSE3. */
    bool swapped = strlen(word) == strlen(other) && strspn(word, other) == strlen(word) &&
                   strspn(other, word) == strlen(other);
    plausible =
        (MIN(strlen(word), strlen(other)) >= SHORTEST_WORD || (swapped && strlen(word) > 2) ||
         (strlen(other) >= SHORTEST_WORD && *word == *other && !g_str_has_prefix(other, word))) &&
        !strpbrk(word, G_CSET_DIGITS) && !strpbrk(other, G_CSET_DIGITS);
  }
  return plausible && differing == 1;
}

/* The identifiers of the file, and the names of the files that it includes, in capitals. */
static List *names_used(Text *text) {
  List *names = list_new();
  EACH (Str, word, map_keys(text_words(text)))
    list_add(names, str_take(g_ascii_strup(word, -1)));
  EACH (const Directive *, include, text->directives)
    if (include->kind == DIRECTIVE_INCLUDE && include->name)
      list_add(names, str_take(g_strdelimit(g_ascii_strup(include->name, -1), "./-", '_')));
  return names;
}

/* Whether the file uses what sets the name apart: CMP is no slip for COMP beside cmp_init(), nor
   HAVE___TIME for HAVE_TIME beside __time. */
static bool has_own_meaning(Str name, Str meant, Text *text) {
  Str capitals = str_take(g_ascii_strup(name, -1));
  List *own_words = list_new();
  EACH (Str, word, list_split(name, "_"))
    if (letters_of(name) != letters_of(meant) && !list_has(list_split(meant, "_"), word))
      list_add(own_words, word);
  EACH (Str, used, names_used(text)) {
    Str ending = str_f("_%s", used);
    if (used != capitals &&
        (list_has_any(list_split(used, "_"), own_words) ||
         (*used == '_' && g_str_has_suffix(name, ending) && !g_str_has_suffix(meant, ending))))
      return true;
  }
  return false;
}

/* Nobody means to test a macro that stands for code and that no condition asks for. That is one
   with parameters, or one whose body the test itself chooses, as lib_EXPORTS does for LIB_EXPORT.
 */
static bool is_no_switch(const Survey *survey, Str name, Str meant) {
  const MacroIndex *macros = survey->evidence->project->macros;
  const MacroSite *definition = macros_definition(macros, meant);
  EACH (const MacroSite *, test, map_get(survey->tests, meant))
    if (directive_absent_macro(test->directive) != meant)
      return false;
  bool is_chosen = false;
  EACH (const MacroSite *, site, macros_get(macros, meant)->changes) {
    const Directive *branch = site->directive->branch;
    /* To give a default is a reason to test any macro. */
    if (branch && directive_absent_macro(branch) == name &&
        macros_get(macros, meant)->changes->len == 1)
      return false;
    is_chosen |= site->directive->count > 2 && list_has(macros_get(macros, name)->derived, meant);
  }
  return is_chosen || (definition && definition->directive->body > 1);
}

static Str find_meant(const Survey *survey, const List *candidates, Str name) {
  guint uses = list_length(map_get(survey->tests, name));
  EACH (Str, meant, candidates) {
    size_t length = strlen(meant);
    if (meant == name || (*meant != *name && meant[length - 1] != name[strlen(name) - 1] &&
                          !str_in(meant, COMPILERS)))
      continue;
    bool established = map_has(survey->own, meant) || str_in(meant, WELL_KNOWN) ||
                       list_length(map_get(survey->tests, meant)) > uses;
    if (established && is_near_miss(name, meant) && !are_tested_together(survey, name, meant) &&
        !is_no_switch(survey, name, meant) &&
        !has_own_meaning(name, meant,
                         ((const MacroSite *)list_first(map_get(survey->tests, name)))->text))
      return meant;
  }
  return NULL;
}

static void check(const Evidence *evidence, List *findings) {
  Survey survey = survey_project(evidence);
  Map *reported = map_new();
  List *candidates = list_concat(list_split(WELL_KNOWN, " "),
                                 list_concat(map_keys(survey.tests), map_keys(survey.own)));
  EACH (Str, name, map_keys(survey.tests)) {
    Str meant = is_known(&survey, name) ? NULL : find_meant(&survey, candidates, name);
    if (!meant)
      continue;
    EACH (const MacroSite *, test, map_get(survey.tests, name)) {
      if (!map_add(map_map(reported, name), test->directive))
        continue;
      Finding *finding =
          finding_add(findings, macro_site_place(test), name,
                      str_f("'%s' is tested but never defined; did you mean '%s'?", name, meant));
      const MacroSite *use = list_first(map_get(survey.tests, meant));
      if (use)
        finding_relate(finding, macro_site_place(use), str_f("'%s' is tested here", meant));
      finding->help = str_f(
          "test '%s'; if both are real, list '%s' under 'features' in .hdrcheck.yaml", meant, name);
      finding->words = list_of(name, meant, NULL);
      list_add(finding->includes, project_spell(evidence->project, test->text->path));
      list_add(finding->affected, test->text->path);
    }
  }
}

const Rule rule_feature_macro_typo = {
    {"feature-macro-typo", SEVERITY_WARNING,
     "A tested macro is a near miss of one that the project uses.",
     "A misspelt macro is simply never defined, so its branch is never taken, and no compiler\n"
     "says so.\n"
     "\n"
     "```c\n"
     "#ifdef __SYCL_DEVICE_ONLY /* the macro is __SYCL_DEVICE_ONLY__ */\n"
     "```\n"
     "\n"
     "A macro is reported if nothing defines it, and it differs by one letter, by case or by\n"
     "underscores from a macro that the project defines, declares or tests more often. Names\n"
     "that differ in a number or in a short word (`SSE2` and `SSE3`) are not, nor are two that\n"
     "one condition tests together. A macro with parameters is never taken for the one that was\n"
     "meant, unless it is tested too. Declare the macro as a feature if it is real.\n"},
    0,
    check};
