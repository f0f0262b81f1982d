/* Decides whether a header that fails on this machine is one for another system. */
#ifndef HDRCHECK_SCHEDULE_ALONE_OTHER_SYSTEMS_H
#define HDRCHECK_SCHEDULE_ALONE_OTHER_SYSTEMS_H

#include "checker/schedule/alone/mends.h"

/* Whether what it lacks here is another system's compiler or SDK. */
bool other_systems_claim(Compiler *compiler, const Failing *header);
/* Gives such headers their compilations, where a stated target is their system. */
void other_systems_try_targets(Evidence *evidence, Compiler *compiler);

#endif
