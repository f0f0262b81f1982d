#include "checker/schedule/drift.h"

#include "checker/schedule/trials.h"

/* The layouts by name. */
static const Map *index_of(const Facts *facts) {
  static Map *indexes;
  map_once(&indexes);
  if (!map_has(indexes, facts)) {
    Map *index = map_new();
    EACH (const Layout *, layout, facts->layouts)
      list_add(map_list(index, layout->name), layout);
    map_set(indexes, facts, index);
  }
  return map_get(indexes, facts);
}

static const Layout *find(const Facts *facts, const Layout *like) {
  const List *layouts = facts->layouts;
  EACH (const Layout *, layout,
        list_length(layouts) > 64 ? map_get(index_of(facts), like->name) : layouts)
    if (layout->name == like->name && layout->at.file == like->at.file)
      return layout;
  return NULL;
}

const Layout *drift_changed(const Facts *facts, const Layout *usual) {
  const Layout *layout = find(facts, usual);
  return layout && layout->shape != usual->shape ? layout : NULL;
}

List *drifts_between(const Scene *scene, const Facts *usual) {
  List *drifts = NULL;
  EACH (const Layout *, layout, usual->layouts) {
    Drift drift = {*scene, layout, drift_changed(scene->facts, layout)};
    if (drift.changed && find(usual, layout) == layout)
      FACTS_ADD(drifts, drift);
  }
  return drifts;
}

/* The default trial, unless fewer of the macros already give the same layouts. */
static const Trial *trial_before(const Trial *trial) {
  const Trial *best = NULL;
  EACH (const Trial *, each, trial->unit->trials)
    if (each != trial && each->clean && each->scene.language == trial->scene.language &&
        list_has_all(trial->scene.defines, each->scene.defines) &&
        !drifts_between(&trial->scene, each->scene.facts))
      return NULL;
    else if (each->clean && each->scene.language == trial->scene.language &&
             !list_length(each->scene.defines))
      best = each;
  return best;
}

void drift_check_macros(Explorer *explorer) {
  EACH (const Trial *, trial, explorer->evidence->trials) {
    const Trial *usual =
        trial->clean && list_length(trial->scene.defines) ? trial_before(trial) : NULL;
    if (usual)
      list_add_all(explorer->evidence->drifts, drifts_between(&trial->scene, usual->scene.facts));
  }
}
