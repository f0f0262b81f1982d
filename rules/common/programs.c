#include "rules/common/programs.h"

#include "checker/project/roles/conventions.h"

struct Programs {
  const Evidence *evidence;
  Map *executables; /* targets */
  Map *memberships; /* by unit, made on first use */
};

typedef struct {
  List *stated;      /* the configuration's programs that it is in */
  List *executables; /* the only ones that it can be in; NULL if it can be in any */
  bool has_main;
  bool stands_alone; /* for a header: some program may include it that we do not see */
} Membership;

static bool has_main(const Evidence *evidence, const Unit *unit) {
  if (unit->kind != UNIT_SOURCE)
    return false;
  EACH (const Compilation *, compilation, subject_of(evidence, unit)->compilations)
    if (compilation->facts->has_main && variant_is_default(compilation->configuration->variant))
      return true;
  return false;
}

Programs *programs_new(const Evidence *evidence) {
  Map *targets = map_new();
  EACH (const Unit *, unit, evidence->project->units)
    EACH (const Target *, target, unit->targets)
      if (target->is_executable || has_main(evidence, unit))
        map_add(targets, target);
  Programs programs = {.evidence = evidence, .executables = targets, .memberships = map_new()};
  return COPY(programs);
}

static bool is_public(const Evidence *evidence, const Unit *header) {
  EACH (Str, root, evidence->project->roots)
    if (convention_matches(CONVENTION_PUBLIC_FOLDER, path_name(root)) &&
        path_below(map_get(evidence->project->files, header->path), root))
      return true;
  EACH (const Unit *, unit, evidence->project->units)
    if (unit->kind == UNIT_SOURCE && list_length(subject_of(evidence, unit)->compilations) &&
        list_has(unit->own_files, header->path))
      return false;
  return true;
}

static const Membership *membership(Programs *programs, const Unit *unit) {
  const Evidence *evidence = programs->evidence;
  if (map_has(programs->memberships, unit))
    return map_get(programs->memberships, unit);
  Membership found = {.stated = list_new(),
                      .executables = list_length(unit->targets) ? unit->targets : NULL,
                      .has_main = has_main(evidence, unit),
                      .stands_alone = unit->kind == UNIT_HEADER && is_public(evidence, unit)};
  EACH (const Program *, program, evidence->project->settings->programs)
    if (unit_matches(evidence->project, unit, program->globs))
      list_add(found.stated, program);
  EACH (const Target *, target, unit->targets)
    if (!map_has(programs->executables, target))
      found.executables = NULL;
  map_set(programs->memberships, unit, COPY(found));
  return map_get(programs->memberships, unit);
}

/* A source's own parse holds all that it includes, so a header meets it only in programs that we
   do not see, and those cannot use a source that belongs to an executable. */
static bool header_meets(const Membership *header, const Unit *other, const Membership *others) {
  return header->stands_alone &&
         (other->kind == UNIT_HEADER ? others->stands_alone
                                     : !others->has_main && !others->executables);
}

bool programs_overlap(Programs *programs, const Unit *a, const Unit *b) {
  const Membership *first = membership(programs, a), *second = membership(programs, b);
  if (a == b)
    return true;
  if (first->stated->len && second->stated->len)
    return list_has_any(first->stated, second->stated);
  if (a->kind == UNIT_HEADER || b->kind == UNIT_HEADER)
    return a->kind == UNIT_HEADER ? header_meets(first, b, second) : header_meets(second, a, first);
  if (first->has_main && second->has_main)
    return false;
  return !first->executables || !second->executables ||
         list_has_any(first->executables, second->executables);
}
