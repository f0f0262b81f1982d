/* Chooses the fixes of one round, by parsing their result. */
#ifndef HDRCHECK_GATE_PROOFS_H
#define HDRCHECK_GATE_PROOFS_H

#include "checker/diagnose/compiler.h"
#include "checker/gate/report.h"

/* The findings whose edits mend their faults and bring no new error, all made together. If there
   are none, each finding of a fixable kind has its `no_fix`. */
List *proofs_choose(const Report *report, Compiler *compiler);
/* The Edits of the findings, for each name that their files have in the project. */
List *proofs_edits(const Project *project, const List *findings);

#endif
