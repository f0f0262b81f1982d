/* The faults that a parse without errors can show: macro clashes and changed layouts. */
#ifndef HDRCHECK_SCHEDULE_QUIET_H
#define HDRCHECK_SCHEDULE_QUIET_H

#include "checker/schedule/sweep.h"

/* Spares later searches the macro clashes that trials have shown. */
void quiet_know_clashes(Explorer *explorer);
/* Each narrows and records what is new in the scene. */
void quiet_clashes_in(Explorer *explorer, const Scene *scene);
void quiet_drifts_in(Explorer *explorer, const Sweep *sweep, const Scene *scene);

#endif
