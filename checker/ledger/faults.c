#include "checker/ledger/faults.h"

bool fault_is_clash(const Fault *fault) {
  return fault->kind == FAULT_REDEFINITION || fault->kind == FAULT_MACRO_REDEFINITION;
}

bool fault_blocks_most(guint blocked, guint headers) {
  enum { LEAST_HEADERS = 5 };
  return blocked >= LEAST_HEADERS && 2 * blocked > headers;
}

/* Three headers that define one name have one fault. */
static List *keys_of(const Fault *cause) {
  List *keys = list_of(cause->key, NULL);
  const Place sides[] = {cause->at, cause->other};
  for (size_t i = 0; fault_is_clash(cause) && i < G_N_ELEMENTS(sides); i++)
    if (sides[i].file)
      list_add(keys, str_f("%d at %s:%ld", cause->kind, sides[i].file, sides[i].line));
  return keys;
}

Fault *faults_find(const Evidence *evidence, const Fault *cause) {
  EACH (Str, key, keys_of(cause))
    if (map_has(evidence->faults_by_key, key))
      return map_get(evidence->faults_by_key, key);
  return NULL;
}

static bool has_error(const Fault *fault, const Site *site) {
  EACH (const Site *, known, fault->errors)
    if (known->name == site->name && (known->at.file == site->at.file || fault->other.file))
      return true;
  return false;
}

static bool is_in_own_header(const Fault *fault) {
  const Compilation *compilation = fault->compilation;
  return compilation->units->len == 1 && !compilation->configuration->variant->count &&
         compilation->unit->path == fault->at.file;
}

static bool is_plainer(const Project *project, const Fault *a, const Fault *b) {
  return is_in_own_header(a) != is_in_own_header(b) && !a->other.file && !b->other.file
             ? is_in_own_header(a)
             : compilation_compare(project, a->compilation, b->compilation) < 0;
}

/* The entry takes on the plainer of the two, and the errors of both. */
static void merge(const Project *project, Fault *known, const Fault *cause) {
  Fault old = *known;
  bool replaces = !old.compilation || is_plainer(project, cause, known);
  if (replaces) {
    *known = *cause;
    known->errors = list_copy(cause->errors);
    known->affected = old.affected;
    known->sides = old.sides;
    known->sightings = old.sightings;
    known->blocks = old.blocks;
    known->provider = old.provider;
  }
  EACH (const Site *, site, replaces ? old.errors : cause->errors)
    if (!site->follows && !has_error(known, site))
      list_add(known->errors, site);
  list_add(known->sightings, cause);
}

static void add_side(Fault *fault, Place at, Str name) {
  EACH (const Site *, side, fault->sides)
    if (side->at.file == at.file)
      return;
  Site side = {.at = at, .name = name};
  if (at.file)
    list_add(fault->sides, COPY(side));
}

Fault *faults_add(Evidence *evidence, const Fault *cause) {
  Fault *fault = faults_find(evidence, cause);
  if (!fault) {
    Fault empty = {.affected = list_new(), .sides = list_new(), .sightings = list_new()};
    list_add(evidence->faults, fault = COPY(empty));
  }
  merge(evidence->project, fault, cause);
  EACH (Str, key, keys_of(cause))
    if (!map_has(evidence->faults_by_key, key))
      map_set(evidence->faults_by_key, key, fault);
  if (fault_is_clash(cause)) {
    add_side(fault, cause->at, cause->name);
    add_side(fault, cause->other, cause->name);
  }
  const List *units = cause->compilation->units;
  EACH (Unit *, unit, units)
    /* Which of their includers a pair is seen through is chance. */
    if (unit->kind != UNIT_VENDOR &&
        (units->len == 1 || unit->path == cause->at.file || unit->path == cause->other.file))
      list_add_once(fault->affected, unit);
  return fault;
}

Str fault_describe(const Project *project, const char *what, const Fault *fault) {
  return str_f("%s: %s:%ld: %s", what, project_show(project, fault->at.file), fault->at.line,
               fault->diag->text);
}
