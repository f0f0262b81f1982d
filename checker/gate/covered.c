#include "checker/gate/covered.h"

#include "checker/source/text.h"
#include "rules/rule.h"

bool covered_rule(const Evidence *evidence, const char *id) {
  return rule_find(id) && rule_severity(rule_find(id), evidence->project->settings) != SEVERITY_OFF;
}

bool covered_file(const Evidence *evidence, Str path) {
  const Project *project = evidence->project;
  Str real = path_real(path);
  if (!real)
    return path_below_any(path, project->checked_paths) ||
           path_below_any(path, project->settings->paths);
  EACH (const Remark *, remark, evidence->unchecked)
    if (remark->file == real)
      return false;
  const Unit *unit = project_unit(project, real);
  const Trial *trial = unit ? trial_default(unit) : NULL;
  return project_checks(project, real) && (!trial || trial->clean);
}

bool covered_macro(const Evidence *evidence, Str define) {
  const Project *project = evidence->project;
  const Feature *feature = feature_find(project->features, define_name(define));
  if (feature)
    return feature->defines->len;
  EACH (Str, path, project->settings->discover ? NULL : map_keys(project->files))
    if (text_mentions(text_get(path), define_name(define)))
      return false;
  return true;
}

bool covered_by_changes(const Project *project, Str path) {
  const Unit *unit = project_unit(project, path);
  if (!project->touched_files || map_has(project->touched_files, path))
    return true;
  if (unit && !unit->is_private)
    return unit->kind != UNIT_VENDOR && !unit->out_of_scope;
  EACH (const Unit *, includer, project->units)
    if (!includer->out_of_scope && includer->kind == UNIT_HEADER && list_has(includer->focus, path))
      return true;
  return false;
}
