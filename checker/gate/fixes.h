/* --fix and --diff. */
#ifndef HDRCHECK_GATE_FIXES_H
#define HDRCHECK_GATE_FIXES_H

#include "checker/gate/report.h"

/* In turn: each file that has fixes, and its text with them. */
List *fixes_overlays(const Report *report);
/* Appends a unified diff of all fixes. */
void fixes_diff(const Report *report, GString *out);
/* Writes the fixes, and takes their findings out of the report. `count` gets their number. */
bool fixes_apply(Report *report, guint *count, GError **error);

#endif
