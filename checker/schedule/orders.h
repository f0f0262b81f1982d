/* Builds a few include orders that between them place every wanted header before every other.
   Headers are numbered from 0. */
#ifndef HDRCHECK_SCHEDULE_ORDERS_H
#define HDRCHECK_SCHEDULE_ORDERS_H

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
/* From here on the header comes in only through its includers. Its own pairs are given up. */
void orders_hide(Orders *orders, guint header);
/* Up to `most` orders, each a GArray of guint, for the pairs that are still wanted. */
List *orders_plan(Orders *orders, guint most);
/* Ends the wish for each pair that the order places. Returns how many were still wanted. */
guint64 orders_done(Orders *orders, const GArray *order);
guint64 orders_wanted(const Orders *orders);
/* From here on, keeps track of the pairs that are wanted now, even if they are given up. */
void orders_watch(Orders *orders);
/* The watched headers that no order has placed after this one; NULL if none are watched. */
const Bits *orders_unplaced(Orders *orders, guint header);

#endif
