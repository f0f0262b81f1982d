/* Headers without a guard, included twice. */
#include "checker/schedule/faults.h"
#include "checker/schedule/stages.h"
#include "checker/source/text.h"

static bool could_break(const Explorer *explorer, const Trial *trial) {
  const Unit *unit = trial->unit;
  const Text *text = text_get(unit->path);
  return unit->kind == UNIT_HEADER && unit->operand && !trial->scene.facts->failure &&
         !text_is_guarded(text) &&
         !(list_length(trial->scene.defines) && list_has(explorer->once, unit->path)) &&
         (text->code_count || unit->focus->len > 1);
}

void twice_check(Explorer *explorer, const List *trials) {
  List *scenes = list_new(), *firsts = list_new();
  EACH (const Trial *, trial, explorer_needs(explorer, NEED_TWICE | NEED_PAIRS) ? trials : NULL) {
    if (!could_break(explorer, trial))
      continue;
    Scene *scene = COPY(trial->scene);
    Job job = scene_job(explorer, scene, 0);
    job.includes = list_concat(job.includes, list_of(trial->unit->operand, NULL));
    g_ptr_array_remove((List *)job.once, (void *)trial->unit->path);
    scene_ask_job(explorer, scene, &job, NULL);
    list_add(scenes, scene);
    list_add(firsts, trial);
  }
  scenes_finish(explorer);
  EACH (const Scene *, scene, scenes) {
    const Trial *first = firsts->pdata[scene_index];
    if (scene->facts->failure)
      explorer_give_up(explorer, first->unit, str_f("included twice, %s", scene->facts->failure));
    const List *errors = errors_of(explorer, scene->facts);
    List *repeats = list_new();
    EACH (const Error *, error, errors)
      if (first->clean ||
          (error->other.file && place_compare(&error->other, &error->diag->at) == 0))
        list_add(repeats, error);
    Fault *fault = list_first(causes_of(explorer, scene, repeats));
    if (!fault || (!first->clean && fault->kind != FAULT_REENTRY))
      continue;
    if (fault->kind != FAULT_REENTRY) {
      fault->kind = FAULT_REENTRY;
      fault->at = (Place){first->unit->path, 1, 1};
      fault->macro = NULL;
      fault->outside_header_missing = false;
    }
    list_add_once(explorer->once, faults_add(explorer, fault)->at.file);
    list_add_once(explorer->once, fault->at.file);
  }
}
