/* Parses of one unit alone. */
#ifndef HDRCHECK_SCHEDULE_TRIALS_H
#define HDRCHECK_SCHEDULE_TRIALS_H

#include "checker/schedule/explorer.h"

/* The trial has its outcome after trials_finish. */
Trial *trial_ask(Explorer *explorer, Unit *unit, Language language, const List *defines);
void trials_finish(Explorer *explorer);
/* Makes the trial part of the evidence. */
void trial_keep(Explorer *explorer, Trial *trial);
/* Asks for the trial's parse from nothing. */
void trial_ask_plainly(Explorer *explorer, Trial *trial);
Job trial_job(Explorer *explorer, const Trial *trial);
/* The headers that declare the name at namespace scope, those that define it first. */
const List *trials_declaring(Explorer *explorer, Str name);
/* Why the unit cannot be parsed in that language here, or NULL. */
Str trial_obstacle(Explorer *explorer, Unit *unit, Language language);

#endif
