#include "checker/schedule/sweep.h"

#include "checker/diagnose/narrow.h"
#include "checker/schedule/faults.h"
#include "checker/schedule/quiet.h"
#include "checker/schedule/stages.h"
#include "checker/schedule/trials.h"
#include "checker/source/text.h"

enum {
  FIRST_ROUND_SIZE = 2,
  LARGEST_ROUND_SIZE = 16,
  CLASH_LEADS = 200,
  OTHER_LEADS = 12,
  LARGE_SET = 400,
  FAILING_ORDER_LIMIT = 100,
  /* For a large set under discovered macros: so many clean orders, or so many that fail. */
  GUESSED_ORDER_LIMIT = 4
};

static guint number_of(const Sweep *sweep, Str path) {
  return GPOINTER_TO_UINT(map_get(sweep->numbers, path));
}

/* Whichever of two copies with one guard is included, the other is then in too. */
static void join_copies(Sweep *sweep, guint a, guint b) {
  for (guint i = 0; i < sweep->members->len; i++) {
    Bits *closure = orders_closure(sweep->orders, i);
    if (bits_has(closure, a) || bits_has(closure, b)) {
      bits_add(closure, a);
      bits_add(closure, b);
    }
  }
}

Sweep *sweep_new(const Project *project, Language language, const List *defines,
                 const List *members) {
  Sweep *sweep = NEW(Sweep);
  *sweep = (Sweep){language,
                   defines,
                   members,
                   map_new(),
                   orders_new(members->len),
                   .round_size = FIRST_ROUND_SIZE,
                   .cliques = map_new()};
  EACH (const Trial *, trial, members)
    map_set(sweep->numbers, trial->unit->path, GUINT_TO_POINTER(trial_index + 1));
  EACH (const Trial *, trial, members)
    EACH_ENTRY (entry, trial->scene.facts)
      if (number_of(sweep, entry->path))
        bits_add(orders_closure(sweep->orders, trial_index), number_of(sweep, entry->path) - 1);
  EACH (Str, copy, map_keys(project->original))
    if (text_get(copy)->guard && number_of(sweep, copy) &&
        number_of(sweep, project_original(project, copy)))
      join_copies(sweep, number_of(sweep, copy) - 1,
                  number_of(sweep, project_original(project, copy)) - 1);
  return sweep;
}

Unit *sweep_unit(const Sweep *sweep, guint member) {
  return ((const Trial *)sweep->members->pdata[member])->unit;
}

const Trial *sweep_trial(const Sweep *sweep, const Unit *member) {
  return sweep->members->pdata[number_of(sweep, member->path) - 1];
}

const Bits *sweep_closure(const Sweep *sweep, Str path) {
  return number_of(sweep, path) ? orders_closure(sweep->orders, number_of(sweep, path) - 1) : NULL;
}

void sweep_waive_parsed(Sweep *sweep, const Facts *facts) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  for (; facts; facts = facts->base)
    g_ptr_array_insert(parts, 0, (void *)facts);
  g_autoptr(GArray) entered = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree Bits *later = bits_new(sweep->members->len);
  EACH (const Facts *, part, parts)
    EACH (const Entry *, entry, part->entries) {
      guint number = number_of(sweep, entry->path), member = number - 1;
      if (number && !bits_has(later, member)) {
        bits_add(later, member);
        g_array_append_val(entered, member);
      }
    }
  for (guint i = 0; i < entered->len; i++) {
    bits_remove(later, g_array_index(entered, guint, i));
    orders_waive(sweep->orders, g_array_index(entered, guint, i), later);
  }
}

void sweep_forbid(Sweep *sweep, const List *units) {
  g_autofree guint *sequence = g_new(guint, units->len);
  EACH (const Unit *, unit, units) {
    if (!number_of(sweep, unit->path))
      return;
    sequence[unit_index] = number_of(sweep, unit->path) - 1;
  }
  /* A header that breaks its own includer by coming first would break many more. */
  if (units->len == 2 && sweep->members->len > LARGE_SET &&
      bits_has(orders_closure(sweep->orders, sequence[1]), sequence[0]) &&
      !bits_has(orders_closure(sweep->orders, sequence[0]), sequence[1]))
    orders_hide(sweep->orders, sequence[0]);
  else
    orders_forbid(sweep->orders, sequence, units->len);
}

