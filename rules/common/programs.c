#include "rules/common/programs.h"

typedef struct {
  List *stated;      /* the configuration's programs that it is in */
  List *executables; /* the only ones that it can be in; NULL if it can be in any */
  bool has_main;
  bool stands_alone; /* for a header: some program may include it that we do not see */
} Membership;

static bool has_main(const Unit *unit) {
  EACH (const Trial *, trial, unit->kind == UNIT_SOURCE ? unit->trials : NULL)
    if (trial->scene.facts->has_main && !list_length(trial->scene.defines))
      return true;
  return false;
}

static Map *executable_targets(const Project *project) {
  Map *targets = map_new();
  EACH (const Unit *, unit, project->units)
    EACH (Str, target, has_main(unit) ? unit->targets : NULL)
      map_add(targets, target);
  return targets;
}

static bool is_public(const Project *project, const Unit *header) {
  EACH (Str, root, project->roots)
    if (strcmp(path_name(root), "include") == 0 &&
        path_below(map_get(project->files, header->path), root))
      return true;
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_SOURCE && list_length(unit->trials) &&
        list_has(unit->own_files, header->path))
      return false;
  return true;
}

static const Membership *membership(const Project *project, const Unit *unit) {
  static Map *known, *executables;
  if (!known) {
    known = map_new();
    executables = executable_targets(project);
  }
  if (map_has(known, unit))
    return map_get(known, unit);
  Membership found = {list_new(), list_length(unit->targets) ? unit->targets : NULL, has_main(unit),
                      unit->kind == UNIT_HEADER && is_public(project, unit)};
  EACH (const Program *, program, project->settings->programs)
    if (unit_matches(project, unit, program->globs))
      list_add(found.stated, program);
  EACH (Str, target, unit->targets)
    if (!map_has(executables, target))
      found.executables = NULL;
  map_set(known, unit, COPY(found));
  return map_get(known, unit);
}

static bool intersect(const List *a, const List *b) {
  EACH (const void *, item, a)
    if (list_has(b, item))
      return true;
  return false;
}

/* A source's own parse holds all that it includes, so a header meets it only in programs that we
   do not see, and those cannot use a source that belongs to an executable. */
static bool header_meets(const Membership *header, const Unit *other, const Membership *others) {
  return header->stands_alone &&
         (other->kind == UNIT_HEADER ? others->stands_alone
                                     : !others->has_main && !others->executables);
}

bool programs_overlap(const Project *project, const Unit *a, const Unit *b) {
  const Membership *first = membership(project, a), *second = membership(project, b);
  if (a == b)
    return true;
  if (first->stated->len && second->stated->len)
    return intersect(first->stated, second->stated);
  if (a->kind == UNIT_HEADER || b->kind == UNIT_HEADER)
    return a->kind == UNIT_HEADER ? header_meets(first, b, second) : header_meets(second, a, first);
  if (first->has_main && second->has_main)
    return false;
  return !first->executables || !second->executables ||
         intersect(first->executables, second->executables);
}
