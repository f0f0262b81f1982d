#include "checker/source/reading.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

#define NAMES(list, names) static const char list[] = names;
#include "rules/macro-pollution.def"
#undef NAMES

static bool is_checked(const void *project, Str path) { return project_checks(project, path); }

/* The #define lines that are still in force at the end, by name. */
static Map *find_left(const Project *project, const Compilation *compilation) {
  Map *left = map_new();
  EACH (const ReadDirective *, each, readings_effects(compilation->trace, is_checked, project)) {
    const Directive *directive = each->directive;
    if (directive->kind == DIRECTIVE_DEFINE)
      map_set(left, directive->name, each);
    else if (directive->kind == DIRECTIVE_UNDEF)
      g_hash_table_remove(left, directive->name);
    else if (str_in(directive->name, "pop_macro") && directive->count > 2 &&
             directive->tokens[2].length > 2)
      g_hash_table_remove(left,
                          str_n(directive->tokens[2].text + 1, directive->tokens[2].length - 2));
  }
  return left;
}

static bool is_result_of_configure(Str name) {
  return str_starts_with_any(name, CONFIGURE_PREFIXES) || str_in(name, CONFIGURE_RESULTS);
}

static bool is_common_word(const Evidence *evidence, Str name) {
  const Macro *macro = macros_get(evidence->project->macros, name);
  bool looks_first = macro->tests;
  EACH (const MacroSite *, site, macro->changes)
    looks_first |= site->directive->kind == DIRECTIVE_UNDEF;
  return str_in(name, COMMON_WORDS) ||
         (!looks_first &&
          (str_in(name, COMMON_MACROS) ||
           (g_ascii_isalpha(*name) && (!name[1] || (g_ascii_isdigit(name[1]) && !name[2])))));
}

/* Another rule has shown what it breaks. */
static bool is_blamed(const Evidence *evidence, Str name) {
  EACH (const Fault *, fault, evidence->faults)
    if (fault->macro == name || (fault->kind == FAULT_MACRO_REDEFINITION && fault->name == name))
      return true;
  return false;
}

static void check_compilation(const Evidence *evidence, const Compilation *compilation,
                              List *blemishes) {
  Map *left = find_left(evidence->project, compilation);
  Map *configured = map_new();
  List *names = list_new();
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, left);
  for (void *name, *each; g_hash_table_iter_next(&iter, &name, &each);)
    if (hygiene_is_subject(evidence, compilation, ((const ReadDirective *)each)->text->path) &&
        (str_in(name, BUILD_MACROS) || is_common_word(evidence, name) ||
         is_result_of_configure(name))) {
      list_add(names, name);
      if (str_in(name, BUILD_MACROS))
        map_add(configured, ((const ReadDirective *)each)->text);
    }
  EACH (Str, name, list_sort_text(names)) {
    const ReadDirective *define = map_get(left, name);
    bool is_word = is_common_word(evidence, name);
    /* By themselves, these have the same value in every project on one machine. */
    if ((is_result_of_configure(name) && !map_has(configured, define->text)) ||
        is_blamed(evidence, name))
      continue;
    blemish_add(
        blemishes, compilation, text_place(define->text, define->directive->tokens), name,
        str_f(is_word
                  ? "the macro '%s' takes that word away from every includer"
                  : "the build's macro '%s' reaches every includer, whose own build defines it too",
              name),
        str(is_word ? "give it the project's prefix, or #undef it at the end"
                    : "give these macros the project's prefix, or keep this file out of the public "
                      "headers"));
  }
}

/* In every branch, since most of them are for Windows. */
static void check_switch(const Evidence *evidence, Str name, List *blemishes) {
  if (is_blamed(evidence, name))
    return;
  EACH (const MacroSite *, site, macros_get(evidence->project->macros, name)->changes) {
    const Unit *unit = project_unit(evidence->project, site->text->path);
    bool is_careful = !unit || unit->kind != UNIT_HEADER ||
                      site->directive->kind != DIRECTIVE_DEFINE ||
                      directive_mentions(site->directive, str("1"));
    EACH (const Directive *, earlier, site->text->directives)
      is_careful |= earlier->line < site->directive->line && earlier->kind != DIRECTIVE_DEFINE &&
                    directive_mentions(earlier, name);
    if (!is_careful)
      blemish_add(
          blemishes, NULL, macro_site_place(site), name,
          str_f("the macro '%s' is redefined for includers whose own build defines it", name),
          str_f("put #ifndef %s around it", name));
  }
}

static void check(const Evidence *evidence, List *findings) {
  List *blemishes = list_new();
  EACH (const Compilation *, each, hygiene_compilations(evidence))
    check_compilation(evidence, each, blemishes);
  EACH (Str, name, list_split(USERS_SWITCHES, " "))
    check_switch(evidence, name, blemishes);
  hygiene_report_all(evidence, findings, blemishes);
}

const Rule rule_macro_pollution = {
    {"macro-pollution", SEVERITY_WARNING,
     "A build system's or a common word's macro reaches the users.",
     "A public header that includes `config.h` gives its `PACKAGE_VERSION` to programs that have\n"
     "their own. A macro named `max` or `check` breaks every function of that name.\n"
     "\n"
     "```c\n"
     "#define PACKAGE_VERSION \"2.4.1\"\n"
     "#define max(a, b) ((a) > (b) ? (a) : (b))\n"
     "```\n"
     "\n"
     "Give the macro the project's prefix. One that is undefined again before the header ends is\n"
     "fine, and so are `HAVE_` macros in a file that does not name the package. Names such as\n"
     "`MIN`, `INLINE` or `PI`, and short ones such as `N` or `T1`, count unless the project\n"
     "tests for them first. So do, in any branch, switches that users set too, such as\n"
     "`NOMINMAX` and `_GNU_SOURCE`.\n"},
    NEED_ALONE | NEED_CONTENTS,
    check};
