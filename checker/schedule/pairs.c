/* Decides which pairs of headers to try, in which language and under which macros. */
#include "checker/project/guards.h"
#include "checker/project/platforms.h"
#include "checker/schedule/faults.h"
#include "checker/schedule/quiet.h"
#include "checker/schedule/settings.h"
#include "checker/schedule/stages.h"
#include "checker/schedule/sweep.h"
#include "checker/schedule/trials.h"
#include "checker/source/text.h"

enum { SWEEPS_AT_ONCE = 32 };

/* Headers in a plainer language may be included from this one. */
static bool may_visit(const Unit *unit, Language language) {
  return unit->language && unit->language < language && !unit->language_is_given &&
         (unit->language <= LANGUAGE_CXX || language_device_pass(unit->language) == language);
}

static const Trial *member_trial(const Unit *unit, Language language, const List *defines,
                                 Str set) {
  if (!unit->operand || unit->is_for_another_system ||
      (unit->kind == UNIT_VENDOR ? unit->set != set : unit->kind != UNIT_HEADER) ||
      !list_has_all(defines, unit->required))
    return NULL;
  Language own =
      trial_find(unit, language, NULL) || !may_visit(unit, language) ? language : unit->language;
  const Trial *nearest = trial_nearest(unit, own, defines);
  EACH (const Trial *, trial, nearest ? unit->trials : NULL)
    if (!trial->clean && trial->scene.language == own &&
        list_has_all(defines, trial->scene.defines) &&
        list_length(trial->scene.defines) == list_length(nearest->scene.defines))
      return NULL;
  return nearest;
}

static void keep_apart(Sweep *sweep, const Unit *a, const Unit *b) {
  if (!a || !b || a == b)
    return;
  sweep_forbid(sweep, list_of(a, b, NULL));
  sweep_forbid(sweep, list_of(b, a, NULL));
}

/* Pairs that no user can combine are not among the possible ones. */
static void forbid_impossible(Explorer *explorer, Sweep *sweep) {
  const Project *project = explorer->project;
  Map *copies = map_new();
  EACH (const Trial *, trial, sweep->members) {
    const Unit *unit = trial->unit;
    EACH (const Trial *, other, list_length(unit->never_with) ? sweep->members : NULL)
      if (unit_matches(project, other->unit, unit->never_with))
        keep_apart(sweep, unit, other->unit);
    if (text_get(unit->path)->guard || !map_has(project->original, unit->path))
      continue;
    Str original = project_original(project, unit->path);
    keep_apart(sweep, unit, project_unit(project, original));
    EACH (const Unit *, copy, map_list(copies, original))
      keep_apart(sweep, unit, copy);
    list_add(map_list(copies, original), unit);
  }
}

static void forbid_faulty(Explorer *explorer, Sweep *sweep) {
  const Project *project = explorer->project;
  EACH (const List *, group, explorer->evidence->guard_groups)
    EACH (Str, a, group)
      EACH (Str, b, group)
        if (a_index < b_index && project_original(project, a) != project_original(project, b))
          keep_apart(sweep, project_unit(project, a), project_unit(project, b));
  EACH (const Scene *, ban, explorer->bans)
    if (ban->language <= sweep->language && list_has_all(sweep->defines, ban->defines))
      sweep_forbid(sweep, ban->units);
}

static bool is_in_focus(const Sweep *sweep, const Trial *trial, const Setting *setting) {
  if (trial->scene.language != sweep->language || trial->unit->kind != UNIT_HEADER)
    return false;
  if (list_length(setting->defines))
    return map_has(setting->changed, trial->unit);
  bool is_device_pass = language_device_pass(trial->unit->language) == sweep->language;
  return !is_device_pass || language_signs(trial->unit->path) & SIGN_DEVICE_TEST;
}

static void want_pairs(Sweep *sweep, const Setting *setting, Str set) {
  guint count = sweep->members->len;
  g_autofree Bits *focus = bits_new(count), *partners = bits_new(count),
                  *in_scope = bits_new(count), *later = bits_new(count);
  EACH (const Trial *, trial, sweep->members) {
    if (is_in_focus(sweep, trial, setting))
      bits_add(focus, trial_index);
    if (!set || trial->unit->kind == UNIT_VENDOR)
      bits_add(partners, trial_index);
    if (trial->unit->kind == UNIT_HEADER && !trial->unit->out_of_scope)
      bits_add(in_scope, trial_index);
  }
  for (guint i = 0; i < count; i++) {
    for (size_t w = 0; w < bits_words(count); w++)
      later[w] = ((bits_has(focus, i) ? partners[w] : 0) | (bits_has(partners, i) ? focus[w] : 0)) &
                 (bits_has(in_scope, i) ? G_MAXUINT64 : in_scope[w]);
    orders_want(sweep->orders, i, later);
  }
}

