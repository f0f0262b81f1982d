/* A round is the pairs of headers that are to be tried under one configuration. */
#ifndef HDRCHECK_SCHEDULE_PAIRS_ROUNDS_H
#define HDRCHECK_SCHEDULE_PAIRS_ROUNDS_H

#include "checker/schedule/pairs/conflicts.h"
#include "checker/schedule/pairs/placement.h"

typedef struct {
  const Configuration *configuration;
  bool required;
  Str set;       /* the vendor set whose headers the project's are paired with; or NULL */
  List *members; /* compilations of one unit each, that are clean */
  List *broken;  /* those that are not */
  /* A pair is wanted if it has a unit of each. */
  Map *focus, *partners;

  Placement *placement;
  PairSheet *sheet;
  guint bans_taken, failures;
  List *clean_orders; /* compilations */
} Round;

/* Lists the rounds' pairs, and places them in whole-set parses, side by side. Pairs that no order
   can hold get parses of their own. */
void rounds_run(Conflicts *conflicts, const List *rounds);
/* Lists the round's pairs, and closes them all with the outcome. */
void round_waive(Conflicts *conflicts, Round *round, Outcome outcome);
bool round_obeys(const Round *round, const Ban *ban);

#endif
