/* Lets trials start from the precompiled header of an include, where that changes no finding. */
#ifndef HDRCHECK_SCHEDULE_SHARE_H
#define HDRCHECK_SCHEDULE_SHARE_H

#include "checker/schedule/bases.h"
#include "checker/schedule/explorer.h"

/* Trials in one language, under one setting and one set of flags. */
typedef struct {
  Language language;
  const List *defines, *flags;
  List *trials;
  Map *by_unit;
  Map *reordered; /* unit to Bases, where the parse starts from `heaviest` */
  bool may_reorder;
  const List *triggers; /* what the witness found; NULL until it has run */
} Batch;

/* The unit's trial in the batch, else its default one in that language, else NULL. */
const Trial *batch_trial(const Batch *batch, const Unit *unit);

/* Asks for the trials' parses, and returns the batches. */
List *share_ask(Explorer *explorer, const List *trials);
/* Once they have run: the trials in which sharing could have hidden something. Parse those
   plainly and ask again, until there are none. */
List *share_audit(Explorer *explorer, const List *batches);

#endif
