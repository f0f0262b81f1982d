/* A source that does not parse hides its kernels. */
#include "checker/schedule/faults.h"
#include "checker/schedule/stages.h"

static Str describe(const Explorer *explorer, const Trial *trial, const Fault *cause) {
  Str setting = list_length(trial->scene.defines)
                    ? str_f(" with %s", list_join(trial->scene.defines, " and "))
                    : "";
  Str advice = cause->kind == FAULT_MISSING_INCLUDE
                   ? "; give its flags with -p BUILD or after --, or exclude it"
                   : "";
  return str_f("it does not parse as %s%s: %s:%ld: %s%s", language_title(trial->scene.language),
               setting, project_show(explorer->project, cause->at.file), cause->at.line,
               cause->diag->text, advice);
}

/* Clang itself rejects two __global__ functions with one symbol in one source. */
static bool is_kernel_conflict(const Trial *trial, const Fault *cause) {
  guint sides = 0;
  EACH (const Launch *, launch,
        cause->kind == FAULT_REDEFINITION ? trial->scene.facts->launches : NULL)
    sides += launch->kind == LAUNCH_GLOBAL && (place_compare(&launch->at, &cause->at) == 0 ||
                                               place_compare(&launch->at, &cause->other) == 0);
  return sides == 2;
}

void sources_check(Explorer *explorer) {
  EACH (const Trial *, trial, explorer->evidence->trials) {
    if (trial->unit->kind != UNIT_SOURCE || scene_guesses(explorer->project, &trial->scene))
      continue;
    EACH (const Fault *, cause,
          causes_of(explorer, &trial->scene, errors_of(explorer, trial->scene.facts))) {
      Fault *known = map_get(explorer->faults, cause_key(explorer, cause));
      if (known) {
        list_add_once(known->affected, trial->unit);
        list_add_once(known->blocked, trial->unit);
      } else if (!is_kernel_conflict(trial, cause)) {
        explorer_give_up(explorer, trial->unit, describe(explorer, trial, cause));
      }
    }
  }
}
