#include "checker/schedule/alone/roles.h"

#include "checker/ledger/errors.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/roles/parts.h"
#include "checker/schedule/alone/other_systems.h"
#include "checker/source/graph.h"

static void assign(Evidence *evidence, const Unit *unit, Role role, const char *reason) {
  subject_edit(evidence, unit)->role = role;
  subject_edit(evidence, unit)->role_reason = str(reason);
}

static bool includes_anything(const Unit *unit) {
  const Text *text = text_get(unit->path);
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_INCLUDE && graph_target(text, directive, NULL) != text->path)
      return true;
  return false;
}

/* An error in another header that it includes is that one's to mend. */
static bool fails_by_itself(const Evidence *evidence, const Compilation *alone) {
  const Error *first = list_first(alone->errors);
  if (!first)
    return !alone->clean;
  const Compilation *other =
      alone_default(evidence, project_unit(evidence->project, first->diag->at.file));
  return !other || other == alone || !errors_have(other->errors, first);
}

/* Gives the roles that need no further parse. Returns the other headers that fail alone. */
static List *assign_by_text(Evidence *evidence) {
  const Map *shapes = parts_by_shape(evidence->project, evidence->inclusions);
  List *failing = list_new();
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *alone = alone_default(evidence, unit);
    if (unit_is_internal(unit))
      assign(evidence, unit, ROLE_PART, "internal, by the configuration");
    if (!alone || unit->kind != UNIT_HEADER || unit->stated_role)
      continue;
    /* An include that was added to such a file would land inside the braces. */
    if (inclusions_are_nested(evidence->inclusions, unit->path) && !includes_anything(unit) &&
        !list_has(evidence->project->checked_paths, unit->path))
      assign(evidence, unit, ROLE_PART, "included only inside a namespace or a type");
    else if (map_has(shapes, unit) && !fails_by_itself(evidence, alone))
      assign(evidence, unit, ROLE_PART, map_get(shapes, unit));
    else if (alone->errors->len && unit->is_for_another_sycl)
      assign(evidence, unit, ROLE_OTHER_SYSTEM, "for another SYCL implementation");
    else if (alone->errors->len && unit->operand)
      list_add(failing, COPY(((Failing){.alone = alone})));
  }
  return failing;
}

static bool is_only_included_by_other_systems(const Evidence *evidence, const Unit *unit) {
  EACH (const Inclusion *, each, map_get(evidence->inclusions, unit->path)) {
    const Unit *includer = project_unit(evidence->project, each->text->path);
    if (!includer || subject_of(evidence, includer)->role != ROLE_OTHER_SYSTEM)
      return false;
  }
  return map_has(evidence->inclusions, unit->path);
}

static void assign_other_systems(Evidence *evidence, Compiler *compiler, const List *failing) {
  EACH (const Failing *, header, failing)
    if (other_systems_claim(compiler, header))
      assign(evidence, header->alone->unit, ROLE_OTHER_SYSTEM, "for other systems");
  for (bool has_more = true; has_more;) {
    has_more = false;
    EACH (const Failing *, header, failing) {
      const Unit *unit = header->alone->unit;
      if (subject_of(evidence, unit)->role == ROLE_PUBLIC &&
          is_only_included_by_other_systems(evidence, unit)) {
        assign(evidence, unit, ROLE_OTHER_SYSTEM, "for other systems");
        has_more = true;
      }
    }
  }
}

void roles_find(Evidence *evidence, Compiler *compiler) {
  const List *failing = assign_by_text(evidence);
  Includers *includers = includers_new(compiler);
  EACH (Failing *, header, failing)
    header->includer = includers_find(includers, header->alone);
  mends_try(compiler, failing);
  List *unsound = list_new();
  EACH (const Failing *, header, failing)
    if (!header->compiles_with_includes)
      list_add(unsound, header);
  assign_other_systems(evidence, compiler, unsound);
  EACH (const Failing *, header, unsound) {
    const Unit *unit = header->alone->unit;
    if (subject_of(evidence, unit)->role != ROLE_PUBLIC)
      continue;
    if (header->needs_its_includer)
      assign(evidence, unit, ROLE_PART, "they need what only their includers declare");
    else if (!header->includer.compilation && includers_would_expand(compiler, header->alone))
      assign(evidence, unit, ROLE_PART, "they only call macros that an includer is to define");
  }
  EACH (const Unit *, unit, evidence->project->units)
    if (subject_of(evidence, unit)->role != ROLE_PUBLIC)
      evidence_remove_compilations(evidence, unit);
}
