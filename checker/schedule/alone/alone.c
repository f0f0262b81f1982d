#include "checker/schedule/alone/alone.h"

#include "checker/diagnose/causes.h"
#include "checker/diagnose/providers.h"
#include "checker/ledger/faults.h"
#include "checker/schedule/alone/repeats.h"
#include "checker/schedule/share/share.h"
#include "rules/policy/counted_errors.h"

Compilation *alone_new(const Unit *unit, Language language, const Variant *variant) {
  return compilation_new(language, variant, list_of(unit, NULL));
}

static void reuse_facts(const Compiler *compiler, Compilation *compilation, const Facts *facts) {
  Job job = compiler_job(compiler, compilation, 0);
  compilation->job = COPY(job);
  compilation->facts = facts;
  errors_sort(compiler->evidence, compilation);
}

void alone_compile(Compiler *compiler, const List *compilations) {
  EACH (Compilation *, compilation, compilations)
    compiler_ask_trace(compiler, compilation);
  compiler_finish(compiler);
  Batch *batch = batch_new(compiler->evidence, compilations);
  List *to_parse = list_new();
  EACH (Compilation *, compilation, compilations) {
    const Compilation *same = repeats_find_same(compiler->evidence, compilation);
    if (same) {
      const Configuration *configuration = compilation->configuration;
      *compilation = *same;
      compilation->configuration = configuration;
      compilation->same_as = same;
    } else if (compilation->trace->failure) {
      /* A parse would only meet the same limit. */
      reuse_facts(compiler, compilation, compilation->trace);
    } else {
      compilation->focus = batch_focus(batch, compilation);
      const Compilation *same_code = repeats_find_same_code(compiler->evidence, compilation);
      if (same_code)
        reuse_facts(compiler, compilation, same_code->facts);
      else
        list_add(to_parse, compilation);
    }
  }
  share_compile(compiler, batch, to_parse);
}

List *alone_record(Evidence *evidence, const Compilation *compilation, const List *errors) {
  List *faults = list_new();
  EACH (const Fault *, cause, causes_of(evidence, compilation, errors))
    list_add(faults, faults_add(evidence, cause));
  return faults;
}

void alone_close(Evidence *evidence, const Compilation *compilation) {
  Str failure = compilation->facts->failure;
  Fault *blocker = compilation->blocker;
  Outcome alone = compilation->same_as ? INFERRED(INFERENCE_SAME_TEXT) : PROVED(compilation->facts);
  Outcome contents = alone;
  EACH (const OldUse *, use, compilation->old_uses) {
    alone = FAILED(use);
    if (strchr(use->rename->old_name, '<'))
      contents = BLOCKED(str_f("it lacks what %s declared", use->rename->old_name), use);
  }
  if (failure) {
    alone = contents = BLOCKED(failure, NULL);
  } else if (!compilation->clean) {
    g_assert(blocker);
    blocker->blocks = true;
    alone = FAILED(blocker);
    contents = BLOCKED(fault_describe(evidence->project, "it does not compile", blocker), blocker);
  }
  evidence_close(evidence, CHECK_ALONE, compilation, alone);
  evidence_close(evidence, CHECK_CONTENTS, compilation, contents);
}

typedef struct {
  Compilation *compilation;
  Fault *first;
  List *causes;
} Failure;

/* Returns whether another parse can now get further. */
static bool work_around(Evidence *evidence, const Failure *failure) {
  const Compilation *compilation = failure->compilation;
  const Fault *fault = failure->first;
  Subject *subject = subject_edit(evidence, compilation->unit);
  if (fault->kind == FAULT_REENTRY) {
    list_add_once(evidence->unguarded, fault->at.file);
    return !list_has(compilation->job->once, fault->at.file);
  }
  return fault->provider && compilation->unit->operand &&
         compilation->configuration->language == subject->language &&
         list_add_once(subject->added, fault->provider);
}

/* Returns the compilations to go on with. */
static List *examine(Evidence *evidence, Compiler *compiler, const List *compilations) {
  List *failures = list_new(), *firsts = list_new(), *again = list_new();
  EACH (const Compilation *, compilation, compilations)
    evidence_add_compilation(evidence, compilation);
  EACH (Compilation *, compilation, compilations) {
    if (compilation->unit->kind != UNIT_HEADER)
      continue;
    alone_record(evidence, compilation, compilation->clashes);
    Failure failure = {.compilation = compilation,
                       .causes = causes_of(evidence, compilation, compilation->errors)};
    if (!failure.causes->len) {
      alone_close(evidence, compilation);
      continue;
    }
    list_add_once(firsts, failure.first = faults_add(evidence, list_first(failure.causes)));
    list_add(failures, COPY(failure));
  }
  providers_find(compiler, firsts);
  EACH (const Failure *, failure, failures) {
    Compilation *compilation = failure->compilation;
    if (work_around(evidence, failure)) {
      evidence_close(evidence, CHECK_ALONE, compilation, FAILED(failure->first));
      list_add(again, alone_new(compilation->unit, compilation->configuration->language, NULL));
      continue;
    }
    EACH (const Fault *, cause, failure->causes)
      if (cause_index)
        faults_add(evidence, cause);
    compilation->blocker = failure->first;
    alone_close(evidence, compilation);
  }
  return again;
}

void alone_examine(Evidence *evidence, Compiler *compiler, const List *compilations) {
  while ((compilations = examine(evidence, compiler, compilations))->len)
    alone_compile(compiler, compilations);
}
