#include "rules/policy/warnings.h"

#include "checker/ledger/errors.h"
#include "checker/project/toolchain/standards.h"

/* Where clang stands in for another compiler, its own doubts are nobody's warnings. */
static bool is_of_stand_in(const Compilation *compilation, const Diag *diag) {
  Language language = compilation->configuration->language;
  return str_in(diag->option, "-Wunknown-warning-option") ||
         (language >= LANGUAGE_SYCL_DEVICE && language < LANGUAGE_HIP) ||
         (language == LANGUAGE_SYCL &&
          str_starts_with_any(diag->option, "-Wunknown- -Wignored-attributes"));
}

/* Any other is the business of the header that has it alone. */
static bool arises_in_focus(const Compilation *compilation, const Error *warning) {
  bool arises = list_has(compilation->focus, warning->diag->at.file);
  EACH (const Diag *, note, warning->notes)
    arises |= note->detail == DETAIL_INSTANTIATION && list_has(compilation->focus, note->at.file);
  return arises;
}

bool warning_is_newly_deprecated(const Compilation *usual, const Diag *warning) {
  EACH_FACT (Diag, diag, usual->facts, diags)
    if (diag->option == warning->option && place_compare(&diag->at, &warning->at) == 0)
      return false;
  return str_starts_with_any(warning->option, "-Wdeprecated");
}

bool warnings_count_in(const Project *project, const Configuration *configuration) {
  const Variant *variant = configuration->variant;
  return !project_guesses(project, variant) ||
         (variant->count == 1 && variant->standard == standard_newest(configuration->language));
}

List *errors_warnings(const Evidence *evidence, const Compilation *compilation) {
  const Project *project = evidence->project;
  List *warnings = list_new();
  if (!compilation->clean || compilation->same_as || compilation->unit->kind != UNIT_HEADER ||
      !warnings_count_in(project, compilation->configuration) ||
      list_has(compilation->job->flags, str("-w")))
    return warnings;
  EACH (const Diag *, diag, compilation->facts->diags) {
    if (diag->level != DIAG_WARNING || diag->in_system_header ||
        !project_checks(project, diag->at.file) || is_of_stand_in(compilation, diag))
      continue;
    const Error *warning = error_read(compilation->facts->diags, diag_index);
    /* Between two files, a macro's second definition is a clash. */
    if ((diag->kind == FAULT_OTHER || warning->other.file == diag->at.file) &&
        arises_in_focus(compilation, warning))
      list_add(warnings, warning);
  }
  return warnings;
}
