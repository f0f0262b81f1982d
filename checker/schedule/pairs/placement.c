#include "checker/schedule/pairs/placement.h"

#include "checker/obligations/pairs.h"

enum { FIRST_ORDERS_AT_ONCE = 2, MOST_ORDERS_AT_ONCE = 16 };

const Unit *placement_unit(const Placement *placement, guint member) {
  return ((const Compilation *)placement->members->pdata[member])->unit;
}

long placement_number(const Placement *placement, Str path) {
  return (long)GPOINTER_TO_UINT(map_get(placement->numbers, path)) - 1;
}

Placement *placement_new(const Project *project, const Configuration *configuration,
                         const List *members) {
  Placement *placement = NEW(Placement);
  *placement = (Placement){.configuration = configuration,
                           .members = members,
                           .numbers = map_new(),
                           .orders_at_once = FIRST_ORDERS_AT_ONCE};
  EACH (const Compilation *, member, members)
    map_set(placement->numbers, member->unit->path, GUINT_TO_POINTER(member_index + 1));
  Map *includers = pairs_readers(project, members);
  List *rows = list_new();
  EACH (const Compilation *, member, members)
    list_add(rows, map_get(includers, member->unit->path));
  /* Files that always come together need one number. */
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  EACH (const Bits *, row, list_copy(rows))
    map_add(seen, str_digest((const char *)row, bits_words(members->len) * sizeof(Bits), 16));
  EACH (Str, path, map_keys(includers)) {
    const Bits *row = map_get(includers, path);
    if (bits_count(row, members->len) > 1 &&
        map_add(seen, str_digest((const char *)row, bits_words(members->len) * sizeof(Bits), 16)))
      list_add(rows, row);
  }
  placement->count = rows->len;
  placement->includers = (Bits **)rows->pdata;
  placement->orders = orders_new(rows->len);
  EACH (const Bits *, row, rows) {
    guint lightest = bits_next(row, 0, members->len);
    EACH_BIT (member, row, members->len) {
      bits_add(orders_closure(placement->orders, member), row_index);
      if (((const Compilation *)members->pdata[member])->weight <
          ((const Compilation *)members->pdata[lightest])->weight)
        lightest = member;
    }
    if (row_index >= members->len)
      orders_hide(placement->orders, row_index, lightest);
  }
  return placement;
}

void placement_free(Placement *placement) { g_clear_pointer(&placement->orders, orders_free); }

void placement_want(Placement *placement, guint first, const Bits *later) {
  g_autofree Bits *all = bits_copy(later, placement->count);
  for (guint file = placement->members->len; file < placement->count; file++)
    if (bits_count_common(placement->includers[file], later, placement->members->len))
      bits_add(all, file);
  orders_want(placement->orders, first, all);
}

void placement_forbid(Placement *placement, const List *units) {
  g_autofree guint *sequence = g_new(guint, units->len);
  EACH (const Unit *, unit, units) {
    if (placement_number(placement, unit->path) < 0)
      return;
    sequence[unit_index] = placement_number(placement, unit->path);
  }
  orders_forbid(placement->orders, sequence, units->len);
}

List *placement_ask(Placement *placement, Compiler *compiler, unsigned wants) {
  List *asked = list_new();
  EACH (const GArray *, sequence, orders_plan(placement->orders, placement->orders_at_once)) {
    List *units = list_new();
    for (guint i = 0; i < sequence->len; i++)
      list_add(units, placement_unit(placement, g_array_index(sequence, guint, i)));
    PlacedOrder order = {.sequence = sequence,
                         .compilation =
                             compiler_ask(compiler, placement->configuration->language,
                                          placement->configuration->variant, units, wants)};
    runner_offer(map_get(compiler->tasks, order.compilation));
    list_add(asked, COPY(order));
  }
  placement->orders_at_once = MIN(2 * placement->orders_at_once, MOST_ORDERS_AT_ONCE);
  return asked;
}

void placement_read(Placement *placement, const PlacedOrder *order) {
  if (order->compilation->clean)
    orders_done(placement->orders, order->sequence);
  else
    placement->orders_at_once = FIRST_ORDERS_AT_ONCE;
}
