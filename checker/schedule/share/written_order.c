#include "checker/schedule/share/written_order.h"

#include "checker/diagnose/narrow.h"
#include "checker/schedule/contacts/name_contacts.h"
#include "checker/schedule/pairs/placement.h"

/* The written orders seldom fail, so small first batches would only leave workers idle. */
enum { ORDERS_AT_ONCE = 8 };

static bool brings(const Compilation *compilation, Str path) {
  return compilation && facts_entry(compilation->trace, path);
}

/* A standard header, which can come first like any of the project's. */
static Compilation *outside_member(const Start *start, const Leading *leading) {
  Unit unit = {.kind = UNIT_VENDOR,
               .path = leading->path,
               .operand = leading->operand,
               .flags = start->compilation->unit->flags,
               .required = &default_variant};
  return compilation_new(start->compilation->configuration->language, NULL,
                         list_of(COPY(unit), NULL));
}

static List *gather_members(const List *starts, const List *compilations) {
  List *members = list_copy(compilations);
  Map *seen = map_new();
  EACH (const Compilation *, member, members)
    map_add(seen, member->unit->path);
  EACH (const Start *, start, starts)
    EACH (const Leading *, leading, start->leading)
      if (leading->is_standard && map_add(seen, leading->path))
        list_add(members, outside_member(start, leading));
  return members;
}

/* What the base brings in comes too early for all that is written ahead of it. */
static void want_written_order(Placement *placement, const Start *start) {
  guint count = placement->count;
  const Bits *base =
      orders_closure(placement->orders, placement_number(placement, start->base->unit->path));
  g_autofree Bits *before = bits_new(count);
  EACH (const Leading *, leading, start->leading) {
    const Bits *closure =
        orders_closure(placement->orders, placement_number(placement, leading->path));
    g_autofree Bits *later = bits_without(closure, before, count);
    bits_keep_common(later, base, count);
    EACH_BIT (member, later, placement->members->len)
      if (placement_unit(placement, member)->kind != UNIT_HEADER)
        bits_remove(later, member);
    EACH_BIT (member, before, placement->members->len)
      orders_want(placement->orders, member, later);
    bits_add_all(before, closure, count);
  }
}

/* The pairs that a parse has entered in order need no other. */
static void waive_parsed(Placement *placement, const Facts *facts) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (; facts; facts = facts->base)
    for (guint i = list_length(facts->entries); i-- > 0;)
      list_add(entries, facts->entries->pdata[i]);
  g_autofree Bits *later = bits_new(placement->count);
  EACH (const Entry *, entry, entries) {
    long member = placement_number(placement, entry->path);
    if (member >= 0 && !bits_has(later, member)) {
      orders_waive(placement->orders, member, later);
      bits_add(later, member);
    }
  }
}

/* The sequences of units that fail. */
static List *try_orders(Compiler *compiler, const List *starts, const List *compilations) {
  const Start *first = list_first(starts);
  Placement *placement =
      placement_new(compiler->evidence->project, first->compilation->configuration,
                    gather_members(starts, compilations));
  placement->orders_at_once = ORDERS_AT_ONCE;
  EACH (const Start *, start, starts)
    want_written_order(placement, start);
  EACH (const Compilation *, compilation, compilations)
    waive_parsed(placement, compilation->facts);
  List *failing = list_new();
  for (List *orders; (orders = placement_ask(placement, compiler, 0))->len;) {
    compiler_finish(compiler);
    EACH (const PlacedOrder *, order, orders) {
      placement_read(placement, order);
      if (order->compilation->facts->failure)
        EACH (const Unit *, unit, order->compilation->units)
          list_add(failing, list_of(unit, NULL));
      if (order->compilation->errors->len)
        EACH (const Compilation *, least, narrow_errors(compiler, order->compilation))
          list_add(failing, least->units);
    }
    EACH (const List *, units, failing)
      placement_forbid(placement, units);
  }
  placement_free(placement);
  return failing;
}

/* The first of the leading includes that brings the file in; G_MAXUINT if none does. */
static guint brought_by(const Start *start, Str path) {
  EACH (const Leading *, leading, start->leading)
    if (leading->path == path ||
        brings(leading_index < start->ahead->len ? start->ahead->pdata[leading_index] : start->base,
               path))
      return leading_index;
  return G_MAXUINT;
}

static bool is_written_so(const Start *start, const List *units) {
  guint last = brought_by(start, ((const Unit *)list_last(units))->path);
  bool in_order = last != G_MAXUINT, spans_includes = units->len == 1;
  if (in_order)
    EACH (const Unit *, unit, units) {
      /* A standard header may also come in through another one. */
      guint step = unit->kind == UNIT_VENDOR ? 0 : brought_by(start, unit->path);
      in_order &= step <= last;
      spans_includes |= step < last;
    }
  return in_order && spans_includes;
}

static bool has_contact(const Contacts *contacts, const Start *start) {
  const Bits *before_base = contacts_firsts_for(contacts, start->base);
  EACH (const Compilation *, ahead, start->ahead)
    if (ahead &&
        (bits_has(before_base, contacts_number(contacts, ahead)) ||
         bits_has(contacts_firsts_for(contacts, ahead), contacts_number(contacts, start->base))))
      return true;
  return false;
}

List *written_order_doubts(Compiler *compiler, const List *starts, const List *compilations) {
  Contacts *contacts = contacts_new(compiler->evidence->project, compilations);
  name_contacts_find(contacts);

  List *doubts = list_new(), *rest = list_new();
  EACH (const Start *, start, starts)
    list_add(has_contact(contacts, start) ? doubts : rest, start);
  if (rest->len)
    EACH (const List *, units, try_orders(compiler, rest, compilations))
      EACH (const Start *, start, rest)
        if (is_written_so(start, units))
          list_add_once(doubts, start);
  return doubts;
}
