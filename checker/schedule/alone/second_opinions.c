#include "checker/schedule/alone/second_opinions.h"

#include "checker/project/toolchain/judges.h"
#include "checker/schedule/alone/alone.h"

static const Judge *judge_named(const Project *project, Str name) {
  EACH (const Judge *, judge, project->judges)
    if (judge->name == name)
      return judge;
  g_assert_not_reached();
}

static Compilation *ask(Evidence *evidence, Compiler *compiler, const Due *due) {
  const Compilation *known = due->from;
  Compilation *judged = COPY(*known);
  judged->configuration = due->obligation->configuration;
  Str name = judged->configuration->variant->compiler;
  evidence_add_platform(evidence, judged->configuration->variant);
  Job job = {.language = known->job->language,
             .flags = known->job->flags,
             .variant = variant_union(known->job->variant, judged->configuration->variant),
             .includes = known->job->includes,
             .command = judge_command(evidence->project, judge_named(evidence->project, name),
                                      known->unit, known->job)};
  compiler_ask_job(compiler, judged, &job, NULL);
  return judged;
}

static Outcome record(Evidence *evidence, Compilation *judged) {
  judged->blocker = list_first(alone_record(evidence, judged, judged->errors));
  if (judged->facts->failure)
    return BLOCKED(judged->facts->failure, NULL);
  return judged->blocker ? FAILED(judged->blocker) : PROVED(judged->facts);
}

void second_opinions_ask(Evidence *evidence, Compiler *compiler, const List *due) {

  EACH (const Due *, each, due)
    list_add(evidence->judged, ask(evidence, compiler, each));
  compiler_finish(compiler);
  EACH (Compilation *, judged, evidence->judged)
    evidence_close(evidence, CHECK_ALONE, judged, record(evidence, judged));
}
