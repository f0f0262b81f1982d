#include "checker/schedule/trials.h"

#include "checker/diagnose/errors.h"
#include "checker/schedule/share.h"

Job trial_job(Explorer *explorer, const Trial *trial) {
  unsigned wants = 0;
  if (trial->unit->kind != UNIT_VENDOR && explorer_needs(explorer, NEED_LAUNCHES) &&
      trial->scene.language != LANGUAGE_C)
    wants |= WANT_LAUNCHES;
  if (trial->unit->kind == UNIT_HEADER) {
    wants |= list_length(trial->scene.defines) ? 0 : WANT_NAMES;
    wants |= explorer_needs(explorer, NEED_DEFINITIONS) ? WANT_DEFINITIONS : 0;
    wants |= explorer_needs(explorer, NEED_LAYOUTS) ? WANT_LAYOUTS : 0;
    wants |= explorer_needs(explorer, NEED_PAIRS) ? WANT_SKIPS : 0;
  }
  return scene_job(explorer, &trial->scene, wants);
}

Trial *trial_ask(Explorer *explorer, Unit *unit, Language language, const List *defines) {
  Trial trial = {{language, list_of(unit, NULL), defines, NULL, NULL}, unit, false};
  list_add(explorer->queued, COPY(trial));
  return list_last(explorer->queued);
}

void trial_ask_plainly(Explorer *explorer, Trial *trial) {
  Job job = trial_job(explorer, trial);
  scene_ask_job(explorer, &trial->scene, &job, NULL);
}

static void finish(Explorer *explorer, const List *trials) {
  scenes_finish(explorer);
  EACH (Trial *, trial, trials)
    trial->clean = facts_are_clean(explorer, trial->scene.facts);
}

void trials_finish(Explorer *explorer) {
  List *trials = explorer->queued;
  explorer->queued = list_new();
  List *batches = explorer->project->settings->share ? share_ask(explorer, trials) : NULL;
  EACH (Trial *, trial, batches ? NULL : trials)
    trial_ask_plainly(explorer, trial);
  finish(explorer, trials);
  EACH (const Batch *, batch, batches)
    finish(explorer, batch->trials);
  for (List *doubtful; (doubtful = share_audit(explorer, batches))->len;) {
    List *shared = list_new();
    EACH (Trial *, trial, doubtful) {
      list_add(shared, trial->scene.facts);
      trial_ask_plainly(explorer, trial);
    }
    finish(explorer, doubtful);
    EACH (const Trial *, trial, doubtful)
      if (!trial->clean || macro_clashes_of(explorer, trial->scene.facts)->len)
        map_add(explorer->refuted, shared->pdata[trial_index]);
  }
}

void trial_keep(Explorer *explorer, Trial *trial) {
  Unit *unit = trial->unit;
  Trial *earlier = trial_find(unit, trial->scene.language, trial->scene.defines);
  if (earlier) {
    *earlier = *trial;
  } else {
    list_add(unit->trials, trial);
    list_add(explorer->evidence->trials, trial);
  }
  if (trial->scene.facts->names)
    explorer->declarers = NULL;
  if (unit->kind == UNIT_VENDOR)
    return;
  for (const Facts *part = trial->scene.facts; part && map_add(explorer->counted, part);
       part = part->base)
    EACH (const Entry *, entry, part->entries)
      map_add(explorer->evidence->reached, entry->path);
  errors_note_old_names(explorer, trial);
  Str failure = trial->scene.facts->failure;
  if (failure && list_length(trial->scene.defines))
    failure = str_f("with %s, %s", list_join(trial->scene.defines, " and "), failure);
  if (failure)
    explorer_give_up(explorer, unit, failure);
}

Str trial_obstacle(Explorer *explorer, Unit *unit, Language language) {
  Str lack = toolchain_lacks(explorer->toolchain, language, unit->flags);
  if (lack)
    return lack;
  Str rejection = flags_rejection(explorer, scene_flags(explorer, language, list_of(unit, NULL)));
  return rejection
             ? str_f("clang rejects the flags for %s: %s", language_title(language), rejection)
             : NULL;
}

const List *trials_declaring(Explorer *explorer, Str name) {
  if (!explorer->declarers) {
    explorer->declarers = map_new();
    for (int defines = 1; defines >= 0; defines--)
      EACH (const Trial *, trial, explorer->evidence->trials)
        EACH (const Name *, each, trial->unit->operand ? trial->scene.facts->names : NULL)
          if ((each->is_definition != 0) == defines &&
              list_last(map_get(explorer->declarers, each->name)) != trial->unit)
            list_add(map_list(explorer->declarers, each->name), trial->unit);
  }
  return map_get(explorer->declarers, name);
}
