#include "checker/schedule/alone/second_opinions.h"

#include "checker/project/toolchain/judges.h"
#include "checker/schedule/alone/alone.h"

/* What clang rejects is on record already. */
static bool is_to_judge(const Evidence *evidence, const Compilation *known) {
  const List *defines = known->configuration->defines;
  const Subject *subject = subject_of(evidence, known->unit);
  return known->clean && known->unit->kind == UNIT_HEADER && !known->same_as &&
         !subject->out_of_scope && !language_is_device(known->configuration->language) &&
         !project_guesses(evidence->project, defines) && !defines_value(defines, TARGET_SWITCH) &&
         !subject_target(evidence, known->unit);
}

static void record(Evidence *evidence, Compilation *judged) {
  Str failure = judged->facts->failure;
  judged->blocker = list_first(alone_record(evidence, judged, judged->errors));
  ledger_note(evidence->ledger,
              (Obligation){CHECK_ALONE, judged->unit->path, judged->configuration, true,
                           failure           ? BLOCKED(failure, NULL)
                           : judged->blocker ? FAILED(judged->blocker)
                                             : PASSED});
}

void second_opinions_ask(Evidence *evidence, Compiler *compiler) {
  EACH (const Judge *, judge, evidence->project->judges) {
    const List *platform = list_of(str_f(COMPILER_SWITCH "=%s", judge->name), NULL);
    list_add_all(evidence->platforms, platform);
    EACH (const Compilation *, known, evidence->compilations) {
      Language language = known->configuration->language;
      if (!is_to_judge(evidence, known))
        continue;
      if (!judge_takes(judge, language)) {
        if (known == alone_default(evidence, known->unit))
          ledger_note(
              evidence->ledger,
              (Obligation){CHECK_ALONE, known->unit->path, configuration_get(language, platform),
                           false,
                           WAIVED(WAIVER_ROLE, str_f("%s, which is not for %s",
                                                     language_title(language), judge->name))});
        continue;
      }
      Compilation *judged = COPY(*known);
      Job job = {language, known->job->flags, known->job->defines, known->job->includes,
                 .command = judge_command(evidence->project, judge, known->unit, known->job)};
      judged->configuration =
          configuration_get(language, list_concat(known->configuration->defines, platform));
      job.defines = defines_union(job.defines, platform);
      compiler_ask_job(compiler, judged, &job, NULL);
      list_add(evidence->judged, judged);
    }
  }
  compiler_finish(compiler);
  EACH (Compilation *, judged, evidence->judged)
    record(evidence, judged);
}
