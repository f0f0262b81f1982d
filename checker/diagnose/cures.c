/* Finds the macro that makes a fault go away, and proves it with a parse. */
#include "checker/diagnose/errors.h"
#include "checker/schedule/stages.h"
#include "checker/source/conventions.h"

enum { CANDIDATE_LIMIT = 8 };

typedef struct {
  Fault *fault;
  Str define;
  const Scene *scene;
} Attempt;

static bool can_be_cured(const Fault *fault) {
  return fault->kind != FAULT_REENTRY && fault->kind != FAULT_VANISHED &&
         fault->kind != FAULT_MACRO_REDEFINITION && !fault->provider;
}

/* The macros that decide what the files on the way to the place include or say. */
static void add_candidates(Explorer *explorer, const Fault *fault, Str file, List *defines) {
  const Facts *facts = fault->scene.facts;
  for (const Entry *entry = file ? facts_entry(facts, file) : NULL; entry;
       entry = facts_parent(facts, entry))
    EACH (const Feature *, feature, reach_file(explorer->reach, entry->path))
      EACH (Str, define, feature->defines)
        if (!list_has(fault->scene.defines, define))
          list_add_once(defines, define);
}

/* A switch that chooses an include on the way may be no feature: its file need not be checked. */
static void add_choosers(const Fault *fault, Str file, List *defines) {
  const Facts *facts = fault->scene.facts;
  const Entry *entry = file ? facts_entry(facts, file) : NULL;
  for (; entry && facts_parent(facts, entry); entry = facts_parent(facts, entry)) {
    const Text *includer = text_get(facts_parent(facts, entry)->path);
    for (const Directive *test = text_branch_at(includer, entry->line); test; test = test->earlier)
      EACH (const Token *, token, directive_is_test(test) ? directive_tested(test) : NULL)
        if (!macro_belongs_to_platform(token->text) && !list_has(fault->scene.defines, token->text))
          list_add_once(defines, token->text);
  }
}

static void find_in_trials(Fault *fault) {
  const Unit *unit = list_first(fault->scene.units);
  EACH (const Trial *, trial, fault->scene.units->len == 1 ? unit->trials : NULL) {
    if (!trial->clean || trial->scene.language != fault->scene.language ||
        list_length(trial->scene.defines) != list_length(fault->scene.defines) + 1 ||
        !list_has_all(trial->scene.defines, fault->scene.defines))
      continue;
    EACH (Str, define, trial->scene.defines)
      if (!fault->cure && !list_has(fault->scene.defines, define))
        fault->cure = define;
  }
}

/* With --changed-since, a fault that no change touches is not reported. */
static bool is_in_scope(const Project *project, const Fault *fault) {
  EACH (const Unit *, unit, list_concat(fault->scene.units, fault->affected))
    if (!unit->out_of_scope)
      return true;
  EACH (Str, define, fault->scene.job->defines)
    if (map_has(project->touched_words, define_name(define)))
      return true;
  return false;
}

void cures_find(Explorer *explorer) {
  List *attempts = list_new();
  EACH (Fault *, fault, explorer->evidence->faults) {
    if (can_be_cured(fault))
      find_in_trials(fault);
    if (!can_be_cured(fault) || fault->cure || !is_in_scope(explorer->project, fault))
      continue;
    List *defines = list_new();
    add_candidates(explorer, fault, fault->diag->at.file, defines);
    add_candidates(explorer, fault, fault->at.file, defines);
    add_candidates(explorer, fault, fault->other.file, defines);
    if (fault->kind == FAULT_REDEFINITION && explorer->project->settings->discover) {
      add_choosers(fault, fault->diag->at.file, defines);
      add_choosers(fault, fault->other.file, defines);
    }
    EACH (Str, define, defines) {
      List *setting = setting_complete(explorer->project,
                                       defines_union(fault->scene.defines, list_of(define, NULL)));
      bool tried = fault->scene.units->len == 1 &&
                   trial_find(list_first(fault->scene.units), fault->scene.language, setting);
      if (!setting || tried || define_index >= CANDIDATE_LIMIT)
        continue;
      Attempt attempt = {
          fault, define,
          scene_ask(explorer, fault->scene.language, fault->scene.units, setting, 0)};
      list_add(attempts, COPY(attempt));
    }
  }
  scenes_finish(explorer);
  EACH (const Attempt *, attempt, attempts)
    if (!attempt->fault->cure && facts_are_clean(explorer, attempt->scene->facts))
      attempt->fault->cure = attempt->define;
}
