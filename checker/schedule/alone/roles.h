/* Finds, from their parses, the files that are not public headers of this system. */
#ifndef HDRCHECK_SCHEDULE_ALONE_ROLES_H
#define HDRCHECK_SCHEDULE_ALONE_ROLES_H

#include "checker/diagnose/compiler.h"

/* Takes out the compilations of the headers that cannot be used alone here, and are not meant to.
 */
void roles_find(Evidence *evidence);
/* Gives the headers for other systems their compilations, where a stated target is that system. */
void roles_try_targets(Evidence *evidence, Compiler *compiler);
/* Whether a header that fails for a target is one that the project includes only elsewhere. */
bool roles_is_for_other_systems(const Evidence *evidence, const Compilation *compilation);
/* Call once all compilations of single units are made. */
void roles_close_parts(Evidence *evidence);
/* The headers that compile here, but that the project includes only under tests for an operating
 * system or a compiler, and that no other header's parse has entered. */
void roles_keep_systems_apart(Evidence *evidence);

#endif
