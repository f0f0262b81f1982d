#include "checker/schedule/quiet.h"

#include "checker/diagnose/narrow.h"
#include "checker/schedule/drift.h"

static Str clash_key(const Error *clash) {
  return str_f("%s %s %s", clash->name, clash->diag->at.file, clash->other.file);
}

void quiet_clashes_in(Explorer *explorer, const Scene *scene) {
  for (;;) {
    List *symptoms = list_new();
    Map *files = map_new();
    EACH (const Error *, clash, macro_clashes_of(explorer, scene->facts)) {
      Symptom symptom = {.clash = clash};
      if (!map_has(explorer->symptoms, clash_key(clash)) &&
          map_add(files, str_f("%s %s", clash->diag->at.file, clash->other.file)))
        list_add(symptoms, COPY(symptom));
    }
    if (!symptoms->len)
      return;
    EACH (const Scene *, least, narrow(explorer, scene, symptoms)) {
      const List *clashes = least ? macro_clashes_of(explorer, least->facts) : NULL;
      EACH (const Error *, clash, clashes)
        map_add(explorer->symptoms, clash_key(clash));
      if (least)
        sweep_record(explorer, least, clashes);
    }
  }
}

static Str drift_key(const Drift *drift) {
  return str_f("%s %s %s", drift->usual->at.file, drift->usual->name, drift->changed->shape);
}

static List *drift_symptoms(Explorer *explorer, const Sweep *sweep, const Scene *scene,
                            const List *culprits) {
  List *symptoms = list_new();
  EACH (const Trial *, trial, sweep->members)
    EACH (const Drift *, drift,
          trial->scene.language == sweep->language ? drifts_between(scene, trial->scene.facts)
                                                   : NULL)
      if (!map_has(explorer->symptoms, drift_key(drift))) {
        Symptom symptom = {.usual = drift->usual, .owner = trial->unit, .suspects = culprits};
        list_add(symptoms, COPY(symptom));
        break;
      }
  return symptoms;
}

static void record_drifts(Explorer *explorer, const Sweep *sweep, const Scene *least,
                          const Unit *owner, List *culprits) {
  const Trial *trial = sweep_trial(sweep, owner);
  EACH (const Drift *, drift, drifts_between(least, trial->scene.facts)) {
    map_add(explorer->symptoms, drift_key(drift));
    /* With fewer macros than the header's own trial, it is the macros that differ. */
    if (list_has_all(least->defines, trial->scene.defines))
      list_add(explorer->evidence->drifts, drift);
  }
  EACH (const Unit *, unit, least->units)
    if (unit != list_last(least->units) || least->units->len == 1)
      list_add_once(culprits, unit);
}

void quiet_drifts_in(Explorer *explorer, const Sweep *sweep, const Scene *scene) {
  List *culprits = list_new();
  for (List *symptoms; (symptoms = drift_symptoms(explorer, sweep, scene, culprits))->len;)
    EACH (const Scene *, least, narrow(explorer, scene, symptoms)) {
      const Symptom *symptom = symptoms->pdata[least_index];
      if (!least)
        continue;
      Drift seen = {*scene, symptom->usual, drift_changed(scene->facts, symptom->usual)};
      map_add(explorer->symptoms, drift_key(&seen));
      record_drifts(explorer, sweep, least, symptom->owner, culprits);
    }
}

void quiet_know_clashes(Explorer *explorer) {
  EACH (const Trial *, trial, explorer->evidence->trials)
    EACH (const Error *, clash,
          trial->unit->kind == UNIT_HEADER && trial->clean
              ? macro_clashes_of(explorer, trial->scene.facts)
              : NULL)
      map_add(explorer->symptoms, clash_key(clash));
}
