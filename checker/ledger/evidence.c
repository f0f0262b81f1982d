#include "checker/ledger/evidence.h"

bool defines_equal(const List *a, const List *b) {
  return list_length(a) == list_length(b) && list_has_all(a, b);
}

List *defines_union(const List *a, const List *b) {
  List *both = list_copy(a);
  EACH (Str, define, b)
    list_add_once(both, define);
  return list_sort_text(both);
}

Trial *trial_find(const Unit *unit, Language language, const List *defines) {
  EACH (Trial *, trial, unit->trials)
    if (trial->scene.language == language && defines_equal(trial->scene.defines, defines))
      return trial;
  return NULL;
}

Trial *trial_default(const Unit *unit) { return trial_find(unit, unit->language, NULL); }

const char *fault_rule(const Fault *fault) {
  if (fault->kind == FAULT_REENTRY)
    return "missing-guard";
  if (fault->kind == FAULT_VANISHED)
    return "guard-collision";
  if (fault->kind == FAULT_REDEFINITION)
    return "redefinition";
  if (fault->kind == FAULT_MACRO_REDEFINITION)
    return "macro-redefinition";
  if (fault->scene.units->len > 1)
    return "include-conflict";
  return list_length(fault->scene.defines) ? "feature-breakage" : "not-self-contained";
}

Site *site_new(Place at, Str message) {
  Site site = {at, message, NULL, false};
  return COPY(site);
}

guint scene_guesses(const Project *project, const Scene *scene) {
  guint guesses = 0;
  EACH (Str, define, scene->defines)
    guesses += !project_declares(project, define);
  return guesses;
}

static guint count_own_files(const Scene *scene) {
  guint count = 0;
  EACH (const Unit *, unit, scene->units)
    count += list_length(unit->own_files);
  return count;
}

int scene_compare(const Project *project, const Scene *a, const Scene *b) {
  int order = COMPARE(scene_guesses(project, a), scene_guesses(project, b));
  if (!order)
    order = COMPARE(list_length(a->defines), list_length(b->defines));
  if (!order)
    order = COMPARE(a->units->len, b->units->len);
  if (!order)
    order = COMPARE(count_own_files(a), count_own_files(b));
  for (guint i = 0; !order && i < a->units->len; i++)
    order = COMPARE(((Unit *)a->units->pdata[i])->index, ((Unit *)b->units->pdata[i])->index);
  for (guint i = 0; !order && i < list_length(a->defines); i++)
    order = strcmp(a->defines->pdata[i], b->defines->pdata[i]);
  return order ? order : COMPARE(a->language, b->language);
}

Trial *trial_nearest(const Unit *unit, Language language, const List *defines) {
  Trial *best = NULL;
  EACH (Trial *, trial, unit->trials)
    if (trial->scene.language == language && list_has_all(defines, trial->scene.defines) &&
        (!best || list_length(trial->scene.defines) > list_length(best->scene.defines)))
      best = trial;
  return best;
}
