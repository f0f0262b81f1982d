/* Tries headers under the standards that nobody has stated. In a large project they are parsed all
 * together first, to find the few that need a parse alone. */
#ifndef HDRCHECK_SCHEDULE_VARIANTS_GUESSED_STANDARDS_H
#define HDRCHECK_SCHEDULE_VARIANTS_GUESSED_STANDARDS_H

#include "checker/schedule/variants/queue.h"

void guessed_standards_try(Queue *queue, const List *due);

#endif
