#include "checker/ledger/layouts.h"

bool members_agree(const Member *a, const Member *b) {
  return a->offset == b->offset && a->width == b->width && a->form == b->form;
}

/* A member may be renamed, but not take the name of another. */
static bool are_equal(const Layout *a, const Layout *b) {
  if (a->size != b->size || a->alignment != b->alignment || a->type != b->type ||
      list_length(a->members) != list_length(b->members))
    return false;
  EACH (const Member *, member, a->members) {
    const Member *twin = b->members->pdata[member_index];
    if (!members_agree(member, twin))
      return false;
    EACH (const Member *, other, member->name != twin->name ? b->members : NULL)
      if (other->name == member->name)
        return false;
  }
  return true;
}

/* The first layout of each name in the files in focus, by file and then by name. */
static const Map *index_of(const Compilation *compilation) {
  static Map *indexes;
  if (!map_has(map_once(&indexes), compilation)) {
    Map *index = map_map(indexes, compilation);
    EACH (Str, path, compilation->focus)
      map_set(index, path, NULL);
    EACH_FACT (Layout, layout, compilation->facts, layouts) {
      if (!map_has(index, layout->at.file))
        continue;
      if (!map_get(index, layout->at.file))
        map_set(index, layout->at.file, map_new());
      if (!map_has(map_get(index, layout->at.file), layout->name))
        map_set(map_get(index, layout->at.file), layout->name, layout);
    }
  }
  return map_get(indexes, compilation);
}

const Layout *layouts_find(const Compilation *compilation, const Layout *like) {
  return map_get(map_get(index_of(compilation), like->at.file), like->name);
}

const Layout *layouts_changed(const Compilation *compilation, const Layout *usual) {
  const Layout *layout = layouts_find(compilation, usual);
  return layout && !are_equal(layout, usual) ? layout : NULL;
}

static int compare_drifts(const void *a, const void *b) {
  return place_compare(&((const Drift *)a)->usual->at, &((const Drift *)b)->usual->at);
}

List *layouts_compare(const Compilation *compilation, const Compilation *usual) {
  List *drifts = NULL;
  EACH_FACT (Layout, layout, usual->facts, layouts) {
    Drift drift = {compilation, layout, .changed = layouts_changed(compilation, layout)};
    if (drift.changed && layouts_find(usual, layout) == layout)
      FACTS_ADD(drifts, drift);
  }
  return drifts ? list_sort(drifts, compare_drifts) : NULL;
}
