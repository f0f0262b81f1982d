#include "checker/ledger/layouts.h"

bool members_agree(const Member *a, const Member *b) {
  return a->offset == b->offset && a->width == b->width && a->form == b->form;
}

/* The caller frees the list. */
static List *select_members(const Layout *layout, bool views) {
  List *members = g_ptr_array_new();
  EACH (const Member *, member, layout->members)
    if (member->is_view == views)
      list_add(members, member);
  return members;
}

static bool has_name(const List *members, Str name) {
  EACH (const Member *, member, members)
    if (member->name == name)
      return true;
  return false;
}

/* A member may be renamed, but not take the name of another. */
static bool is_twin(const Member *member, const Member *twin, const List *others) {
  return members_agree(member, twin) &&
         (member->name == twin->name || !has_name(others, member->name));
}

static bool are_in_step(const List *members, const List *others) {
  if (members->len != others->len)
    return false;
  EACH (const Member *, member, members)
    if (!is_twin(member, others->pdata[member_index], others))
      return false;
  return true;
}

static bool are_among(const List *views, const List *others) {
  EACH (const Member *, view, views) {
    bool has_twin = false;
    EACH (const Member *, twin, others)
      has_twin = has_twin || is_twin(view, twin, others);
    if (!has_twin)
      return false;
  }
  return true;
}

/* One of the two may have views of a union that the other lacks. */
static bool are_equal(const Layout *a, const Layout *b) {
  if (a->size != b->size || a->alignment != b->alignment || a->type != b->type)
    return false;
  g_autoptr(GPtrArray) fields = select_members(a, false), other_fields = select_members(b, false),
                       views = select_members(a, true), other_views = select_members(b, true);
  return are_in_step(fields, other_fields) &&
         (are_among(views, other_views) || are_among(other_views, views));
}

/* The index of the first of the sorted layouts whose name is not before this one. */
static guint find_first(const List *layouts, Str name) {
  guint low = 0, high = list_length(layouts);
  while (low < high) {
    guint middle = (low + high) / 2;
    if (g_strcmp0(((const Layout *)layouts->pdata[middle])->name, name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const Layout *layouts_find(const Compilation *compilation, const Layout *like) {
  if (!list_has(compilation->focus, like->at.file))
    return NULL;
  for (const Facts *facts = compilation->facts; facts; facts = facts->base)
    for (guint i = find_first(facts->layouts, like->name); i < list_length(facts->layouts); i++) {
      const Layout *layout = facts->layouts->pdata[i];
      if (layout->name != like->name)
        break;
      if (layout->at.file == like->at.file)
        return layout;
    }
  return NULL;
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
    if (!list_has(usual->focus, layout->at.file))
      continue;
    Drift drift = {.compilation = compilation,
                   .usual = layout,
                   .changed = layouts_changed(compilation, layout)};
    if (drift.changed && layouts_find(usual, layout) == layout)
      FACTS_ADD(drifts, drift);
  }
  return drifts ? list_sort(drifts, compare_drifts) : NULL;
}
