/* Which feature macros can reach a header, and which settings of them to try. */
#ifndef HDRCHECK_PROJECT_REACH_H
#define HDRCHECK_PROJECT_REACH_H

#include "checker/ledger/evidence.h"

typedef struct Reach Reach;

Reach *reach_new(const Project *project);
/* The features that a file names, or could name by pasting tokens. */
const List *reach_file(Reach *reach, Str path);
/* The features in all files that the parse entered. */
List *reach_facts(Reach *reach, const Facts *facts);
/* The features in the files that are checked as part of the unit. */
List *reach_focus(Reach *reach, const Unit *unit);

/* The defines with all that they need, sorted; NULL if that is not allowed. */
List *setting_complete(const Project *project, const List *defines);
/* Every combination of the features, if there are 16 at most; else each setting and each pair. */
List *setting_combinations(const Project *project, const List *features);
/* The pairs of settings whose macros decide one branch of the file together. */
List *setting_pairs_in(const Project *project, Str path);

#endif
