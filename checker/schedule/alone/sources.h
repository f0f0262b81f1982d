/* Closes the obligations of the sources. One that does not parse hides its kernels. */
#ifndef HDRCHECK_SCHEDULE_ALONE_SOURCES_H
#define HDRCHECK_SCHEDULE_ALONE_SOURCES_H

#include "checker/ledger/evidence.h"

void sources_close(Evidence *evidence);

#endif
