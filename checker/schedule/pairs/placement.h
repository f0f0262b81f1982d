/* Whole-set parses that between them place wanted pairs of headers. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_PLACEMENT_H
#define HDRCHECK_SCHEDULE_PAIRS_PLACEMENT_H

#include "checker/diagnose/compiler.h"
#include "checker/schedule/pairs/orders.h"

typedef struct {
  const Configuration *configuration;
  const List *members; /* compilations of one unit each, which are clean */
  Map *numbers;        /* by path, from 1 */
  /* The members, and after them the shipped files that several of them include. Another header
     could else always bring such a file in too early. */
  guint count;
  Bits **includers; /* for each: the members that bring it in */
  Orders *orders;
  guint orders_at_once;
} Placement;

typedef struct {
  const GArray *sequence;
  const Compilation *compilation;
} PlacedOrder;

Placement *placement_new(const Project *project, const Configuration *configuration,
                         const List *members);
void placement_free(Placement *placement);
const Unit *placement_unit(const Placement *placement, guint member);
/* -1 if the file is no member. */
long placement_number(const Placement *placement, Str path);
/* `later` holds members, and has room for `count`. */
void placement_want(Placement *placement, guint first, const Bits *later);
/* No order will hold the units in this sequence. Does nothing unless all are members. */
void placement_forbid(Placement *placement, const List *units);
/* Asks for the next orders, as PlacedOrder; none once each pair is placed or given up. */
List *placement_ask(Placement *placement, Compiler *compiler, unsigned wants);
/* Takes in the outcome of one. */
void placement_read(Placement *placement, const PlacedOrder *order);

#endif
