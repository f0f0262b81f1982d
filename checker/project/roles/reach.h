/* Which feature macros can change what a parse reads. */
#ifndef HDRCHECK_PROJECT_ROLES_REACH_H
#define HDRCHECK_PROJECT_ROLES_REACH_H

#include "checker/project/project.h"
#include "checker/source/reading.h"

typedef struct Reach Reach;

Reach *reach_new(const Project *project, const List *features);
/* The words of which pasting could make the name. */
List *reach_pieces(const Reach *reach, Str name);
/* The features that the lines read name, or could name by pasting tokens. */
const List *reach_reading(Reach *reach, Reading *reading);
/* The same for all that the trace read, in the order of the features. */
const List *reach_trace(Reach *reach, const Facts *trace);
/* Whether one of the defines could change what the trace read. */
bool reach_touches(Reach *reach, const Facts *trace, const Variant *variant);
/* Whether one of them could end up in the code, rather than only choose a branch. */
bool reach_expands(Reach *reach, Reading *reading, const Variant *variant);

#endif
