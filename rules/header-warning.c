#include "checker/base/path.h"
#include "checker/source/branches.h"
#include "checker/source/reading.h"
#include "rules/common/hygiene.h"
#include "rules/policy/warnings.h"
#include "rules/rule.h"

#define PUSH_AND_POP "push before it, and pop before the header ends"

/* Compilers say nothing of what a system header's macro expands to. */
static bool is_from_outside_macro(const Project *project, const Error *warning) {
  EACH (const Diag *, note, warning->notes)
    if (note->detail == DETAIL_MACRO_EXPANSION && !project_ships(project, note->at.file))
      return true;
  return false;
}

/* A toolkit's own compiler makes its headers system headers. */
static bool is_in_toolkit(const Project *project, const Diag *diag) {
  EACH (Str, root, project->roots)
    if (path_below(diag->at.file, path_real(root)) &&
        list_has(project->foreign_folders, path_real(root)))
      return true;
  return false;
}

/* Those that an includer sees. Under a guessed standard, only what that one deprecates counts. */
static List *warnings_that_count(const Evidence *evidence, const Compilation *compilation) {
  const Project *project = evidence->project;
  const Compilation *usual = NULL;
  if (project_guesses(project, compilation->configuration->variant))
    usual = alone_find(evidence, compilation->unit, compilation->configuration->language, NULL);
  List *warnings = list_new();
  EACH (const Error *, warning, errors_warnings(evidence, compilation))
    if ((!usual || warning_is_newly_deprecated(usual, warning->diag)) &&
        !is_in_toolkit(project, warning->diag) && !is_from_outside_macro(project, warning))
      list_add(warnings, warning);
  return warnings;
}

/* Then layout-drift shows what it does. */
static bool causes_drift(const Evidence *evidence, Text *text) {
  EACH (const Drift *, drift, evidence->drifts)
    if (facts_entry(drift->compilation->facts, text->path))
      return macro_leaked_packing(text);
  return false;
}

static bool is_fatal(const Evidence *evidence, Place at) {
  return map_has(evidence->fatal_warnings, place_key(&at));
}

static Str warning_name(const Diag *diag, Place at) {
  return str_f("%s %s", diag->option ? diag->option : "warning", text_trimmed_line(at));
}

static void add_warning(const Evidence *evidence, const Compilation *compilation,
                        const Error *warning, List *blemishes) {
  const Diag *diag = warning->diag;
  Language language = compilation->configuration->language;
  bool is_packing = diag->detail == DETAIL_PACKING_LEFT;
  /* The header means to say the first three, and missing-guard has better words for the last. */
  bool is_excused =
      is_packing
          ? causes_drift(evidence, text_get(diag->at.file))
          : str_in(diag->option, "-W#warnings -W#pragma-messages -Wpragma-pack -Wheader-guard");
  if (is_excused && !is_fatal(evidence, diag->at))
    return;
  Str message = is_packing ? str("this #pragma pack stays in force, and changes the layout of all "
                                 "that includers declare next")
                           : str_f("includers get a warning%s: %s%s",
                                   language == subject_of(evidence, compilation->unit)->language
                                       ? ""
                                       : str_f(" in %s", language_title(language)),
                                   diag->text, diag->option ? str_f(" (%s)", diag->option) : "");
  blemish_add(blemishes, compilation, diag->at, warning_name(diag, diag->at), message,
              is_packing ? PUSH_AND_POP
                         : "mend it, since those who build with -Werror cannot include the header")
      ->detail = warning;
}

/* A macro that gives the same warning in several headers is mended where it is defined. */
static List *move_to_macros(const Project *project, List *blemishes) {
  Map *by_cause = map_new();
  EACH (Blemish *, each, blemishes) {
    const Error *warning = each->detail;
    const Diag *note = list_last(warning->notes);
    if (note && note->detail == DETAIL_MACRO_EXPANSION && project_checks(project, note->at.file))
      list_add(map_list(by_cause, str_f("%s %s", place_key(&note->at), warning->diag->text)), each);
  }
  EACH (Str, cause, map_keys(by_cause))
    if (hygiene_by_file(map_get(by_cause, cause))->len > 1)
      EACH (Blemish *, each, map_get(by_cause, cause)) {
        const Error *warning = each->detail;
        each->at = ((const Diag *)list_last(warning->notes))->at;
        each->name = warning_name(warning->diag, each->at);
      }
  return blemishes;
}

