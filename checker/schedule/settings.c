#include "checker/schedule/settings.h"

#include "checker/schedule/faults.h"
#include "checker/source/text.h"

enum {
  /* Bytes of the project's text, times the discovered macros, past which macros that change
     different headers share their sweeps. */
  SEPARATE_SWEEP_BYTES = 24 << 20,
  REQUIREMENT_PAIR_LIMIT = 8,
};

static bool skips_equal(const Facts *a, const Facts *b) {
  if (list_length(a->skips) != list_length(b->skips))
    return false;
  EACH (const Skip *, skip, a->skips)
    if (memcmp(skip, b->skips->pdata[skip_index], sizeof *skip) != 0)
      return false;
  return true;
}

static bool uses_value(const Unit *unit, Str name) {
  EACH (Str, path, unit->focus) {
    Text *text = text_get(path);
    if (!text_mentions(text, name))
      continue;
    for (const Token *token = text_code(text); token->kind; token++)
      if (token->text == name)
        return true;
    EACH (const Directive *, directive, text->directives)
      if (directive->kind == DIRECTIVE_DEFINE && directive->name != name &&
          directive_mentions(directive, name))
        return true;
  }
  return false;
}

static bool is_changed(const Trial *trial) {
  const Trial *usual = trial_find(trial->unit, trial->scene.language, NULL);
  EACH (Str, define, trial->scene.defines)
    if (uses_value(trial->unit, define_name(define)))
      return true;
  return usual != trial && (!usual->clean || !skips_equal(usual->scene.facts, trial->scene.facts));
}

static void add_setting(Explorer *explorer, List *settings, List *defines) {
  EACH (const Setting *, known, settings)
    if (defines_equal(known->defines, defines))
      return;
  if (!list_length(defines) || faults_rule_out(explorer, defines))
    return;
  Setting setting = {defines, map_new(), NULL};
  EACH (const Unit *, unit, explorer->project->units) {
    const Trial *trial =
        unit->kind == UNIT_HEADER ? trial_nearest(unit, unit->language, defines) : NULL;
    const Trial *device =
        trial ? trial_nearest(unit, language_device_pass(unit->language), defines) : NULL;
    if (trial && list_has_all(defines, unit->required) &&
        (list_length(unit->required) || is_changed(trial) || (device && is_changed(device))))
      map_add(setting.changed, unit);
  }
  if (g_hash_table_size(setting.changed))
    list_add(settings, COPY(setting));
}

List *settings_declared(Explorer *explorer) {
  const Project *project = explorer->project;
  List *settings = list_new(), *declared = list_new(), *requirements = list_new();
  EACH (const Feature *, feature,
        explorer_needs(explorer, NEED_FEATURES) ? project->features : NULL)
    if (feature->declared)
      list_add(declared, feature);
  EACH (List *, defines, setting_combinations(project, declared))
    add_setting(explorer, settings, defines);
  Map *seen = map_new();
  EACH (const Unit *, unit, project->units)
    if (list_length(unit->required) && map_add(seen, list_join(unit->required, " ")))
      list_add(requirements, unit->required);
  EACH (const List *, a, requirements)
    EACH (const List *, b, requirements)
      if (a == b || (a_index < b_index && b_index < REQUIREMENT_PAIR_LIMIT))
        add_setting(explorer, settings, setting_complete(project, defines_union(a, b)));
  return settings;
}

List *settings_discovered(Explorer *explorer) {
  const Project *project = explorer->project;
  List *settings = list_new();
  EACH (const Feature *, feature,
        explorer_needs(explorer, NEED_FEATURES) ? project->features : NULL)
    EACH (Str, define, feature->declared ? NULL : feature->defines)
      add_setting(explorer, settings, setting_complete(project, list_of(define, NULL)));
  return settings;
}

/* Returns the two as one, or NULL if they do not go together. A macro that breaks headers would
   keep them from the other's pairs. */
static Setting *join(const Explorer *explorer, const Setting *group, const Setting *setting) {
  const Project *project = explorer->project;
  List *both = defines_union(group->defines, setting->defines);
  EACH (const Unit *, unit, project->units)
    if (map_has(group->changed, unit) && map_has(setting->changed, unit))
      return NULL;
  if (!project_allows(project, both) || faults_spoil(explorer, both))
    return NULL;
  Setting joined = {both, map_new(), group->parts ? list_copy(group->parts) : list_of(group, NULL)};
  list_add(joined.parts, setting);
  EACH (const Unit *, unit, project->units)
    if (map_has(group->changed, unit) || map_has(setting->changed, unit))
      map_add(joined.changed, unit);
  return COPY(joined);
}

List *settings_group(const Explorer *explorer, const List *settings) {
  guint64 bytes = 0;
  EACH (Str, path, map_keys(explorer->project->files))
    bytes += text_get(path)->size;
  if (bytes * settings->len <= SEPARATE_SWEEP_BYTES)
    return list_copy(settings);
  List *groups = list_new();
  EACH (const Setting *, setting, settings) {
    Setting *joined = NULL;
    EACH (const Setting *, group, groups)
      if ((joined = join(explorer, group, setting))) {
        groups->pdata[group_index] = joined;
        break;
      }
    if (!joined)
      list_add(groups, setting);
  }
  return groups;
}

List *settings_to_regroup(const Explorer *explorer, const List *groups) {
  List *settings = list_new();
  EACH (const Setting *, group, groups)
    EACH (const Setting *, part, faults_spoil(explorer, group->defines) ? group->parts : NULL)
      if (!faults_stop_a_header(explorer, part->defines))
        list_add(settings, part);
  return settings;
}
