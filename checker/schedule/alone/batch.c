#include "checker/schedule/alone/batch.h"

#include "rules/policy/warnings.h"

Batch *batch_new(const Evidence *evidence, const List *compilations) {
  Batch batch = {
      .evidence = evidence, .compilations = list_copy(compilations), .by_configuration = map_new()};
  EACH (const Compilation *, compilation, compilations)
    map_set(map_map(batch.by_configuration, compilation->configuration), compilation->unit,
            compilation);
  return COPY(batch);
}

static const Compilation *find(const Batch *batch, const Compilation *includer, Str path) {
  const Configuration *configuration = includer->configuration;
  const Unit *unit = project_unit(batch->evidence->project, path);
  if (!unit || unit == includer->unit || unit->kind != UNIT_HEADER ||
      unit->flags != includer->unit->flags)
    return NULL;
  const Compilation *found = map_get(map_get(batch->by_configuration, configuration), unit);
  return found ? found
               : alone_nearest(batch->evidence, unit, configuration->language,
                               configuration->variant);
}

static const Compilation *included_in(const Batch *batch, const Compilation *includer,
                                      const Map *readings, Str path) {
  const Compilation *found = find(batch, includer, path);
  if (found)
    EACH (const Reading *, reading, readings_of(found->trace))
      if (reading->text->path == includer->unit->path ||
          (!map_has(readings, reading) &&
           project_ships(batch->evidence->project, reading->text->path)))
        return NULL;
  return found;
}

static Map *read_by(const Compilation *compilation) {
  Map *readings = g_hash_table_new(NULL, NULL);
  EACH (const Reading *, reading, readings_of(compilation->trace))
    map_add(readings, reading);
  return readings;
}

const Compilation *batch_included(const Batch *batch, const Compilation *includer, Str path) {
  g_autoptr(GHashTable) readings = read_by(includer);
  return included_in(batch, includer, readings, path);
}

List *batch_focus(const Batch *batch, const Compilation *compilation) {
  g_autoptr(GHashTable) readings = read_by(compilation), accounted = g_hash_table_new(NULL, NULL),
                        focus = g_hash_table_new(NULL, NULL);
  EACH (const Reading *, reading, readings_of(compilation->trace)) {
    Str path = reading->text->path;
    if (map_has(accounted, reading) || !project_ships(batch->evidence->project, path))
      continue;
    const Compilation *included = compilation->unit->kind == UNIT_HEADER
                                      ? included_in(batch, compilation, readings, path)
                                      : NULL;
    if (included)
      EACH (const Reading *, inner, readings_of(included->trace))
        map_add(accounted, inner);
  }
  EACH (const Reading *, reading, readings_of(compilation->trace))
    if (!map_has(accounted, reading) &&
        project_ships(batch->evidence->project, reading->text->path))
      map_add(focus, reading->text->path);
  return map_keys(focus);
}

Job batch_job(const Compiler *compiler, Compilation *compilation) {
  unsigned needs = compiler->evidence->needs, wants = 0;
  UnitKind kind = compilation->unit->kind;
  if (kind != UNIT_VENDOR && needs & NEED_LAUNCHES &&
      compilation->configuration->language != LANGUAGE_C)
    wants |= WANT_LAUNCHES;
  if (kind == UNIT_HEADER)
    wants |= WANT_NAMES | WANT_USES | (needs & NEED_DEFINITIONS ? WANT_DEFINITIONS : 0) |
             (needs & NEED_LAYOUTS ? WANT_LAYOUTS : 0);
  if (kind == UNIT_HEADER &&
      !project_guesses(compiler->evidence->project, compilation->configuration->variant))
    wants |= needs & NEED_SYMBOLS ? WANT_SYMBOLS : 0;
  if (kind == UNIT_HEADER &&
      warnings_count_in(compiler->evidence->project, compilation->configuration))
    wants |= needs & NEED_WARNINGS ? WANT_WARNINGS : 0;
  return compiler_job(compiler, compilation, wants);
}
