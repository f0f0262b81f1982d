/* Finds, from their parses, the files that are not public headers of this system. */
#ifndef HDRCHECK_SCHEDULE_ALONE_ROLES_H
#define HDRCHECK_SCHEDULE_ALONE_ROLES_H

#include "checker/diagnose/compiler.h"

/* Takes out the compilations of the headers that cannot be used alone here, and are not meant to.
 */
void roles_find(Evidence *evidence, Compiler *compiler);

#endif
