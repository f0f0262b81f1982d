/* A digest of all that a parse read or looked for. While it is unchanged, so are the facts. */
#ifndef HDRCHECK_RUN_INPUTS_H
#define HDRCHECK_RUN_INPUTS_H

#include "checker/model/facts.h"
#include "checker/model/job.h"

typedef struct Inputs Inputs;

/* Paths below `home` count relative to it, so that a checkout elsewhere has the same digests. */
Inputs *inputs_new(Str home);
/* NULL where the inputs cannot be known. `search_path` must be interned. */
Str inputs_digest(Inputs *inputs, const Job *job, const Facts *facts, const List *search_path);
/* Whether no file of the parse has changed since inputs_new, so that what was parsed is what
   was digested. */
bool inputs_are_settled(Inputs *inputs, const Facts *facts);

#endif
