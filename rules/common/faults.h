/* What the rules about compiler errors have in common. */
#ifndef HDRCHECK_RULES_COMMON_FAULTS_H
#define HDRCHECK_RULES_COMMON_FAULTS_H

#include "rules/rule.h"

/* The faults that belong to the rule. */
List *faults_for(const Evidence *evidence, const Rule *rule);
/* A finding at the fault's line, with its notes, trigger and affected headers. */
Finding *fault_finding(const Evidence *evidence, List *findings, const Fault *fault, Str message);
/* The same for two definitions of one name, marked so that it does not matter which came first. */
Finding *clash_finding(const Evidence *evidence, List *findings, const Fault *fault,
                       const char *noun, const char *verb);
/* Adds the fault's trigger, parse and affected headers to a finding. */
void fault_attach(const Evidence *evidence, Finding *finding, const Fault *fault);
/* What to do about an error that is no clash; NULL if nothing specific is known. */
Str fault_advice(const Evidence *evidence, const Fault *fault);
/* A sentence that names the curing macro; empty if there is none. */
Str fault_cure(const Evidence *evidence, const Fault *fault);
/* " with A and B defined" and " as C++" where they apply. */
Str scene_condition(const Scene *scene);
Str scene_header(const Evidence *evidence, const Scene *scene, guint index);

#endif
