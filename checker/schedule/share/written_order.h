/* Sharing parses some includes in a new order. This finds where the written order could fail and
 * the new one not. */
#ifndef HDRCHECK_SCHEDULE_SHARE_WRITTEN_ORDER_H
#define HDRCHECK_SCHEDULE_SHARE_WRITTEN_ORDER_H

#include "checker/diagnose/compiler.h"
#include "checker/schedule/share/bases.h"

/* A compilation that starts from a precompiled header. */
typedef struct {
  Compilation *compilation;
  const Compilation *base; /* a header of the project's; NULL for outside ones */
  List *leading;           /* Leading; with a `base`, up to and with it */
  List *ahead; /* for each of those before the base: its own compilation, or NULL for a standard
                  header */
} Start;

/* Those of the starts, all under one configuration, whose written order is in doubt. */
List *written_order_doubts(Compiler *compiler, const List *starts, const List *compilations);

#endif
