/* Whole-set parses that between them place the wanted pairs of headers. */
#ifndef HDRCHECK_SCHEDULE_SWEEP_H
#define HDRCHECK_SCHEDULE_SWEEP_H

#include "checker/schedule/explorer.h"
#include "checker/schedule/orders.h"

typedef struct {
  Language language;
  const List *defines;
  const List *members; /* clean trials. One in another language makes its unit a guest. */
  Map *numbers;        /* by path, from 1 */
  Orders *orders;
  bool compares_layouts; /* the members' trials are under the sweep's own setting */
  bool is_group;         /* its macros are on together only to save parses */
  List *triggers;        /* if set, failing sequences of units go here, and nothing is recorded */
  guint round_size;
  List *round; /* scenes */
  const List *planned;
  guint64 possible, covered;
  guint parsed, failed;
  const Scene *largest; /* of the clean orders */
  Map *cliques; /* a fault or a unit, to the members that are known to clash in it or with it */
} Sweep;

Sweep *sweep_new(const Project *project, Language language, const List *defines,
                 const List *members);
Unit *sweep_unit(const Sweep *sweep, guint member);
const Trial *sweep_trial(const Sweep *sweep, const Unit *member);
/* NULL if the file is no member. */
const Bits *sweep_closure(const Sweep *sweep, Str path);
/* The pairs that this clean parse has entered in order need no other. */
void sweep_waive_parsed(Sweep *sweep, const Facts *facts);
/* Does nothing unless all the units are members. */
void sweep_forbid(Sweep *sweep, const List *units);
/* Whether its setting has turned out to be unavailable, or is a group that must be split. */
bool sweep_is_void(const Explorer *explorer, const Sweep *sweep);
/* Runs the sweeps side by side until each has placed or given up all its pairs. */
void sweeps_run(Explorer *explorer, const List *sweeps);
/* The least parts of a failing scene that fail. */
List *sweep_narrow_errors(Explorer *explorer, const Scene *scene);
/* Records a least failing scene, unless only guests or outside headers are at fault. */
List *sweep_record(Explorer *explorer, const Scene *scene, const List *errors);

#endif
