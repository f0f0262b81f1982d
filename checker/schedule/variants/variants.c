#include "checker/schedule/variants/variants.h"

#include "checker/diagnose/providers.h"
#include "checker/schedule/alone/twice.h"
#include "checker/schedule/variants/discovered.h"
#include "checker/schedule/variants/screens.h"

/* A setting can bring further features within reach, and so list further settings. */
static void try_declared(Obligations *obligations, Queue *queue) {
  for (List *due; (due = obligations_list(obligations, TOPIC_DECLARED))->len;) {
    EACH (const Due *, each, due)
      queue_add(queue, each);
    queue_run(queue);
  }
}

static void try_standards(Queue *queue) {
  Evidence *evidence = queue->evidence;
  List *defaults = list_new();
  EACH (const Compilation *, each, evidence->compilations)
    if (!each->configuration->variant->count)
      list_add(defaults, each);
  EACH (const Suspect *, suspect, screens_run(evidence, queue->compiler, defaults)) {
    Due due = {.from = suspect->usual,
               .obligation = evidence_obligation(
                   evidence, CHECK_ALONE, suspect->usual->unit,
                   configuration_get(suspect->usual->configuration->language, suspect->variant))};
    queue_add(queue, &due);
  }
  queue_run(queue);
}

void variants_check(Obligations *obligations, Evidence *evidence, Compiler *compiler) {
  Queue *queue = queue_new(evidence, compiler);
  Discovery *discovery = discovery_new(queue);
  try_declared(obligations, queue);
  discovery_try_singles(discovery, obligations_list(obligations, TOPIC_DISCOVERED));
  discovery_try_nested(discovery, obligations_list(obligations, TOPIC_NESTED));
  discovery_try_branch_pairs(discovery, obligations_list(obligations, TOPIC_BRANCH_PAIRS));
  try_standards(queue);
  providers_find(compiler, evidence->faults);
  twice_check(evidence, compiler, queue->done);
}
