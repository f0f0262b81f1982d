#include "checker/schedule/faults.h"

static bool has_error(const Fault *fault, const Site *site) {
  EACH (const Site *, known, fault->errors)
    if (known->name == site->name && (known->at.file == site->at.file || fault->other.file))
      return true;
  return false;
}

/* Three headers that define one name have one fault, and so has one line with two victims. */
static Str sibling_key(const Fault *fault, Place side) {
  bool clashes = fault->kind == FAULT_REDEFINITION || fault->kind == FAULT_MACRO_REDEFINITION;
  return clashes && side.file ? str_f("%d at %s:%ld", fault->kind, side.file, side.line) : NULL;
}

static bool is_in_own_header(const Fault *fault) {
  return fault->scene.units->len == 1 && !list_length(fault->scene.defines) &&
         ((const Unit *)list_first(fault->scene.units))->path == fault->at.file;
}

static bool is_plainer(const Project *project, const Fault *a, const Fault *b) {
  return is_in_own_header(a) != is_in_own_header(b) && !a->other.file && !b->other.file
             ? is_in_own_header(a)
             : scene_compare(project, &a->scene, &b->scene) < 0;
}

static void merge(const Explorer *explorer, Fault *known, const Fault *cause) {
  Fault old = *known;
  const Fault *lesser = cause;
  if (is_plainer(explorer->project, cause, known)) {
    *known = *cause;
    known->errors = list_copy(cause->errors);
    known->affected = old.affected;
    known->blocked = old.blocked;
    known->provider = old.provider;
    known->sides = old.sides;
    lesser = &old;
  }
  EACH (const Site *, site, lesser->errors)
    if (!site->follows && !has_error(known, site))
      list_add(known->errors, site);
}

static void add_side(Fault *fault, Place at, Str name) {
  EACH (const Site *, side, fault->sides)
    if (side->at.file == at.file)
      return;
  Site side = {at, NULL, name, false};
  if (at.file)
    list_add(fault->sides, COPY(side));
}

Fault *faults_add(Explorer *explorer, Fault *cause) {
  Str keys[] = {cause_key(explorer, cause), sibling_key(cause, cause->at),
                sibling_key(cause, cause->other)};
  Fault *fault = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(keys) && !fault; i++)
    fault = map_get(explorer->faults, keys[i]);
  if (fault) {
    merge(explorer, fault, cause);
  } else {
    fault = cause;
    fault->sides = list_new();
    list_add(explorer->evidence->faults, fault);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i] && !map_has(explorer->faults, keys[i]))
      map_set(explorer->faults, keys[i], fault);
  if (keys[1]) {
    add_side(fault, cause->at, cause->name);
    add_side(fault, cause->other, cause->name);
  }
  EACH (Unit *, unit, cause->scene.units)
    /* A header that only brings another's own fault to light is not broken by it. */
    if (unit->kind != UNIT_VENDOR && (fault->scene.units->len > 1 || cause->scene.units->len == 1 ||
                                      keys[1] || list_has(unit->own_files, cause->at.file)))
      list_add_once(fault->affected, unit);
  return fault;
}

bool faults_rule_out(const Explorer *explorer, const List *defines) {
  EACH (const Unavailable *, each, explorer->evidence->unavailable)
    if (list_has_all(defines, each->defines))
      return true;
  return false;
}

static bool breaks_a_header(const Fault *fault, const List *defines) {
  return list_length(fault->scene.defines) && fault->scene.units->len == 1 &&
         list_has_all(defines, fault->scene.defines);
}

bool faults_stop_a_header(const Explorer *explorer, const List *defines) {
  EACH (const Unavailable *, each, explorer->evidence->unavailable)
    if (breaks_a_header(each->fault, defines))
      return true;
  return false;
}

bool faults_spoil(const Explorer *explorer, const List *defines) {
  EACH (const Fault *, fault, explorer->evidence->faults)
    if (breaks_a_header(fault, defines))
      return true;
  return faults_stop_a_header(explorer, defines);
}

/* As HAVE_STRLCPY and LIB_TYPES_DEFINED do: whoever sets the macro provides the name. */
static bool is_promised(const Fault *cause) {
  if (cause->kind != FAULT_MISSING_NAME || !cause->name)
    return false;
  Str have = str_f("HAVE_%s", str_take(g_ascii_strup(cause->name, -1)));
  EACH (Str, define, cause->scene.defines)
    if (g_str_has_suffix(define_name(define), "_DEFINED") ||
        g_str_has_suffix(define_name(define), have))
      return true;
  return false;
}

List *faults_record(Explorer *explorer, const Scene *scene, const List *errors) {
  List *causes = causes_of(explorer, scene, errors), *recorded = list_new();
  EACH (const Fault *, cause, scene_guesses(explorer->project, scene) ? causes : NULL) {
    if (cause->kind != FAULT_ERROR_DIRECTIVE && !cause->outside_header_missing &&
        !is_promised(cause))
      continue;
    Unavailable unavailable = {scene->defines, cause};
    if (!faults_rule_out(explorer, scene->defines))
      list_add(explorer->evidence->unavailable, COPY(unavailable));
    return recorded;
  }
  EACH (Fault *, cause, causes)
    list_add(recorded, faults_add(explorer, cause));
  return recorded;
}
