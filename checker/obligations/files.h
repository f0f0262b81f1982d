/* The obligation of each file as a whole: to be parsed, by itself or through an includer. */
#ifndef HDRCHECK_OBLIGATIONS_FILES_H
#define HDRCHECK_OBLIGATIONS_FILES_H

#include "checker/ledger/evidence.h"

void files_list_obligations(Evidence *evidence);
/* Closes them by the compilations that the run has made. */
void files_settle_obligations(Evidence *evidence);

#endif
