#include "checker/schedule/witness.h"

#include "checker/schedule/sweep.h"
#include "checker/schedule/trials.h"

/* The written orders seldom fail, so small first rounds would only leave workers idle. */
enum { ORDERS_AT_ONCE = 8 };

/* A standard header, which can come first like any of the project's. */
static Trial *outside_member(Str path, Str name, const List *flags) {
  Unit unit = {.kind = UNIT_VENDOR, .path = path, .operand = str_f("<%s>", name), .flags = flags};
  Trial trial = {.unit = COPY(unit), .clean = true};
  return COPY(trial);
}

static List *gather_members(Explorer *explorer, const Batch *batch) {
  List *members = list_new();
  Map *seen = map_new();
  EACH (Unit *, unit, explorer->project->units) {
    const Trial *trial = batch_trial(batch, unit);
    if (!trial || unit->kind != UNIT_HEADER || !unit->operand)
      continue;
    if (trial->clean && !unit->aids->len)
      list_add(members, trial);
    const Bases *bases = map_get(batch->reordered, unit);
    EACH (Str, path, bases ? bases->leading : NULL) {
      if (path == bases->heaviest->path)
        break;
      if (!project_owns(explorer->project, path) && map_add(seen, path))
        list_add(members, outside_member(path, bases->names->pdata[path_index], unit->flags));
    }
  }
  return members;
}

/* What the base brings in comes too early for all that is written ahead of it. */
static void want_written_order(Sweep *sweep, const Bases *bases) {
  guint count = sweep->members->len;
  const Bits *base = sweep_closure(sweep, bases->heaviest->path);
  g_autofree Bits *before = bits_new(count), *later = bits_new(count);
  EACH (Str, path, base ? bases->leading : NULL) {
    const Bits *closure = sweep_closure(sweep, path);
    if (!closure)
      return;
    memset(later, 0, bits_words(count) * sizeof(Bits));
    EACH_BIT (member, closure, count)
      if (bits_has(base, member) && !bits_has(before, member) &&
          sweep_unit(sweep, member)->kind == UNIT_HEADER)
        bits_add(later, member);
    EACH_BIT (member, before, count)
      orders_want(sweep->orders, member, later);
    bits_add_all(before, closure, count);
    if (path == bases->heaviest->path)
      return;
  }
}

List *witness_run(Explorer *explorer, const Batch *batch) {
  List *triggers = list_new();
  Sweep *sweep = sweep_new(explorer->project, batch->language, batch->defines,
                           gather_members(explorer, batch));
  sweep->triggers = triggers;
  sweep->round_size = ORDERS_AT_ONCE;
  EACH (const Trial *, trial, batch->trials)
    if (map_has(batch->reordered, trial->unit) && trial->scene.facts->base)
      want_written_order(sweep, map_get(batch->reordered, trial->unit));
  EACH (const Trial *, trial, batch->trials)
    if (trial->clean)
      sweep_waive_parsed(sweep, trial->scene.facts);
  sweeps_run(explorer, list_of(sweep, NULL));
  return triggers;
}

/* The first of the includes up to the base that brings the file in; G_MAXUINT if none does. */
static guint brought_by(const Explorer *explorer, const Batch *batch, const Bases *bases,
                        Str file) {
  EACH (Str, path, bases->leading) {
    const Trial *trial = batch_trial(batch, project_unit(explorer->project, path));
    if (path == file || (trial && facts_reach(trial->scene.facts, file)))
      return path_index;
    if (path == bases->heaviest->path)
      break;
  }
  return G_MAXUINT;
}

bool witness_casts_doubt(const Explorer *explorer, const Batch *batch, const List *triggers,
                         const Bases *bases) {
  EACH (const List *, units, triggers) {
    guint last = brought_by(explorer, batch, bases, ((const Unit *)list_last(units))->path);
    bool in_order = last != G_MAXUINT, spans_includes = units->len == 1;
    EACH (const Unit *, unit, in_order ? units : NULL) {
      /* A standard header may also come in through another one. */
      guint step = unit->kind == UNIT_VENDOR ? 0 : brought_by(explorer, batch, bases, unit->path);
      in_order &= step <= last;
      spans_includes |= step < last;
    }
    if (in_order && spans_includes)
      return true;
  }
  return false;
}
