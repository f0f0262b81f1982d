#include "checker/model/facts.h"

int place_compare(const Place *a, const Place *b) {
  if (a->file != b->file)
    return g_strcmp0(a->file, b->file);
  return a->line != b->line ? COMPARE(a->line, b->line) : COMPARE(a->column, b->column);
}

Str place_key(const Place *place) {
  return str_f("%s:%ld:%ld", place->file ? place->file : "", place->line, place->column);
}

Facts *facts_failed(Str failure) {
  Facts *facts = NEW(Facts);
  facts->failure = failure;
  return facts;
}

const Entry *facts_entry(const Facts *facts, Str path) {
  EACH (const Entry *, entry, facts->entries)
    if (entry->path == path)
      return entry;
  return NULL;
}

const Entry *facts_parent(const Facts *facts, const Entry *entry) {
  return entry->parent < 0 ? NULL : facts->entries->pdata[entry->parent];
}

bool facts_reach(const Facts *facts, Str path) {
  return facts && (facts_entry(facts, path) || facts_reach(facts->base, path));
}

const List *facts_search_path(const Facts *facts) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  EACH (const Folder *, folder, facts->search_path)
    list_add(paths, folder->path);
  return list_intern(paths);
}
