#include "checker/schedule/alone/fatal_warnings.h"

#include "checker/diagnose/errors.h"

static bool asks_for_errors(const Job *job) {
  EACH (Str, flag, job->flags)
    if (job_without_errors(flag) != flag)
      return true;
  return false;
}

void fatal_warnings_find(Evidence *evidence, Compiler *compiler) {
  List *asked = list_new();
  Map *seen = map_new();
  EACH (const Compilation *, known, evidence->compilations) {
    bool has_new = false;
    EACH (const Error *, warning,
          asks_for_errors(known->job) &&
                  !project_guesses(evidence->project, known->configuration->defines)
              ? errors_warnings(evidence, known)
              : NULL)
      has_new |= map_add(map_map(seen, known->job->flags), place_key(&warning->diag->at));
    if (!has_new)
      continue;
    Job job = {known->job->language,      known->job->flags,  known->job->defines,
               known->job->includes,      known->job->source, .once = known->job->once,
               .wants = WANT_USERS_ERRORS};
    list_add(asked, COPY(*known));
    compiler_ask_job(compiler, list_last(asked), &job, NULL);
  }
  compiler_finish(compiler);
  EACH (const Compilation *, strict, asked) {
    EACH (const Diag *, diag, strict->facts->diags)
      if (diag->level == DIAG_ERROR && diag->at.file)
        map_add(evidence->fatal_warnings, place_key(&diag->at));
    if (strict->facts->failure)
      ledger_note(evidence->ledger,
                  (Obligation){CHECK_CONTENTS, strict->unit->path, strict->configuration, true,
                               BLOCKED(strict->facts->failure, NULL)});
  }
}
