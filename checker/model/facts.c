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

List *facts_files(const Facts *facts) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  List *files = list_new();
  EACH_ENTRY (entry, facts)
    if (map_add(seen, entry->path))
      list_add(files, entry->path);
  return files;
}
