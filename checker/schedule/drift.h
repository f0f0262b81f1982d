/* Compares layouts between parses. */
#ifndef HDRCHECK_SCHEDULE_DRIFT_H
#define HDRCHECK_SCHEDULE_DRIFT_H

#include "checker/schedule/explorer.h"

/* The type's layout in the facts, if it is not the usual one; else NULL. */
const Layout *drift_changed(const Facts *facts, const Layout *usual);
/* Drifts, not on record, for the types of `usual` that `scene` lays out otherwise. */
List *drifts_between(const Scene *scene, const Facts *usual);
/* Records what each single macro changes. */
void drift_check_macros(Explorer *explorer);

#endif
