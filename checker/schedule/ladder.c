/* Settles each unit's language by trying the likely ones in turn. */
#include "checker/diagnose/errors.h"
#include "checker/project/units.h"
#include "checker/schedule/stages.h"
#include "checker/schedule/trials.h"
#include "checker/source/text.h"

typedef struct {
  Unit *unit;
  Language ladder[LANGUAGE_COUNT];
  Trial *best, *pending;
  Str obstacle;
  bool obstacle_is_first, done;
} Climb;

/* C++ forgives a C header that forgets <stdbool.h> or a struct tag. Its C users do not. */
static bool is_broken_c(Explorer *explorer, const Trial *trial) {
  const Error *first = list_first(errors_of(explorer, trial->scene.facts));
  if (trial->scene.language != LANGUAGE_C || (first && first->kind == FAULT_MISSING_INCLUDE))
    return false;
  if (language_signs(trial->unit->path) & SIGN_FOR_C)
    return !(language_signs_of(trial->unit) & SIGN_CXX);
  EACH (const Error *, error, errors_of(explorer, trial->scene.facts))
    if (error->kind != FAULT_MISSING_NAME && !g_str_has_prefix(error->diag->text, "must use"))
      return false;
  return !explorer->dialect.has_cxx;
}

/* An early stop leaves few errors, but says more against a language than many later ones. */
static guint badness(Explorer *explorer, const Trial *trial) {
  enum { STOP = 10000 };
  guint count = 0;
  EACH (const Error *, error, errors_of(explorer, trial->scene.facts))
    count +=
        error->kind == FAULT_MISSING_INCLUDE || error->kind == FAULT_ERROR_DIRECTIVE ? STOP : 1;
  return count;
}

static bool is_gpu(const Trial *trial) { return trial->scene.language >= LANGUAGE_CUDA; }

static void judge(Explorer *explorer, Climb *climb) {
  Trial *trial = g_steal_pointer(&climb->pending), *best = climb->best;
  bool better =
      !best || trial->scene.facts->failure || badness(explorer, trial) < badness(explorer, best);
  /* C is lax about much, so with errors in both it is not the likelier for having fewer. */
  if (best && !trial->clean && trial->scene.language == LANGUAGE_C)
    better = false;
  if (better && (!best || is_gpu(trial) || !is_broken_c(explorer, best)))
    climb->best = trial;
  const Error *first = list_first(errors_of(explorer, trial->scene.facts));
  /* Only C has fewer headers than the other languages. */
  bool lacks_file = first && first->kind == FAULT_MISSING_INCLUDE &&
                    trial->scene.language == LANGUAGE_CXX &&
                    language_signs(trial->unit->path) & SIGN_CXX;
  climb->done = trial->clean || trial->scene.facts->failure || lacks_file;
}

static void step(Explorer *explorer, Climb *climb, guint rung) {
  Language language = climb->ladder[rung];
  climb->done |= !language;
  if (climb->done)
    return;
  Str obstacle = trial_obstacle(explorer, climb->unit, language);
  if (!obstacle) {
    climb->pending = trial_ask(explorer, climb->unit, language, NULL);
  } else if (!climb->obstacle) {
    climb->obstacle = obstacle;
    climb->obstacle_is_first = rung == 0;
  }
}

static bool misses_gpu_keywords(Explorer *explorer, const Trial *trial) {
  const Error *first = list_first(errors_of(explorer, trial->scene.facts));
  return first && (str_starts_with_any(first->name,
                                       "__ threadIdx blockIdx blockDim thrust/ cub/ cuda hip/") ||
                   first->kind == FAULT_ERROR_DIRECTIVE);
}

static void conclude(Explorer *explorer, const Climb *climb) {
  Trial *best = climb->best;
  if (!best || (!best->clean && climb->obstacle &&
                (climb->obstacle_is_first || misses_gpu_keywords(explorer, best)))) {
    climb->unit->language = LANGUAGE_NONE;
    explorer_give_up(explorer, climb->unit, climb->obstacle);
    return;
  }
  climb->unit->language = best->scene.language;
  trial_keep(explorer, best);
}

/* Whether `includer` sets a macro on which the #error depends, as a key to a private header. */
static bool holds_key(const Unit *includer, Place stop) {
  const Directive *test = text_branch_at(text_get(stop.file), stop.line);
  for (; test; test = test->earlier ? test->earlier : test->branch)
    EACH (const Token *, token,
          directive_is_test(test) && test != text_get(stop.file)->wrapper ? directive_tested(test)
                                                                          : NULL)
      if (text_find_define(text_get(includer->path), token->text))
        return true;
  return false;
}

static bool is_private(Explorer *explorer, const Unit *unit) {
  const Trial *trial = unit->kind == UNIT_HEADER ? trial_default(unit) : NULL;
  const Error *stop = NULL;
  EACH (const Error *, error, trial ? errors_of(explorer, trial->scene.facts) : NULL)
    if (!stop && error->kind == FAULT_ERROR_DIRECTIVE)
      stop = error;
  EACH (const Unit *, other, stop ? explorer->project->units : NULL) {
    const Trial *includer =
        other->kind == UNIT_HEADER && other != unit ? trial_default(other) : NULL;
    if (includer &&
        ((includer->clean && facts_reach(includer->scene.facts, unit->path)) ||
         (other->path != stop->diag->at.file && list_has(other->own_files, unit->path) &&
          !list_has(unit->own_files, other->path) && holds_key(other, stop->diag->at))))
      return true;
  }
  return false;
}

/* A private header is checked as part of those that include it. */
static void set_private_apart(Explorer *explorer) {
  Project *project = explorer->project;
  Map *before = map_new();
  EACH (Unit *, unit, project->units) {
    unit->is_private |= is_private(explorer, unit);
    map_set(before, unit, unit->focus);
  }
  units_set_focus(project, explorer->toolchain);
  List *again = list_new();
  EACH (Unit *, unit, project->units)
    if (unit->is_private && trial_default(unit)) {
      g_ptr_array_remove(explorer->evidence->trials, trial_default(unit));
      g_ptr_array_set_size(unit->trials, 0);
    } else if (trial_default(unit) &&
               list_length(unit->focus) != list_length(map_get(before, unit))) {
      list_add(again, trial_ask(explorer, unit, unit->language, NULL));
    }
  trials_finish(explorer);
  EACH (Trial *, trial, again)
    trial_keep(explorer, trial);
}

void ladder_climb(Explorer *explorer) {
  List *climbs = list_new();
  EACH (Unit *, unit, explorer->project->units) {
    if (unit->kind == UNIT_VENDOR || unit->is_private ||
        (unit->kind == UNIT_SOURCE && !explorer_needs(explorer, NEED_SOURCES)))
      continue;
    Climb *climb = NEW(Climb);
    climb->unit = unit;
    language_ladder(explorer->toolchain, &explorer->dialect, unit, climb->ladder);
    list_add(climbs, climb);
  }
  for (guint rung = 0; rung < LANGUAGE_COUNT; rung++) {
    EACH (Climb *, climb, climbs)
      step(explorer, climb, rung);
    trials_finish(explorer);
    EACH (Climb *, climb, climbs)
      if (climb->pending)
        judge(explorer, climb);
  }
  EACH (const Climb *, climb, climbs)
    conclude(explorer, climb);
  set_private_apart(explorer);
}
