#include "checker/obligations/headers.h"

#include "checker/project/toolchain/judges.h"
#include "checker/project/tree/install.h"
#include "rules/policy/warnings.h"

static void add_due(Evidence *evidence, Check check, const Compilation *from,
                    const Configuration *configuration, List *due) {
  Due item = {.obligation = evidence_obligation(evidence, check, from->unit, configuration),
              .from = from};
  list_add(due, COPY(item));
}

void headers_list_basics(Evidence *evidence, const Compilation *from) {
  evidence_obligation(evidence, CHECK_ALONE, from->unit, from->configuration);
  evidence_obligation(evidence, CHECK_CONTENTS, from->unit, from->configuration);
  if (evidence->needs & NEED_TWICE && from->unit->kind == UNIT_HEADER)
    evidence_obligation(evidence, CHECK_TWICE, from->unit, from->configuration);
}

static bool asks_for_errors(const Job *job) {
  EACH (Str, flag, job->flags)
    if (job_without_errors(flag) != flag)
      return true;
  return false;
}

void headers_list_warnings(Evidence *evidence, const Compilation *from, Map *seen, List *due) {
  if (!asks_for_errors(from->job) ||
      project_guesses(evidence->project, from->configuration->variant))
    return;
  bool has_new = false;
  EACH (const Error *, warning, errors_warnings(evidence, from))
    has_new |= map_add(map_map(seen, from->job->flags), place_key(&warning->diag->at));
  if (has_new)
    add_due(evidence, CHECK_WARNINGS, from, from->configuration, due);
}

/* What clang rejects is on record already. */
static bool is_to_judge(const Evidence *evidence, const Compilation *known) {
  const Variant *variant = known->configuration->variant;
  const Subject *subject = subject_of(evidence, known->unit);
  return known->clean && known->unit->kind == UNIT_HEADER && !known->same_as &&
         !subject->out_of_scope && !language_is_device(known->configuration->language) &&
         !project_guesses(evidence->project, variant) && !variant->target &&
         !subject_target(evidence, known->unit);
}

void headers_list_judges(Evidence *evidence, const Compilation *from, List *due) {
  if (!is_to_judge(evidence, from))
    return;
  Language language = from->configuration->language;
  EACH (const Judge *, judge, evidence->project->judges) {
    const Configuration *judged =
        configuration_get(language, variant_plus(from->configuration->variant,
                                                 choice_of_platform(CHOICE_COMPILER, judge->name)));
    if (judge_takes(judge, language))
      add_due(evidence, CHECK_ALONE, from, judged, due);
    else if (from == alone_default(evidence, from->unit))
      obligation_close(evidence_obligation(evidence, CHECK_ALONE, from->unit, judged),
                       WAIVED(WAIVER_ROLE, str_f("%s, which is not for %s",
                                                 language_title(language), judge->name)));
  }
}

static bool lacks_a_file(const Compilation *compilation) {
  EACH (const Diag *, diag, compilation->trace->diags)
    if (diag->kind == FAULT_MISSING_INCLUDE)
      return true;
  return false;
}

static void waive_installed(Evidence *evidence, Str path, const char *reason) {
  ledger_note(evidence->ledger, (Obligation){.check = CHECK_INSTALLED,
                                             .file = path,
                                             .outcome = WAIVED(WAIVER_ROLE, str(reason))});
}

void headers_list_installed(Evidence *evidence, const Compilation *from, List *due) {
  const Unit *unit = from->unit;
  if (unit->kind != UNIT_HEADER || from->same_as || !unit->operand || lacks_a_file(from))
    return;
  if (map_has(evidence->project->install->copies, unit->path))
    add_due(evidence, CHECK_INSTALLED, from, from->configuration, due);
  else
    waive_installed(evidence, unit->path, "not installed, and so checked only in the source tree");
}

void headers_note_only_installed(Evidence *evidence) {
  EACH (Str, path, evidence->project->install->further)
    waive_installed(
        evidence, path,
        "installed but not in the checked tree, and so checked only where it is included");
}
