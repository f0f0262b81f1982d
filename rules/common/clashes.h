/* The finding for two definitions of one name. */
#ifndef HDRCHECK_RULES_COMMON_CLASHES_H
#define HDRCHECK_RULES_COMMON_CLASHES_H

#include "rules/common/faults.h"

/* A finding for two definitions of one name, marked so that it does not matter which came first. */
Finding *clash_finding(const Evidence *evidence, List *findings, const Fault *fault,
                       const char *noun, const char *verb);

#endif
