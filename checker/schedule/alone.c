/* Each header alone under no macro. A fault that can be worked around is, to see what is behind. */
#include "checker/schedule/faults.h"
#include "checker/schedule/stages.h"
#include "checker/schedule/trials.h"

enum { WORKAROUND_LIMIT = 8 };

typedef struct {
  Trial *trial;
  Fault *fault;
  List *causes;
} Failure;

/* Returns whether another parse can now get further. */
static bool work_around(Explorer *explorer, const Failure *failure) {
  Unit *unit = failure->trial->unit;
  const Fault *fault = failure->fault;
  if (fault->kind == FAULT_REENTRY) {
    list_add_once(explorer->once, fault->at.file);
    return !list_has(failure->trial->scene.job->once, fault->at.file);
  }
  return fault->provider && unit->operand && failure->trial->scene.language == unit->language &&
         list_add_once(unit->aids, fault->provider);
}

static void record_rest(Explorer *explorer, const Failure *failure) {
  list_add_once(failure->fault->blocked, failure->trial->unit);
  EACH (Fault *, cause, failure->causes)
    if (cause_index)
      faults_add(explorer, cause);
}

/* Returns the trials to go on with. */
static List *examine(Explorer *explorer, const List *trials, bool last) {
  List *failures = list_new(), *firsts = list_new(), *again = list_new();
  EACH (Trial *, trial, trials) {
    faults_record(explorer, &trial->scene, macro_clashes_of(explorer, trial->scene.facts));
    List *causes = causes_of(explorer, &trial->scene, errors_of(explorer, trial->scene.facts));
    if (!causes->len)
      continue;
    Failure failure = {trial, faults_add(explorer, list_first(causes)), causes};
    list_add(failures, COPY(failure));
    list_add_once(firsts, failure.fault);
  }
  providers_find(explorer, firsts);
  EACH (const Failure *, failure, failures)
    if (!last && work_around(explorer, failure))
      list_add(again,
               trial_ask(explorer, failure->trial->unit, failure->trial->scene.language, NULL));
    else
      record_rest(explorer, failure);
  return again;
}

static void run_and_keep(Explorer *explorer, const List *trials) {
  trials_finish(explorer);
  EACH (Trial *, trial, trials)
    trial_keep(explorer, trial);
}

static void examine_all(Explorer *explorer, const List *trials) {
  List *headers = list_new();
  EACH (Trial *, trial, trials)
    if (trial->unit->kind == UNIT_HEADER)
      list_add(headers, trial);
  for (guint round = 0; headers->len; round++) {
    headers = examine(explorer, headers, round == WORKAROUND_LIMIT);
    run_and_keep(explorer, headers);
  }
}

static Language second_language(const Explorer *explorer, const Unit *unit, const Map *in_cxx) {
  if (unit->language != LANGUAGE_C)
    return language_device_pass(unit->language);
  bool serves_cxx = language_signs(unit->path) & SIGN_TESTS_CXX || map_has(in_cxx, unit->path) ||
                    list_has(explorer->project->settings->with, str("std"));
  bool only_c = unit->language_is_given || unit->kind != UNIT_HEADER;
  return serves_cxx && !only_c ? explorer->dialect.cxx : LANGUAGE_NONE;
}

void alone_check(Explorer *explorer) {
  examine_all(explorer, list_copy(explorer->evidence->trials));
  Map *in_cxx = map_new();
  EACH (const Trial *, trial, explorer->evidence->trials)
    EACH_ENTRY (entry, trial->unit->kind == UNIT_HEADER && trial->scene.language != LANGUAGE_C
                           ? trial->scene.facts
                           : NULL)
      map_add(in_cxx, entry->path);
  List *further = list_new();
  EACH (const Trial *, trial, explorer->evidence->trials) {
    Language language =
        trial->clean ? second_language(explorer, trial->unit, in_cxx) : LANGUAGE_NONE;
    Str obstacle = language ? trial_obstacle(explorer, trial->unit, language) : NULL;
    if (obstacle)
      explorer_give_up(explorer, trial->unit, obstacle);
    else if (language)
      list_add(further, trial_ask(explorer, trial->unit, language, NULL));
  }
  run_and_keep(explorer, further);
  examine_all(explorer, further);
}
