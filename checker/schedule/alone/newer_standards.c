#include "checker/schedule/alone/newer_standards.h"

#include "checker/ledger/errors.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/alone/includers.h"
#include "checker/source/graph.h"
#include "rules/policy/platform_excuses.h"

#define NEXT_CXX_STANDARD "gnu++20"

typedef struct {
  Compilation *failed; /* in the default standard */
  const Compilation *newest, *next;
  const Compilation *supplied; /* in the default standard, after all standard headers */
} Trial;

static bool may_adopt(const Evidence *evidence, const Compilation *compilation) {
  const Error *first = list_first(compilation->errors);
  Language language = compilation->configuration->language;
  if (!first || first->diag->kind == FAULT_MISSING_INCLUDE ||
      includers_are_demanded(evidence->project, compilation))
    return false;
  /* C23 lets a type be defined twice, which is no sign that a header is meant for C23. */
  EACH (const Error *, error, compilation->errors)
    if (language == LANGUAGE_C && error->diag->kind == FAULT_REDEFINITION)
      return false;
  return !language_is_device(language) && !compilation->facts->failure &&
         !subject_of(evidence, compilation->unit)->platform->standard &&
         !toolchain_states_standard(evidence->project->toolchain, language,
                                    compilation->unit->flags);
}

/* A file may need both a newer standard and one of its headers. */
static List *find_providers(const Compilation *failed) {
  List *headers = list_new();
  EACH (const Error *, error, failed->errors)
    if (error->diag->kind == FAULT_MISSING_NAME && error->name && error->diag->scope)
      list_add_all(headers, vendor_providers(error_bare_name(error->name), false, true));
  return headers;
}

/* Asks for the unit in the standard, after those of the headers that this machine has. */
static const Compilation *ask(Compiler *compiler, const Compilation *failed, const char *standard,
                              const List *headers) {
  const List *search_path =
      toolchain_search_path(compiler->evidence->project->toolchain, failed->unit->flags);
  List *operands = list_new();
  EACH (Str, header, headers)
    if (graph_find(header, search_path))
      list_add_once(operands, str_f("<%s>", header));
  Compilation *attempt =
      alone_new(failed->unit, failed->configuration->language,
                variant_plus(NULL, choice_of_platform(CHOICE_STANDARD, standard)));
  Job job = compiler_job(compiler, attempt, 0);
  job.includes = list_concat(operands, job.includes);
  compiler_ask_job(compiler, attempt, &job, NULL);
  return attempt;
}

/* The first error that the newest standard mends. With `supplied`, one that includes do not. */
static const Error *find_mended(const Trial *trial) {
  /* C23 forgives much, so a header that fails there too has not shown that it is meant for that. */
  bool is_c = trial->failed->configuration->language == LANGUAGE_C;
  if (trial->newest->facts->failure || (is_c && !trial->newest->clean))
    return NULL;
  EACH (const Error *, error, trial->failed->errors)
    if (!errors_have(trial->newest->errors, error) &&
        (!trial->supplied || errors_have(trial->supplied->errors, error)))
      return error;
  return NULL;
}

static Str default_standard(const Evidence *evidence, const Compilation *failed) {
  return toolchain_standard(evidence->project->toolchain, failed->configuration->language,
                            failed->unit->flags);
}

/* A newer library includes more by itself, which must not hide that an include is missing. */
static List *run_trials(const Evidence *evidence, Compiler *compiler, const List *compilations) {
  List *trials = list_new(), *promising = list_new();
  EACH (Compilation *, failed, compilations) {
    if (!may_adopt(evidence, failed))
      continue;
    Str newest = standard_newest(failed->configuration->language);
    Trial trial = {.failed = failed,
                   .newest = ask(compiler, failed, newest, find_providers(failed))};
    list_add(trials, COPY(trial));
  }
  compiler_finish(compiler);
  EACH (Trial *, trial, trials) {
    if (!find_mended(trial))
      continue;
    trial->next = trial->newest;
    if (trial->failed->configuration->language != LANGUAGE_C)
      trial->next = ask(compiler, trial->failed, NEXT_CXX_STANDARD, find_providers(trial->failed));
    trial->supplied = ask(compiler, trial->failed, default_standard(evidence, trial->failed),
                          vendor_standard_headers());
    list_add(promising, trial);
  }
  compiler_finish(compiler);
  return promising;
}

void newer_standards_adopt(Evidence *evidence, Compiler *compiler, const List *compilations) {
  List *trials = list_new(), *again = list_new();
  EACH (const Trial *, trial, run_trials(evidence, compiler, compilations)) {
    if (!find_mended(trial))
      continue;
    const Compilation *best =
        trial->next->errors->len <= trial->newest->errors->len ? trial->next : trial->newest;
    Subject *subject = subject_edit(evidence, best->unit);
    subject->platform = variant_union(subject->platform, best->configuration->variant);
    list_add(trials, trial);
    list_add(again, alone_new(best->unit, best->configuration->language, NULL));
  }
  alone_compile(compiler, again);
  EACH (const Trial *, trial, trials) {
    const Compilation *newer = again->pdata[trial_index];
    Subject *subject = subject_edit(evidence, newer->unit);
    Str standard = subject->platform->standard;
    /* A branch for the default standard shows that it is meant to work. */
    if (platform_owns_error(evidence->project, find_mended(trial), newer)) {
      subject->platform =
          variant_minus(subject->platform, choice_of_platform(CHOICE_STANDARD, standard));
      continue;
    }
    *trial->failed = *newer;
    ledger_note(evidence->ledger,
                (Obligation){.check = CHECK_ALONE,
                             .file = newer->unit->path,
                             .configuration = trial->supplied->configuration,
                             .outcome = WAIVED(
                                 WAIVER_ROLE, str_f("not for %s, and so checked as %s",
                                                    default_standard(evidence, newer), standard))});
  }
}