List *sweep_record(Explorer *explorer, const Scene *scene, const List *errors) {
  bool ours = false, native = false;
  EACH (const Unit *, unit, scene->units) {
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
  /* One macro tends to be behind all the errors, and each lead would search for it anew. */
  guint other_leads =
      scene->units->len > LARGE_SET && list_length(scene->defines) > 1 ? 1 : OTHER_LEADS;
  EACH (const Error *, error, errors_of(explorer, scene->facts)) {
    Symptom symptom = {.error = error};
    /* Later errors in a file tend to follow from its first. */
    bool fresh = map_add(seen, str_f("%s", error->diag->at.file ? error->diag->at.file : ""));
    fresh |= error->kind == FAULT_REDEFINITION &&
             map_add(seen, str_f("%s %s", error->diag->at.file, error->other.file));
    if (fresh && symptoms->len < (error->kind == FAULT_REDEFINITION ? CLASH_LEADS : other_leads))
      list_add(symptoms, COPY(symptom));
  }
  EACH (const Scene *, each, narrow(explorer, scene, symptoms))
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
  EACH (Unit *, unit, least->units) {
    bool defines_it =
        list_has(unit->focus, error->diag->at.file) || list_has(unit->focus, error->other.file);
    if (!defines_it || list_has(clique, unit))
      continue;
    EACH (Unit *, other, clique)
      if (!list_has(least->units, other)) {
        ban(explorer, sweep, list_of(unit, other, NULL), least->defines);
        ban(explorer, sweep, list_of(other, unit, NULL), least->defines);
      }
    list_add(clique, unit);
  }
}

/* In a large set, a header that few include and that fails with one neighbour after another is left
   out. Else it would cost a search for each of them. */
static void ban_if_habitual(Explorer *explorer, Sweep *sweep, const Scene *least) {
  enum { HABIT = 3, FEW_IN = 50 };
  EACH (Unit *, unit,
        sweep->members->len > LARGE_SET && least->units->len > 1 ? least->units : NULL) {
    List *partners = map_list(sweep->cliques, unit);
    list_add_once(partners, least->units->pdata[!unit_index]);
    bool is_inside_a_partner = false;
    EACH (const Unit *, partner, partners)
      is_inside_a_partner |=
          bits_has(sweep_closure(sweep, partner->path), number_of(sweep, unit->path) - 1);
    guint includers = 0;
    for (guint i = 0; i < sweep->members->len; i++)
      includers += bits_has(orders_closure(sweep->orders, i), number_of(sweep, unit->path) - 1);
    if (partners->len == HABIT && includers <= sweep->members->len / FEW_IN && !is_inside_a_partner)
      ban(explorer, sweep, list_of(unit, NULL), least->defines);
  }
}

/* Two definitions clash in either order. A parse of the pair shows that for less than an order. */
static List *with_reversed_clashes(Explorer *explorer, const List *scenes) {
  List *reversed = list_new(), *failing = list_copy(scenes);
  EACH (const Scene *, scene, scenes) {
    const Error *error = list_first(errors_of(explorer, scene->facts));
    if (scene->units->len == 2 && error->kind == FAULT_REDEFINITION)
      list_add(reversed, scene_ask(explorer, scene->language,
                                   list_of(list_last(scene->units), list_first(scene->units), NULL),
                                   scene->defines, 0));
  }
  scenes_finish(explorer);
  EACH (const Scene *, scene, reversed)
    if (errors_of(explorer, scene->facts)->len &&
        trial_find(list_first(scene->units), scene->language, NULL) &&
        trial_find(list_last(scene->units), scene->language, NULL))
      list_add(failing, scene);
  return failing;
}

static void handle_errors(Explorer *explorer, Sweep *sweep, const Scene *scene) {
  List *failing = sweep_narrow_errors(explorer, scene);
  EACH (const Scene *, least,
        sweep->triggers || list_length(sweep->defines) ? failing
                                                       : with_reversed_clashes(explorer, failing)) {
    if (sweep->triggers) {
      sweep_forbid(sweep, least->units);
      list_add(sweep->triggers, least->units);
      continue;
    }
    ban(explorer, sweep, least->units, least->defines);
    ban_if_habitual(explorer, sweep, least);
    const Fault *fault =
        list_first(sweep_record(explorer, least, errors_of(explorer, least->facts)));
    if (fault)
      ban_clique(explorer, sweep, least, fault);
  }
}

static bool give_up(Explorer *explorer, const Sweep *sweep, const Scene *scene, Str cause) {
  EACH (const Unit *, unit, scene->units)
    if (sweep->triggers)
      list_add(sweep->triggers, list_of(unit, NULL));
    else if (unit->kind == UNIT_HEADER)
      explorer_give_up(explorer, unit, str_f("together with the other headers, %s", cause));
  return false;
}

/* Returns whether the sweep can go on. */
static bool read_order(Explorer *explorer, Sweep *sweep, const Scene *scene, const GArray *order) {
  sweep->parsed++;
  if (scene->facts->failure)
    return give_up(explorer, sweep, scene, scene->facts->failure);
  if (errors_of(explorer, scene->facts)->len) {
    handle_errors(explorer, sweep, scene);
    sweep->round_size = 1;
    return ++sweep->failed < FAILING_ORDER_LIMIT || sweep->members->len <= LARGE_SET ||
           give_up(explorer, sweep, scene,
                   str_f("more than %d orders fail; mend or exclude the headers that conflict",
                         FAILING_ORDER_LIMIT));
  }
  sweep->covered += orders_done(sweep->orders, order);
  if (!sweep->largest || scene->units->len > sweep->largest->units->len)
    sweep->largest = scene;
  if (!sweep->triggers)
    quiet_clashes_in(explorer, scene);
  if (sweep->compares_layouts)
    quiet_drifts_in(explorer, sweep, scene);
  return true;
}

bool sweep_is_void(const Explorer *explorer, const Sweep *sweep) {
  return !sweep->triggers &&
         (sweep->is_group ? faults_spoil : faults_stop_a_header)(explorer, sweep->defines);
}

static guint orders_allowed(const Explorer *explorer, const Sweep *sweep) {
  Scene setting = {.defines = sweep->defines};
  if (sweep->triggers || sweep->members->len <= LARGE_SET ||
      !scene_guesses(explorer->project, &setting))
    return sweep->round_size;
  guint used = MAX(sweep->parsed - sweep->failed, sweep->failed);
  return MIN(sweep->round_size, GUESSED_ORDER_LIMIT - MIN(used, GUESSED_ORDER_LIMIT));
}

static void ask_round(Explorer *explorer, Sweep *sweep) {
  sweep->planned = orders_plan(
      sweep->orders, sweep_is_void(explorer, sweep) ? 0 : orders_allowed(explorer, sweep));
  sweep->round = list_new();
  EACH (const GArray *, order, sweep->planned) {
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
  EACH (const Scene *, scene, sweep->round)
    goes_on &= !sweep_is_void(explorer, sweep) &&
               read_order(explorer, sweep, scene, sweep->planned->pdata[scene_index]);
  sweep->round_size = MIN(2 * sweep->round_size, LARGEST_ROUND_SIZE);
  return goes_on;
}

/* A pair that a known fault breaks may have a fault of its own too. As far as that is cheap, such
   pairs get a parse each. */
static void try_given_up(Explorer *explorer, const Sweep *sweep) {
  enum { PAIR_LIMIT = 200, BYTE_LIMIT = 4 << 20 };
  List *scenes = list_new();
  guint64 bytes = 0;
  for (guint first = 0; first < sweep->members->len && orders_unplaced(sweep->orders, first);
       first++)
    EACH_BIT (second, orders_unplaced(sweep->orders, first),
              scenes->len < PAIR_LIMIT && bytes < BYTE_LIMIT ? sweep->members->len : 0) {
      List *units = list_of(sweep_unit(sweep, first), sweep_unit(sweep, second), NULL);
      /* A guest may be what fails, by itself. */
      if (!trial_find(list_first(units), sweep->language, NULL) ||
          !trial_find(list_last(units), sweep->language, NULL))
        continue;
      EACH (const Unit *, unit, units)
        EACH (Str, path, unit->own_files)
          bytes += text_get(path)->size;
      if (bytes < BYTE_LIMIT)
        list_add(scenes, scene_ask(explorer, sweep->language, units, sweep->defines, 0));
    }
  scenes_finish(explorer);
  EACH (const Scene *, scene, scenes) {
    sweep_record(explorer, scene, errors_of(explorer, scene->facts));
    sweep_record(explorer, scene, macro_clashes_of(explorer, scene->facts));
  }
}

void sweeps_run(Explorer *explorer, const List *sweeps) {
  while (list_length(sweeps)) {
    EACH (Sweep *, sweep, sweeps)
      ask_round(explorer, sweep);
    scenes_finish(explorer);
    List *open = list_new();
    EACH (Sweep *, sweep, sweeps)
      if (read_round(explorer, sweep)) {
        list_add(open, sweep);
      } else {
        if (!sweep->round->len && !sweep_is_void(explorer, sweep))
          try_given_up(explorer, sweep);
        g_clear_pointer(&sweep->orders, orders_free);
      }
    sweeps = open;
  }
}
