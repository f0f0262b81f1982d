#include "checker/explore/witness.h"

#include "checker/explore/sweep.h"
#include "checker/explore/trials.h"

/* A standard header, which can come first like any of the project's. */
static Trial *outside_member(Str path, const List *flags) {
  Unit unit = {.kind = UNIT_VENDOR, .path = path, .operand = str_f("\"%s\"", path), .flags = flags};
  Trial trial = {.unit = COPY(unit), .clean = true};
  return COPY(trial);
}

static List *gather_members(Explorer *explorer, const Batch *batch, List *broken) {
  List *members = list_new();
  Map *seen = map_new();
  EACH(Unit *, unit, explorer->project->units) {
    const Trial *trial = map_get(batch->by_unit, unit);
    trial = trial ? trial : trial_find(unit, batch->language, NULL);
    if (!trial || unit->kind != UNIT_HEADER || !unit->operand)
      continue;
    if (trial->clean && !unit->aids->len)
      list_add(members, trial);
    else
      list_add(broken, list_of(unit, NULL));
    const Bases *bases = map_get(batch->reordered, unit);
    EACH(Str, path, bases ? bases->leading : NULL) {
      if (path == bases->heaviest->path)
        break;
      if (!project_owns(explorer->project, path) && map_add(seen, path))
        list_add(members, outside_member(path, unit->flags));
    }
  }
  return members;
}

/* What the base brings in comes too early for all that is written ahead of it. */
static void want_written_order(Sweep *sweep, const Bases *bases) {
  guint count = sweep->members->len;
  const Bits *base = sweep_closure(sweep, bases->heaviest->path);
  g_autofree Bits *before = bits_new(count), *later = bits_new(count);
  EACH(Str, path, base ? bases->leading : NULL) {
    const Bits *closure = sweep_closure(sweep, path);
    if (!closure)
      return;
    memset(later, 0, bits_words(count) * sizeof(Bits));
    EACH_BIT(member, closure, count)
      if (bits_has(base, member) && !bits_has(before, member) && sweep_unit(sweep, member)->kind == UNIT_HEADER)
        bits_add(later, member);
    EACH_BIT(member, before, count)
      orders_want(sweep->orders, member, later);
    bits_add_all(before, closure, count);
    if (path == bases->heaviest->path)
      return;
  }
}

List *witness_run(Explorer *explorer, const Batch *batch) {
  List *triggers = list_new();
  Sweep *sweep = sweep_new(batch->language, batch->defines, gather_members(explorer, batch, triggers));
  sweep->triggers = triggers;
  EACH(const Trial *, trial, batch->trials)
    if (map_has(batch->reordered, trial->unit) && trial->scene.facts->base)
      want_written_order(sweep, map_get(batch->reordered, trial->unit));
  sweeps_run(explorer, list_of(sweep, NULL));
  return triggers;
}

bool witness_casts_doubt(const List *triggers, const Trial *trial) {
  EACH(const List *, units, triggers) {
    bool all_there = true;
    EACH(const Unit *, unit, units)
      all_there &= unit != trial->unit && facts_reach(trial->scene.facts, unit->path);
    if (all_there)
      return true;
  }
  return false;
}
