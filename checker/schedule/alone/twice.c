#include "checker/schedule/alone/twice.h"

#include "checker/diagnose/causes.h"
#include "checker/ledger/faults.h"

/* Whether a second #include reads nothing that could fail. */
static bool is_read_once(const Evidence *evidence, const Compilation *compilation) {
  const Entry *entry = facts_entry(compilation->trace, compilation->unit->path);
  if (!entry)
    return true;
  const Reading *reading = reading_get(entry);
  const Text *text = reading->text;
  bool holds = reading->is_guarded || (!text->code_count && compilation->focus->len == 1);
  EACH (const Directive *, directive, reading->directives) {
    if (directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "once"))
      return true;
    bool is_inside = text->guard && directive->line >= text->wrapper->line &&
                     directive->line <= text->wrapper->end_line;
    holds &= is_inside || directive->kind == DIRECTIVE_PRAGMA ||
             (directive->kind == DIRECTIVE_INCLUDE && compilation->focus->len == 1);
  }
  return holds && list_length(macros_get(evidence->project->macros, text->guard)->changes) <= 1;
}

static Compilation *ask_twice(Compiler *compiler, const Compilation *first) {
  Compilation *twice =
      compilation_new(first->configuration->language, first->configuration->variant, first->units);
  Job job = compiler_job(compiler, twice, 0);
  job.includes = list_concat(job.includes, list_of(first->unit->operand, NULL));
  List *once = list_copy(job.once);
  g_ptr_array_remove(once, (void *)first->unit->path);
  job.once = once;
  compiler_ask_job(compiler, twice, &job, NULL);
  return twice;
}

static Outcome examine(Evidence *evidence, const Compilation *first, const Compilation *twice) {
  if (twice->facts->failure)
    return BLOCKED(str_f("included twice, %s", twice->facts->failure), NULL);
  List *repeats = list_new();
  EACH (const Error *, error, twice->errors)
    if (first->clean || (error->other.file && place_compare(&error->other, &error->diag->at) == 0))
      list_add(repeats, error);
  Fault *cause = list_first(causes_of(evidence, twice, repeats));
  if (!first->clean && (!cause || cause->kind != FAULT_REENTRY))
    return INFERRED(INFERENCE_ALREADY_BROKEN);
  if (!cause)
    return PROVED(twice->facts);
  if (cause->kind != FAULT_REENTRY)
    cause_blame_reentry(evidence, cause, first->unit->path);
  const Fault *fault = faults_add(evidence, cause);
  list_add_once(evidence->unguarded, fault->at.file);
  list_add_once(evidence->unguarded, cause->at.file);
  return FAILED(fault);
}

/* The outcome for a header that needs no parse for this check; else an open one. */
static Outcome infer(const Evidence *evidence, const Compilation *first) {
  if (first->facts->failure)
    return BLOCKED(first->facts->failure, NULL);
  if (first->same_as)
    return INFERRED(INFERENCE_SAME_TEXT);
  if (!first->unit->operand)
    return WAIVED(WAIVER_ROLE, str("not included twice, since no #include can hold the name"));
  return is_read_once(evidence, first) ? INFERRED(INFERENCE_GUARD_HOLDS) : (Outcome){0};
}

/* Returns the headers in which another's missing guard may hide their own. */
static List *check_headers(Evidence *evidence, Compiler *compiler, const List *headers) {
  List *firsts = list_new(), *asked = list_new(), *again = list_new();
  EACH (const Compilation *, first, headers) {
    Outcome inferred = infer(evidence, first);
    if (inferred.state) {
      evidence_close(evidence, CHECK_TWICE, first, inferred);
    } else {
      list_add(firsts, first);
      list_add(asked, ask_twice(compiler, first));
    }
  }
  compiler_finish(compiler);
  EACH (const Compilation *, first, firsts) {
    const Compilation *twice = asked->pdata[first_index];
    Outcome outcome = examine(evidence, first, twice);
    evidence_close(evidence, CHECK_TWICE, first, outcome);
    Str blamed = outcome.state == STATE_FAILED ? ((const Fault *)outcome.cause)->at.file : NULL;
    if (blamed && blamed != first->unit->path && !list_has(twice->job->once, blamed) &&
        list_has(first->unit->own_files, blamed))
      list_add(again, first);
  }
  return again;
}

void twice_check(Evidence *evidence, Compiler *compiler, const List *compilations) {
  if (!(evidence->needs & (NEED_TWICE | NEED_PAIRS)))
    return;
  List *headers = list_new();
  EACH (const Compilation *, first, compilations)
    if (first->unit->kind == UNIT_HEADER)
      list_add(headers, first);
  while (headers->len)
    headers = check_headers(evidence, compiler, headers);
}
