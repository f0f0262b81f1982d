/* The edit that adds an #include: whether the file may have it, and how the file would write it. */
#ifndef HDRCHECK_RULES_COMMON_INCLUDES_H
#define HDRCHECK_RULES_COMMON_INCLUDES_H

#include "rules/common/include_place.h"

/* The operand as the file, or else its neighbours, name the project's headers. */
Str includes_spell(const Project *project, Str file, Str operand);
/* Records in a list of Lacks that the compilation needs the operand at that place. */
void lacks_add(List *lacks, Str operand, const Compilation *compilation, Place at);
/* Gives the finding the edits that add all of these to its file, or the reason for having none. */
void includes_propose(const Evidence *evidence, Finding *finding, const List *lacks);
/* One piece of advice, and the edits, for all the includes that the faults of the finding lack. */
void includes_advise(const Evidence *evidence, Finding *finding);

#endif
