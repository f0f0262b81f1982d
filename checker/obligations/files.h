/* The obligation of each file as a whole: to be parsed, by itself or through an includer. */
#ifndef HDRCHECK_OBLIGATIONS_FILES_H
#define HDRCHECK_OBLIGATIONS_FILES_H

#include "checker/ledger/evidence.h"

void files_list_obligations(Evidence *evidence);
/* Closes them by the compilations that the run has made. */
void files_settle_obligations(Evidence *evidence);
/* Lists the headers for other systems that are to be tried for the target, and returns their units.
 */
List *files_list_target(Evidence *evidence, const CrossTarget *target);
Obligation *files_target_obligation(Evidence *evidence, const Unit *unit,
                                    const CrossTarget *target);

#endif
