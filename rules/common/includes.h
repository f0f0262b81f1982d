/* How a file would write a further #include, and where. */
#ifndef HDRCHECK_RULES_COMMON_INCLUDES_H
#define HDRCHECK_RULES_COMMON_INCLUDES_H

#include "rules/finding.h"

/* The operand as the file, or else the project, names its own headers. */
Str includes_spell(const Project *project, Str file, Str operand);
/* Adds an edit that includes it after the file's other includes, and in the branch of the line that
 * uses it. Returns false if there is no safe place. */
bool includes_propose(Text *text, Str operand, long use, List *edits);
/* One piece of advice, and the edits, for all the includes that the faults of the finding lack. */
void includes_advise(const Evidence *evidence, Finding *finding);

#endif
