/* Judges errors under macros that hdrcheck discovered, and that nobody has declared. */
#ifndef HDRCHECK_RULES_COMMON_DISCOVERED_H
#define HDRCHECK_RULES_COMMON_DISCOVERED_H

#include "checker/ledger/evidence.h"
#include "checker/project/roles/conventions.h"

/* Why whoever sets the fault's discovered macro may be meant to supply what is lacking. NULL if no
   discovered macro has a part in the fault, or if the fault is surely the header's: a syntax error,
   a clash, a missing file of the project's, or a missing name that a header of the project or of
   the standard supplies. */
Str discovered_doubt(const Project *project, const Fault *fault);
/* Whether the file that is missing is named as one of the project's own: in one of its folders, or
   in quotes without a folder. Not so a file that replaces the header's own declarations. */
bool discovered_lacks_own_file(const Project *project, const Fault *fault);
/* The first of the defines that is discovered and is spelled as the convention has it, or NULL.
   No convention holds for a macro that the user has declared. */
Str discovered_by_convention(const Project *project, const Variant *variant, Convention convention);

#endif
