/* Builds a few include orders that between them place every wanted header before every other.
   Headers are numbered from 0. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_ORDERS_H
#define HDRCHECK_SCHEDULE_PAIRS_ORDERS_H

#include "checker/base/bits.h"

typedef struct Orders Orders;

Orders *orders_new(guint count);
void orders_free(Orders *orders);
/* The set of headers that `header` brings in, itself included, for the caller to fill. */
Bits *orders_closure(Orders *orders, guint header);
/* Asks for `header` before each of `later`, but for those that it includes itself. */
void orders_want(Orders *orders, guint header, const Bits *later);
void orders_waive(Orders *orders, guint header, const Bits *later);
/* No order will hold these headers in this sequence. Pairs that need it are given up. */
void orders_forbid(Orders *orders, const guint *sequence, guint length);
/* The number stands for a file that no order names. It comes in with `includer`, or another. */
void orders_hide(Orders *orders, guint file, guint includer);
/* Up to `most` orders, each a GArray of guint, for the pairs that are still wanted. */
List *orders_plan(Orders *orders, guint most);
/* Ends the wish for each pair that the order places. */
void orders_done(Orders *orders, const GArray *order);
/* Those that were ever wanted after this header, and that no order has placed there. */
const Bits *orders_unplaced(Orders *orders, guint header);

#endif
