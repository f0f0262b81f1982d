#include "checker/schedule/variants/queue.h"

#include "checker/ledger/errors.h"
#include "checker/schedule/alone/alone.h"
#include "rules/policy/platform_excuses.h"

enum { LONG_QUEUE = 150 };

Queue *queue_new(Evidence *evidence, Compiler *compiler) {
  Queue queue = {.evidence = evidence,
                 .compiler = compiler,
                 .pending = list_new(),
                 .done = list_new(),
                 .asked = map_new()};
  return COPY(queue);
}

bool queue_add(Queue *queue, const Due *due) {
  const Configuration *configuration = due->obligation->configuration;
  if (!map_add(queue->asked, due->obligation))
    return false;
  list_add(queue->pending,
           alone_new(due->from->unit, configuration->language, configuration->variant));
  return true;
}

/* The errors that the unit does not have by default. After one that it has, only those on lines
   that the macros bring in are sure not to follow from it. */
static const List *new_errors(const Compilation *compilation, const Compilation *usual) {
  List *fresh = list_new();
  bool derailed = false;
  EACH (const Error *, error, compilation->errors) {
    FaultKind kind = error->diag->kind;
    bool known = errors_have(usual->errors, error);
    derailed |= known && kind != FAULT_REDEFINITION &&
                (kind != FAULT_MISSING_NAME || usual->errors->len > 1);
    if (!known && (!derailed || !compilation_reads(usual, error->diag->at) ||
                   (kind == FAULT_REDEFINITION && error->other.file != error->diag->at.file)))
      list_add(fresh, error);
  }
  return fresh;
}

static void close_all(Evidence *evidence, const Compilation *compilation, Outcome outcome) {
  for (Check check = CHECK_ALONE; check <= CHECK_TWICE; check++)
    evidence_close(evidence, check, compilation, outcome);
}

static void keep_variant(Evidence *evidence, Compilation *compilation) {
  evidence_add_compilation(evidence, compilation);
  if (compilation->unit->kind != UNIT_HEADER)
    return;
  if ((compilation->excuse = excuse_for_platform(evidence, compilation)).state) {
    close_all(evidence, compilation, compilation->excuse);
    return;
  }
  const Compilation *usual =
      alone_find(evidence, compilation->unit, compilation->configuration->language, NULL);
  if (!compilation->same_as) {
    Fault *first = list_first(alone_record(evidence, compilation, new_errors(compilation, usual)));
    if (!compilation->clean)
      compilation->blocker = first ? first : usual->blocker;
    if (compilation->clean ||
        !project_guesses(evidence->project, compilation->configuration->variant))
      alone_record(evidence, compilation, compilation->clashes);
  }
  alone_close(evidence, compilation);
}

void queue_run(Queue *queue) {
  List *compilations = queue->pending;
  queue->pending = list_new();
  alone_compile(queue->compiler, compilations);
  EACH (Compilation *, compilation, compilations) {
    Outcome excuse = excuse_for_other_port(queue->evidence, compilation);
    if (excuse.state) {
      close_all(queue->evidence, compilation, excuse);
      continue;
    }
    keep_variant(queue->evidence, compilation);
    if (!compilation->excuse.state)
      list_add(queue->done, compilation);
  }
}

void queue_run_if_long(Queue *queue) {
  if (queue->pending->len >= LONG_QUEUE)
    queue_run(queue);
}