static bool holds_pragma(const Directive *define) {
  return directive_mentions(define, str("_Pragma"));
}

/* What those push and pop is not among the directives. */
static bool has_pragmas_in_code(const Evidence *evidence, Text *text) {
  for (const Token *token = text_code(text); token->kind; token++)
    if (token_is(token, "_Pragma") || hygiene_macro_leads_to(evidence, token->text, holds_pragma))
      return true;
  return false;
}

static bool is_shipped(const void *project, Str path) { return project_ships(project, path); }

static void add_diagnostic_pragma(const Evidence *evidence, const Compilation *compilation,
                                  List *blemishes) {
  const ReadDirective *left = NULL;
  List *saved = list_new();
  EACH (const ReadDirective *, each,
        readings_effects(compilation->trace, is_shipped, evidence->project)) {
    const Directive *pragma = each->directive;
    Str verb = pragma->kind == DIRECTIVE_PRAGMA && pragma->count > 2 &&
                       token_is(pragma->tokens + 1, "diagnostic")
                   ? pragma->tokens[2].text
                   : NULL;
    if (str_in(verb, "push"))
      list_add(saved, left);
    else if (str_in(verb, "pop"))
      left = saved->len ? g_ptr_array_steal_index(saved, saved->len - 1) : NULL;
    else if (str_in(verb, "ignored warning error fatal") && !left)
      left = each;
  }
  if (left && project_checks(evidence->project, left->text->path) &&
      !has_pragmas_in_code(evidence, left->text))
    blemish_add(blemishes, compilation, directive_place(left->text, left->directive),
                str("#pragma diagnostic"),
                str("this diagnostic pragma stays in force in the includers' own code"),
                PUSH_AND_POP);
}

static void check(const Evidence *evidence, List *findings) {
  List *fatal = list_new(), *others = list_new(), *pragmas = list_new();
  EACH (const Compilation *, each, hygiene_compilations(evidence)) {
    /* One that lacks includes warns of that too. */
    if (!subject_of(evidence, each->unit)->added->len)
      EACH (const Error *, warning, warnings_that_count(evidence, each))
        add_warning(evidence, each, warning,
                    is_fatal(evidence, warning->diag->at) ? fatal : others);
    add_diagnostic_pragma(evidence, each, pragmas);
  }
  EACH (const Compilation *, each, evidence->compilations)
    if (project_guesses(evidence->project, each->configuration->variant))
      EACH (const Error *, warning, warnings_that_count(evidence, each))
        add_warning(evidence, each, warning, others);
  EACH (const List *, group,
        list_concat(hygiene_by_file(move_to_macros(evidence->project, fatal)),
                    hygiene_by_file(move_to_macros(evidence->project, others)))) {
    const Blemish *first = list_first(group);
    const Diag *diag = ((const Error *)first->detail)->diag;
    Str option = diag->option;
    Finding *finding = hygiene_report(evidence, findings, group);
    finding->breaks_build = is_fatal(evidence, diag->at);
    finding->job = option ? first->compilation->job : NULL;
    finding->reproduce_flag = option ? str_f("-Werror=%s", option + strlen("-W")) : NULL;
  }
  /* One line that was copied from header to header is one thing to mend. */
  Map *by_line = map_new();
  EACH (const List *, of_file, hygiene_by_file(pragmas))
    EACH (const Blemish *, each, of_file)
      list_add(map_list(by_line, text_trimmed_line(each->at)), each);
  EACH (Str, line, map_keys(by_line))
    hygiene_report(evidence, findings, map_get(by_line, line));
}

const Rule rule_header_warning = {
    {"header-warning", SEVERITY_WARNING, "A header makes its users' builds warn.",
     "Users who build with `-Werror` cannot include it.\n"
     "\n"
     "```c\n"
     "/* Shares the files that match dir/* with the guest. */\n"
     "#pragma pack(push, 1)   /* and never popped */\n"
     "```\n"
     "\n"
     "These are clang's warnings under `-Wall` and your own `-W` and `-pedantic` flags, in the\n"
     "project's files, as an includer sees them. One that your flags make an error is an error.\n"
     "A `#pragma pack` or a diagnostic pragma that is still in force at the header's end counts\n"
     "too. A `#warning` does not, and neither does a header that marks itself as a system\n"
     "header. Without `--std`, what the newest standard deprecates counts too.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_WARNINGS,
    check};
