/* From evidence to the report: runs the rules, then applies scope, comments and the baseline. */
#ifndef HDRCHECK_GATE_VERDICT_H
#define HDRCHECK_GATE_VERDICT_H

#include "checker/gate/baseline.h"
#include "checker/gate/report.h"

/* What the rules that are on need, as a set of Need. */
unsigned verdict_needs(const Settings *settings);
/* `baseline` may be NULL. With --write-baseline it is brought up to date first. */
Report *verdict_reach(const Evidence *evidence, Baseline *baseline);

#endif
