#include "checker/explore/sweep.h"

#include "checker/explore/drift.h"
#include "checker/explore/faults.h"
#include "checker/explore/narrow.h"
#include "checker/explore/stages.h"
#include "checker/explore/trials.h"

enum { FIRST_ROUND_SIZE = 2, LARGEST_ROUND_SIZE = 16, LEADS_PER_ORDER = 200 };

static guint number_of(const Sweep *sweep, Str path) {
  return GPOINTER_TO_UINT(map_get(sweep->numbers, path));
}

Sweep *sweep_new(Language language, const List *defines, const List *members) {
  Sweep *sweep = NEW(Sweep);
  *sweep = (Sweep){language, defines, members, map_new(), orders_new(members->len),
                   .round_size = FIRST_ROUND_SIZE, .cliques = map_new()};
  EACH(const Trial *, trial, members)
    map_set(sweep->numbers, trial->unit->path, GUINT_TO_POINTER(trial_index + 1));
  EACH(const Trial *, trial, members)
    EACH_ENTRY(entry, trial->scene.facts)
      if (number_of(sweep, entry->path))
        bits_add(orders_closure(sweep->orders, trial_index), number_of(sweep, entry->path) - 1);
  return sweep;
}

Unit *sweep_unit(const Sweep *sweep, guint member) {
  return ((const Trial *)sweep->members->pdata[member])->unit;
}

const Bits *sweep_closure(const Sweep *sweep, Str path) {
  return number_of(sweep, path) ? orders_closure(sweep->orders, number_of(sweep, path) - 1) : NULL;
}

void sweep_forbid(Sweep *sweep, const List *units) {
  g_autofree guint *sequence = g_new(guint, units->len);
  EACH(const Unit *, unit, units) {
    if (!number_of(sweep, unit->path))
      return;
    sequence[unit_index] = number_of(sweep, unit->path) - 1;
  }
  orders_forbid(sweep->orders, sequence, units->len);
}

List *sweep_record(Explorer *explorer, const Scene *scene, const List *errors) {
  bool ours = false, native = false;
  EACH(const Unit *, unit, scene->units) {
    ours |= unit->kind == UNIT_HEADER;
    native |= unit->kind == UNIT_HEADER && trial_find(unit, scene->language, NULL);
  }
  if (!ours || !native)
    return NULL;
  List *faults = faults_record(explorer, scene, errors);
  providers_find(explorer, faults);
  return faults;
}

List *sweep_narrow_errors(Explorer *explorer, const Scene *scene) {
  List *symptoms = list_new(), *least = list_new();
  Map *seen = map_new();
  EACH(const Error *, error, errors_of(explorer, scene->facts)) {
    Symptom symptom = {.error = error};
    /* Later errors in a file tend to follow from its first. */
    bool fresh = map_add(seen, str_f("%s", error->diag->at.file ? error->diag->at.file : ""));
    fresh |= error->kind == FAULT_REDEFINITION && map_add(seen, str_f("%s %s", error->diag->at.file, error->other.file));
    if (fresh && symptoms->len < LEADS_PER_ORDER)
      list_add(symptoms, COPY(symptom));
  }
  EACH(const Scene *, each, narrow(explorer, scene, symptoms))
    if (each && map_add(seen, each->job))
      list_add(least, each);
  return least;
}

static void ban(Explorer *explorer, Sweep *sweep, const List *units, const List *defines) {
  sweep_forbid(sweep, units);
  list_add(explorer->bans, scene_new(sweep->language, units, defines));
}

/* Headers that all define one name need not be tried against each other one by one. */
static void ban_clique(Explorer *explorer, Sweep *sweep, const Scene *least, const Fault *fault) {
  const Error *error = list_first(errors_of(explorer, least->facts));
  if (fault->kind != FAULT_REDEFINITION || least->units->len != 2 || !error->name)
    return;
  List *clique = map_list(sweep->cliques, str_f("%p %s", (const void *)fault, error->name));
  EACH(Unit *, unit, least->units) {
    bool defines_it = list_has(unit->focus, error->diag->at.file) || list_has(unit->focus, error->other.file);
    if (!defines_it || list_has(clique, unit))
      continue;
    EACH(Unit *, other, clique)
      if (!list_has(least->units, other)) {
        ban(explorer, sweep, list_of(unit, other, NULL), least->defines);
        ban(explorer, sweep, list_of(other, unit, NULL), least->defines);
      }
    list_add(clique, unit);
  }
}

static void handle_errors(Explorer *explorer, Sweep *sweep, const Scene *scene) {
  EACH(const Scene *, least, sweep_narrow_errors(explorer, scene)) {
    if (sweep->triggers) {
      sweep_forbid(sweep, least->units);
      list_add(sweep->triggers, least->units);
      continue;
    }
    ban(explorer, sweep, least->units, least->defines);
    const Fault *fault = list_first(sweep_record(explorer, least, errors_of(explorer, least->facts)));
    if (fault)
      ban_clique(explorer, sweep, least, fault);
  }
}

static Str clash_key(const Error *clash) {
  return str_f("%s %s %s", clash->name, clash->diag->at.file, clash->other.file);
}

