/* The stages of a run, in their order. */
#ifndef HDRCHECK_SCHEDULE_STAGES_H
#define HDRCHECK_SCHEDULE_STAGES_H

#include "checker/schedule/explorer.h"

/* Gives each unit its language and its default trial, and finds the private headers. */
void ladder_climb(Explorer *explorer);
/* Records what fails by default, and tries each unit's further languages. */
void alone_check(Explorer *explorer);
/* Tries each unit under the feature macros that reach it. */
void variants_check(Explorer *explorer);
/* Includes twice each header that has no guard, in each of the trials. */
void twice_check(Explorer *explorer, const List *trials);
/* Lists as unchecked the sources whose errors no fault accounts for. */
void sources_check(Explorer *explorer);
void pairs_check(Explorer *explorer);
/* Tries the discovered macros two at a time, in whole-set parses. */
void combos_check(Explorer *explorer);
/* Looks for a header that, put first, cures each of the faults. */
void providers_find(Explorer *explorer, const List *faults);
/* Looks for a macro that cures each fault. */
void cures_find(Explorer *explorer);

#endif
