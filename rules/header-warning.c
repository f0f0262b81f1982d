#include "checker/diagnose/errors.h"
#include "checker/source/conventions.h"
#include "checker/source/reading.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

static void add_warnings(const Evidence *evidence, const Compilation *compilation,
                         List *blemishes) {
  /* One that lacks includes warns of that too. */
  EACH (const Error *, warning,
        subject_of(evidence, compilation->unit)->added->len
            ? NULL
            : errors_warnings(evidence, compilation)) {
    const Diag *diag = warning->diag;
    /* The header means to say the first two, and the others are reported in better words. */
    if (str_in(diag->option, "-W#warnings -W#pragma-messages -Wpragma-pack -Wheader-guard") &&
        !map_has(evidence->fatal_warnings, place_key(&diag->at)))
      continue;
    blemish_add(
        blemishes, compilation, diag->at,
        str_f("%s %s", diag->option ? diag->option : "warning", text_trimmed_line(diag->at)),
        str_f("includers get a warning%s: %s%s",
              compilation->configuration->language ==
                      subject_of(evidence, compilation->unit)->language
                  ? ""
                  : str_f(" in %s", language_title(compilation->configuration->language)),
              diag->text, diag->option ? str_f(" (%s)", diag->option) : ""),
        str("mend it, since those who build with -Werror cannot include the header"))
        ->detail = diag;
  }
}

static bool is_shipped(const void *project, Str path) { return project_ships(project, path); }

/* The state of one kind of pragma. */
typedef struct {
  const ReadDirective *current;
  List *saved;
} Setting;

static void follow(Setting *setting, const ReadDirective *pragma, bool sets, bool resets) {
  if (directive_mentions(pragma->directive, str("push")))
    list_add(setting->saved, setting->current);
  if (directive_mentions(pragma->directive, str("pop")))
    setting->current = setting->saved->len
                           ? g_ptr_array_steal_index(setting->saved, setting->saved->len - 1)
                           : NULL;
  else if (sets || resets)
    setting->current = sets ? (setting->current ? setting->current : pragma) : NULL;
}

static bool holds_pragma(const Directive *define) {
  return directive_mentions(define, str("_Pragma"));
}

/* What those push and pop is not among the directives. */
static bool has_pragmas_in_code(const Evidence *evidence, Text *text) {
  for (const Token *token = text_code(text); token->kind; token++)
    if (token->kind == TOKEN_WORD &&
        (token_is(token, "_Pragma") ||
         macros_lead_to(evidence->project->macros, token->text, holds_pragma) ||
         macros_lead_to(evidence->outside, token->text, holds_pragma)))
      return true;
  return false;
}

/* Then layout-drift shows what it does. */
static bool causes_drift(const Evidence *evidence, Text *text) {
  EACH (const Drift *, drift, macro_leaked_packing(text) ? evidence->drifts : NULL)
    if (facts_entry(drift->compilation->facts, text->path))
      return true;
  return false;
}

static void add_pragmas(const Evidence *evidence, const Compilation *compilation, List *blemishes) {
  Setting packing = {NULL, list_new()}, diagnostics = {NULL, list_new()};
  EACH (const ReadDirective *, each,
        readings_effects(compilation->trace, is_shipped, evidence->project)) {
    const Directive *pragma = each->directive;
    if (pragma->kind == DIRECTIVE_PRAGMA && str_in(pragma->name, "pack"))
      follow(&packing, each, pragma->count > 3U + directive_mentions(pragma, str("push")),
             pragma->count <= 3);
    else if (pragma->kind == DIRECTIVE_PRAGMA && pragma->count > 2 &&
             token_is(pragma->tokens + 1, "diagnostic"))
      follow(&diagnostics, each, str_in(pragma->tokens[2].text, "ignored warning error fatal"),
             false);
  }
  EACH (const Setting *, setting, list_of(&packing, &diagnostics, NULL)) {
    const ReadDirective *left = setting->current;
    if (!left || !project_checks(evidence->project, left->text->path) ||
        has_pragmas_in_code(evidence, left->text) ||
        (setting == &packing && causes_drift(evidence, left->text)))
      continue;
    blemish_add(
        blemishes, compilation, directive_place(left->text, left->directive),
        str(setting == &packing ? "#pragma pack" : "#pragma diagnostic"),
        str(setting == &packing
                ? "this #pragma pack stays in force, and changes the layout of all that includers "
                  "declare next"
                : "this diagnostic pragma stays in force in the includers' own code"),
        str("push before it, and pop before the header ends"));
  }
}

static bool is_fatal(const Evidence *evidence, const Blemish *blemish) {
  return map_has(evidence->fatal_warnings, place_key(&blemish->at));
}

static void check(const Evidence *evidence, List *findings) {
  List *all = list_new(), *pragmas = list_new(), *fatal = list_new(), *others = list_new();
  EACH (const Compilation *, each, hygiene_compilations(evidence)) {
    add_warnings(evidence, each, all);
    add_pragmas(evidence, each, pragmas);
  }
  EACH (const Blemish *, each, all)
    list_add(is_fatal(evidence, each) ? fatal : others, each);
  /* One line that was copied from header to header is one thing to mend. */
  Map *by_line = map_new();
  List *groups = list_concat(hygiene_by_file(fatal), hygiene_by_file(others));
  EACH (const List *, of_file, hygiene_by_file(pragmas))
    EACH (const Blemish *, each, of_file)
      list_add(map_list(by_line, text_trimmed_line(each->at)), each);
  EACH (Str, line, map_keys(by_line))
    list_add(groups, map_get(by_line, line));
  EACH (const List *, group, groups) {
    const Blemish *first = list_first(group);
    const Diag *diag = first->detail;
    Finding *finding = hygiene_report(evidence, findings, group);
    finding->breaks_build = is_fatal(evidence, first);
    finding->job = diag && diag->option ? first->compilation->job : NULL;
    finding->reproduce_flag =
        finding->job ? str_f("-Werror=%s", diag->option + strlen("-W")) : NULL;
  }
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
     "project's files, as an includer sees them. One that your flags make an error is an error. A\n"
     "`#pragma pack` or a diagnostic pragma that is still in force at the header's end counts "
     "too.\n"
     "A `#warning` does not, and neither does a header that marks itself as a system header.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_WARNINGS,
    check};
