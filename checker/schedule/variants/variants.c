#include "checker/schedule/variants/variants.h"

#include "checker/diagnose/providers.h"
#include "checker/schedule/alone/twice.h"
#include "checker/schedule/variants/discovered.h"
#include "checker/schedule/variants/guessed_standards.h"

/* A setting can bring further features within reach, and so list further settings. */
static void try_declared(Obligations *obligations, Queue *queue) {
  for (List *due; (due = obligations_list(obligations, TOPIC_DECLARED))->len;) {
    EACH (const Due *, each, due)
      queue_add(queue, each);
    queue_run(queue);
  }
}

void variants_check(Obligations *obligations, Evidence *evidence, Compiler *compiler) {
  Queue *queue = queue_new(evidence, compiler);
  Discovery *discovery = discovery_new(queue);
  try_declared(obligations, queue);
  discovery_try_singles(discovery, obligations_list(obligations, TOPIC_DISCOVERED));
  discovery_try_nested(discovery, obligations_list(obligations, TOPIC_NESTED));
  discovery_try_branch_pairs(discovery, obligations_list(obligations, TOPIC_BRANCH_PAIRS));
  guessed_standards_try(queue, obligations_list(obligations, TOPIC_STANDARDS));
  providers_find(compiler, evidence->faults);
  twice_check(evidence, compiler, queue->done);
}
