/* --init: a first configuration, from what a run found. */
#ifndef HDRCHECK_GATE_INIT_H
#define HDRCHECK_GATE_INIT_H

#include "checker/gate/report.h"

/* Fails if something has that name already. */
bool init_may_write(Str file, GError **error);
bool init_write(const Report *report, Str file, GError **error);

#endif