void sweep_handle_clashes(Explorer *explorer, const Scene *scene) {
  for (;;) {
    List *symptoms = list_new();
    Map *files = map_new();
    EACH(const Error *, clash, macro_clashes_of(explorer, scene->facts)) {
      Symptom symptom = {.clash = clash};
      if (!map_has(explorer->symptoms, clash_key(clash)) && map_add(files, str_f("%s %s", clash->diag->at.file, clash->other.file)))
        list_add(symptoms, COPY(symptom));
    }
    if (!symptoms->len)
      return;
    EACH(const Scene *, least, narrow(explorer, scene, symptoms)) {
      const List *clashes = least ? macro_clashes_of(explorer, least->facts) : NULL;
      EACH(const Error *, clash, clashes)
        map_add(explorer->symptoms, clash_key(clash));
      if (least)
        sweep_record(explorer, least, clashes);
    }
  }
}

static Str drift_key(const Drift *drift) {
  return str_f("%s %s %s", drift->usual->at.file, drift->usual->name, drift->changed->shape);
}

static List *drift_symptoms(Explorer *explorer, const Sweep *sweep, const Scene *scene, const List *culprits) {
  List *symptoms = list_new();
  EACH(const Trial *, trial, sweep->members)
    EACH(const Drift *, drift, trial->scene.language == sweep->language ? drifts_between(scene, trial->scene.facts) : NULL)
      if (!map_has(explorer->symptoms, drift_key(drift))) {
        Symptom symptom = {.usual = drift->usual, .owner = trial->unit, .suspects = culprits};
        list_add(symptoms, COPY(symptom));
        break;
      }
  return symptoms;
}

static void record_drifts(Explorer *explorer, const Sweep *sweep, const Scene *least, const Unit *owner, List *culprits) {
  const Trial *trial = sweep->members->pdata[number_of(sweep, owner->path) - 1];
  EACH(const Drift *, drift, drifts_between(least, trial->scene.facts)) {
    map_add(explorer->symptoms, drift_key(drift));
    /* With fewer macros than the header's own trial, it is the macros that differ. */
    if (list_has_all(least->defines, trial->scene.defines))
      list_add(explorer->evidence->drifts, drift);
  }
  EACH(const Unit *, unit, least->units)
    if (unit != list_last(least->units) || least->units->len == 1)
      list_add_once(culprits, unit);
}

static void handle_drifts(Explorer *explorer, const Sweep *sweep, const Scene *scene) {
  List *culprits = list_new();
  for (List *symptoms; (symptoms = drift_symptoms(explorer, sweep, scene, culprits))->len;)
    EACH(const Scene *, least, narrow(explorer, scene, symptoms)) {
      const Symptom *symptom = symptoms->pdata[least_index];
      if (!least)
        continue;
      Drift seen = {*scene, symptom->usual, drift_changed(scene->facts, symptom->usual)};
      map_add(explorer->symptoms, drift_key(&seen));
      record_drifts(explorer, sweep, least, symptom->owner, culprits);
    }
}

/* Returns false if the parse did not finish. */
static bool read_order(Explorer *explorer, Sweep *sweep, const Scene *scene, const GArray *order) {
  sweep->parsed++;
  EACH(const Unit *, unit, scene->facts->failure ? scene->units : NULL)
    if (sweep->triggers)
      list_add(sweep->triggers, list_of(unit, NULL));
    else if (unit->kind == UNIT_HEADER)
      explorer_give_up(explorer, unit, str_f("together with the other headers, %s", scene->facts->failure));
  if (scene->facts->failure)
    return false;
  if (errors_of(explorer, scene->facts)->len) {
    handle_errors(explorer, sweep, scene);
    sweep->round_size = 1;
    return true;
  }
  sweep->covered += orders_done(sweep->orders, order);
  if (!sweep->largest || scene->units->len > sweep->largest->units->len)
    sweep->largest = scene;
  if (!sweep->triggers)
    sweep_handle_clashes(explorer, scene);
  if (sweep->compares_layouts)
    handle_drifts(explorer, sweep, scene);
  return true;
}

static void ask_round(Explorer *explorer, Sweep *sweep) {
  sweep->planned = orders_plan(sweep->orders, sweep->round_size);
  sweep->round = list_new();
  EACH(const GArray *, order, sweep->planned) {
    List *units = list_new();
    for (guint i = 0; i < order->len; i++)
      list_add(units, sweep_unit(sweep, g_array_index(order, guint, i)));
    list_add(sweep->round, scene_ask(explorer, sweep->language, units, sweep->defines,
                                     sweep->compares_layouts ? WANT_LAYOUTS : 0));
  }
}

/* Returns whether the sweep goes on. */
static bool read_round(Explorer *explorer, Sweep *sweep) {
  bool goes_on = sweep->round->len;
  EACH(const Scene *, scene, sweep->round)
    goes_on &= read_order(explorer, sweep, scene, sweep->planned->pdata[scene_index]);
  sweep->round_size = MIN(2 * sweep->round_size, LARGEST_ROUND_SIZE);
  return goes_on;
}

void sweeps_run(Explorer *explorer, const List *sweeps) {
  while (list_length(sweeps)) {
    EACH(Sweep *, sweep, sweeps)
      ask_round(explorer, sweep);
    scenes_finish(explorer);
    List *open = list_new();
    EACH(Sweep *, sweep, sweeps)
      if (read_round(explorer, sweep))
        list_add(open, sweep);
      else
        g_clear_pointer(&sweep->orders, orders_free);
    sweeps = open;
  }
}

void sweep_know_clashes(Explorer *explorer) {
  EACH(const Trial *, trial, explorer->evidence->trials)
    EACH(const Error *, clash, trial->unit->kind == UNIT_HEADER && trial->clean ? macro_clashes_of(explorer, trial->scene.facts) : NULL)
      map_add(explorer->symptoms, clash_key(clash));
}
