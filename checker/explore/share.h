/* Lets trials start from the precompiled header of an include, where that changes no finding. */
#ifndef HDRCHECK_EXPLORE_SHARE_H
#define HDRCHECK_EXPLORE_SHARE_H

#include "checker/explore/explorer.h"
#include "checker/plan/bases.h"

/* Trials in one language, under one setting and one set of flags. */
typedef struct {
  Language language;
  const List *defines, *flags;
  List *trials;
  Map *by_unit;
  Map *reordered; /* unit to Bases, where the parse starts from `heaviest` */
  bool may_reorder;
} Batch;

/* Asks for the trials' parses, and returns the batches. */
List *share_ask(Explorer *explorer, const List *trials);
/* Once they have run: the trials in which sharing could have hidden something. */
List *share_audit(Explorer *explorer, const List *batches);

#endif
