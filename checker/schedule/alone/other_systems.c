#include "checker/schedule/alone/other_systems.h"

#include "checker/diagnose/causes.h"
#include "checker/ledger/errors.h"
#include "checker/obligations/files.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/cross_targets.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/schedule/alone/languages.h"
#include "checker/source/branches.h"

static const Directive *directive_at(Place at) {
  EACH (const Directive *, directive, text_get(at.file)->directives)
    if (directive->line == at.line)
      return directive;
  return NULL;
}

/* Whether the error is about a file that is missing, and in no folder of the project's. */
static bool lacks_outside_file(const Project *project, const Error *error) {
  return error->diag->kind == FAULT_MISSING_INCLUDE && error_lacks_outside_file(project, error);
}

static bool lacks_sdk_or_compiler(const Project *project, const Compilation *compilation) {
  EACH (const Error *, error, compilation->errors)
    if (lacks_outside_file(project, error) || error->diag->detail == DETAIL_FOREIGN_KEYWORD)
      return true;
  return false;
}

/* A header whose own code compiles without the missing file only has a stray include. */
static bool uses_what_it_lacks(const Compilation *alone) {
  Str path = alone->unit->path;
  EACH (const Error *, error, alone->errors) {
    if (error->diag->at.file != path)
      continue;
    if (error->diag->kind != FAULT_MISSING_INCLUDE || !text_get(path)->code_count)
      return true;
    const Directive *include = directive_at(error->diag->at);
    if (include && str_in(include->keyword, "include_next"))
      return true;
  }
  return false;
}

/* The header for Windows, if MinGW's headers are installed and hold all that it includes. */
static const Compilation *parse_for_windows(Compiler *compiler, const Compilation *alone) {
  const CrossTarget mingw = {.name = str("mingw")};
  Language language = alone->configuration->language;
  if (language > LANGUAGE_CXX || cross_target_obstacle(&mingw, language))
    return NULL;
  Compilation *there = compilation_new(language, NULL, alone->units);
  Job job = compiler_job(compiler, there, 0);
  job.flags = list_intern(cross_target_apply(&mingw, language, job.flags));
  compiler_ask_job(compiler, there, &job, NULL);
  compiler_finish(compiler);
  EACH (const Error *, error, there->errors)
    if (error->diag->kind == FAULT_MISSING_INCLUDE)
      return NULL;
  return there->facts->failure ? NULL : there;
}

/* A file of the SDK that supplies nothing may only share its name with one that was deleted. */
static bool supplies_something(const Compilation *there, const Compilation *alone) {
  EACH (const Error *, error, alone->errors)
    if (error->diag->kind != FAULT_MISSING_INCLUDE && !errors_have(there->errors, error))
      return true;
  return false;
}

/* `missing` is the first error. Where a test of a system leads to it, it is this system's branch
   that is broken. */
static bool needs_an_sdk(Compiler *compiler, const Compilation *alone, const Error *missing) {
  const Directive *include = missing->diag->at.file ? directive_at(missing->diag->at) : NULL;
  if (!include || !uses_what_it_lacks(alone))
    return false;
  const Text *text = text_get(missing->diag->at.file);
  if (macro_decides_branch(text, directive_condition(text, include), macro_names_a_system))
    return false;
  const Compilation *there = parse_for_windows(compiler, alone);
  if (there && there->clean)
    return true;
  if (there && !supplies_something(there, alone))
    return false;
  /* A name in quotes may be that of a file which the project once had. */
  return *include->tokens->text == '<' && sdk_of(missing->name) > SDK_UNIX;
}

bool other_systems_claim(Compiler *compiler, const Failing *header) {
  const Project *project = compiler->evidence->project;
  const Compilation *alone = header->alone;
  const Error *first = list_first(alone->errors);
  const Includer *includer = &header->includer;
  if (header->needs_its_includer && !includer->is_for_another_system)
    return false;
  if (first->diag->kind == FAULT_ERROR_DIRECTIVE && first->diag->at.file == alone->unit->path &&
      includers_stop_is_for_systems(compiler, alone, first->diag->at))
    return true;
  if (includer->compilation && includer->is_for_another_system &&
      lacks_sdk_or_compiler(project, includer->compilation))
    return true;
  return lacks_outside_file(project, first) && needs_an_sdk(compiler, alone, first);
}

/* With --target mingw, a header for macOS still lacks its SDK. A Windows header's name in the wrong
   letter case is a fault. */
static bool is_for_yet_another_system(const Compilation *alone) {
  const Error *first = list_first(alone->errors);
  if (!first)
    return false;
  if (first->diag->kind != FAULT_MISSING_INCLUDE)
    return first->diag->kind == FAULT_ERROR_DIRECTIVE;
  Sdk sdk = sdk_of(first->name);
  return sdk == SDK_WINDOWS ? !strpbrk(first->name, G_CSET_A_2_Z) : sdk != SDK_NONE;
}

static void try_target(Evidence *evidence, Compiler *compiler, const CrossTarget *target) {
  const List *units = files_list_target(evidence, target);
  EACH (const Unit *, unit, units)
    subject_edit(evidence, unit)->platform =
        variant_plus(NULL, choice_of_platform(CHOICE_TARGET, target->name));
  languages_choose(evidence, compiler, units);
  EACH (const Unit *, unit, units) {
    Subject *subject = subject_edit(evidence, unit);
    const Compilation *alone = alone_default(evidence, unit);
    if (alone && is_for_yet_another_system(alone)) {
      evidence_remove_compilations(evidence, unit);
      subject->platform = &default_variant;
    } else {
      subject->role = ROLE_PUBLIC;
    }
    /* A public header without a compilation is a gap of its own. */
    obligation_close(files_target_obligation(evidence, unit, target),
                     INFERRED(INFERENCE_ROLE_SETTLED));
  }
}

void other_systems_try_targets(Evidence *evidence, Compiler *compiler) {
  EACH (const CrossTarget *, target, evidence->project->settings->cross_targets)
    try_target(evidence, compiler, target);
}
