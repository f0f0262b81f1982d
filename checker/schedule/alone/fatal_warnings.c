#include "checker/schedule/alone/fatal_warnings.h"

void fatal_warnings_find(Evidence *evidence, Compiler *compiler, const List *due) {
  List *asked = list_new();
  EACH (const Due *, each, due) {
    const Job *known = each->from->job;
    Job job = {.language = known->language,
               .flags = known->flags,
               .variant = known->variant,
               .includes = known->includes,
               .source = known->source,
               .once = known->once,
               .wants = WANT_USERS_ERRORS};
    list_add(asked, COPY(*each->from));
    compiler_ask_job(compiler, list_last(asked), &job, NULL);
  }
  compiler_finish(compiler);
  EACH (const Compilation *, strict, asked) {
    const Facts *facts = strict->facts;
    EACH (const Diag *, diag, facts->diags)
      if (diag->level == DIAG_ERROR && diag->at.file)
        map_add(evidence->fatal_warnings, place_key(&diag->at));
    evidence_close(evidence, CHECK_WARNINGS, strict,
                   facts->failure ? BLOCKED(facts->failure, NULL) : PROVED(facts));
  }
}
