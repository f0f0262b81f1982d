/* Parses the result of the findings' edits. */
#ifndef HDRCHECK_GATE_PROOFS_H
#define HDRCHECK_GATE_PROOFS_H

#include "checker/diagnose/compiler.h"
#include "checker/gate/report.h"

/* Takes away each edit whose fault is still there afterwards, or that brings a new one. */
void proofs_keep_sound_edits(Report *report, Compiler *compiler);

#endif
