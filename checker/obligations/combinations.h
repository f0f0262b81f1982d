/* The combinations of features that are worth a parse. Each function returns a list of variants. */
#ifndef HDRCHECK_OBLIGATIONS_COMBINATIONS_H
#define HDRCHECK_OBLIGATIONS_COMBINATIONS_H

#include "checker/project/project.h"

/* Every combination of the features, if there are 16 at most; else each choice and each pair.
   NULL if those are more than the budget allows. */
const List *combinations_of(const Project *project, const List *features);
bool combinations_are_few(const List *features);
/* The variants of three or more declared features that decide one branch of the file together. */
List *combinations_for_branches(const Project *project, const Map *features_by_macro, Str path);
/* The pairs of choices whose macros decide one branch of the file together. */
List *combinations_in_pairs(const Project *project, const List *features, Str path);

#endif
