/* The edit that makes a header's function inline. */
#ifndef HDRCHECK_RULES_COMMON_INLINING_H
#define HDRCHECK_RULES_COMMON_INLINING_H

#include "rules/finding.h"

/* Adds the edit to the finding, or says there why it is not safe. `least` is the least compilation
 * that shows it. */
void inlining_propose(const Evidence *evidence, Finding *finding, const Definition *definition,
                      const Compilation *least);

#endif