static void add_sweep(Explorer *explorer, Language language, const Setting *setting, Str set,
                      List *sweeps) {
  List *members = list_new();
  bool wanted = false;
  EACH (const Unit *, unit, explorer->project->units) {
    const Trial *trial = member_trial(unit, language, setting->defines, set);
    if (!trial)
      continue;
    list_add(members, trial);
    wanted |=
        trial->scene.language == language && (!setting->defines || map_has(setting->changed, unit));
  }
  if (!wanted)
    return;
  Sweep *sweep = sweep_new(explorer->project, language, setting->defines, members);
  sweep->compares_layouts = explorer_needs(explorer, NEED_LAYOUTS) && !setting->parts;
  EACH (Str, define, setting->defines)
    sweep->compares_layouts &= !map_has(explorer->evidence->partly_varied, define_name(define)) &&
                               !explorer->project->touched_words;
  sweep->is_group = setting->parts != NULL;
  want_pairs(sweep, setting, set);
  forbid_impossible(explorer, sweep);
  sweep->possible = orders_wanted(sweep->orders);
  if (!setting->parts)
    orders_watch(sweep->orders);
  forbid_faulty(explorer, sweep);
  list_add(sweeps, sweep);
}

static void run_sweeps(Explorer *explorer, List *sweeps) {
  sweeps_run(explorer, sweeps);
  EACH (const Sweep *, sweep, sweeps) {
    explorer->evidence->orders += sweep->parsed;
    if (sweep_is_void(explorer, sweep))
      continue;
    explorer->evidence->pairs_possible += sweep->possible;
    explorer->evidence->pairs_covered += sweep->covered;
    const Scene **known = &explorer->whole_set[sweep->language];
    if (sweep->largest && !sweep->defines && !*known)
      *known = sweep->largest;
  }
  g_ptr_array_set_size(sweeps, 0);
}

static void sweep_settings(Explorer *explorer, const List *settings, const List *sets) {
  List *sweeps = list_new();
  EACH (const Setting *, setting, settings)
    EACH (Str, set, sets) {
      for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++) {
        add_sweep(explorer, language, setting, set, sweeps);
        /* What fails in a plainer language need not be found again in the next. */
        if (!setting->defines)
          run_sweeps(explorer, sweeps);
      }
      if (sweeps->len >= SWEEPS_AT_ONCE)
        run_sweeps(explorer, sweeps);
    }
  run_sweeps(explorer, sweeps);
}

static void try_vendors(Explorer *explorer) {
  bool used[LANGUAGE_COUNT] = {false};
  EACH (const Trial *, trial, explorer->evidence->trials)
    used[trial->scene.language] |= trial->unit->kind == UNIT_HEADER;
  List *trials = list_new();
  EACH (Unit *, unit, explorer->project->units)
    for (Language language = LANGUAGE_C; unit->kind == UNIT_VENDOR && language < LANGUAGE_COUNT;
         language++)
      if (used[language])
        list_add(trials, trial_ask(explorer, unit, language, NULL));
  trials_finish(explorer);
  Map *usable = map_new();
  EACH (Trial *, trial, trials)
    if (trial->clean) {
      list_add(trial->unit->trials, trial);
      map_add(usable, trial->unit->set);
      EACH_ENTRY (entry, trial->scene.facts)
        map_add(explorer->evidence->reached, entry->path);
    }
  explorer->evidence->guard_groups = guards_shared(explorer->project, explorer->evidence->reached);
  EACH (const Trial *, trial, trials) {
    const Error *error = list_first(errors_of(explorer, trial->scene.facts));
    if (!trial->clean && map_add(usable, trial->unit->set))
      explorer_give_up(explorer, trial->unit,
                       str_f("--with %s: it does not parse alone as %s: %s", trial->unit->set,
                             language_title(trial->scene.language),
                             error ? error->diag->text : trial->scene.facts->failure));
  }
}

void pairs_check(Explorer *explorer) {
  quiet_know_clashes(explorer);
  try_vendors(explorer);
  EACH (Unit *, unit, platforms_foreign_headers(explorer->project, explorer->toolchain))
    unit->is_for_another_system = true;
  List *own = list_new(), *sets = list_new();
  list_add(own, NULL);
  EACH (const Unit *, unit, explorer->project->units)
    if (unit->kind == UNIT_VENDOR)
      list_add_once(sets, unit->set);
  Setting usual = {NULL, NULL, NULL};
  sweep_settings(explorer, list_of(&usual, NULL), own);
  sweep_settings(explorer, list_of(&usual, NULL), sets);
  sweep_settings(explorer, settings_declared(explorer), list_concat(own, sets));
  for (List *pending = settings_discovered(explorer); pending->len;) {
    List *groups = settings_group(explorer, pending);
    sweep_settings(explorer, groups, list_concat(own, sets));
    pending = settings_to_regroup(explorer, groups);
  }
}
