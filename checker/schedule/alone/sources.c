#include "checker/schedule/alone/sources.h"

#include "checker/diagnose/causes.h"
#include "checker/ledger/faults.h"
#include "checker/schedule/alone/alone.h"

/* The symbol, if the error is clang's own rejection of two __global__ functions that share it. */
static Str shared_kernel_symbol(const Compilation *compilation, const Fault *cause) {
  if (cause->kind != FAULT_REDEFINITION)
    return NULL;
  guint sides = 0;
  EACH (const Launch *, launch, compilation->facts->launches) {
    sides += launch->kind == LAUNCH_GLOBAL && (place_compare(&launch->at, &cause->at) == 0 ||
                                               place_compare(&launch->at, &cause->other) == 0);
    if (sides == 2)
      return launch->name_key;
  }
  return NULL;
}

static Outcome outcome_of(Evidence *evidence, const Compilation *compilation) {
  const Project *project = evidence->project;
  if (project_guesses(project, compilation->configuration->variant))
    return WAIVED(WAIVER_ROLE, str("sources that do not parse under a discovered macro"));
  Outcome outcome = {0};
  EACH (const Fault *, cause, causes_of(evidence, compilation, compilation->errors)) {
    Fault *known = cause->kind == FAULT_DEVICE_CALL ? faults_add(evidence, cause)
                                                    : faults_find(evidence, cause);
    const void *accounts = known ? (const void *)known : shared_kernel_symbol(compilation, cause);
    if (known)
      list_add_once(known->affected, compilation->unit);
    Str reason = fault_describe(
        project,
        str_f("it does not parse as %s", language_title(compilation->configuration->language)),
        cause);
    if (cause->kind == FAULT_MISSING_INCLUDE)
      reason = str_f("%s; give its flags with -p BUILD or after --, or exclude it", reason);
    if (!outcome.state || (outcome.cause && !accounts))
      outcome = BLOCKED(reason, accounts);
  }
  return outcome;
}

void sources_close(Evidence *evidence) {
  EACH (const Compilation *, compilation, evidence->compilations) {
    if (compilation->unit->kind != UNIT_SOURCE)
      continue;
    if (!compilation->errors->len) {
      alone_close(evidence, compilation);
      continue;
    }
    Outcome outcome = outcome_of(evidence, compilation);
    evidence_close(evidence, CHECK_ALONE, compilation, outcome);
    evidence_close(evidence, CHECK_CONTENTS, compilation, outcome);
  }
}
