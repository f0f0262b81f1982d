/* How a file would write a further #include, and where. */
#ifndef HDRCHECK_RULES_COMMON_INCLUDES_H
#define HDRCHECK_RULES_COMMON_INCLUDES_H

#include "rules/finding.h"

/* The operand as the file, or else the project, names its own headers. */
Str includes_spell(const Project *project, Str file, Str operand);
/* Puts the operands after the file's other includes, and before the line of their first use. */
Fix *includes_insertion(Text *text, const List *operands, long first_use);

#endif
