/* What the rules about compiler errors have in common. */
#ifndef HDRCHECK_RULES_COMMON_FAULTS_H
#define HDRCHECK_RULES_COMMON_FAULTS_H

#include "rules/rule.h"

/* So many related places are enough for one finding. */
enum { RELATED_LIMIT = 10 };

/* Whether a setting that nobody declared cannot be compiled here: a header refuses it, or it needs
   an outside header or a compiler that this machine lacks. */
bool fault_is_unavailable(const Project *project, const Fault *fault);
/* One sighting for each of the least settings that are unavailable. */
List *faults_unavailable(const Evidence *evidence);
/* Whether the defines hold a setting that is unavailable for the unit. */
bool faults_rule_out(const Evidence *evidence, const Unit *unit, const Variant *variant);
/* The faults that belong to the rule. */
List *faults_for(const Evidence *evidence, const Rule *rule);
/* A finding at the fault's line, with its notes, trigger and affected headers. */
Finding *fault_finding(const Evidence *evidence, List *findings, const Fault *fault, Str message);
/* The same for a header that fails under a macro or on a platform. */
Finding *breakage_finding(const Evidence *evidence, List *findings, const Fault *fault);
/* Folds the findings about headers that fail under a setting, and says which includes mend them.
   Those that a discovered macro leaves in doubt become notes, one for each setting. */
void breakages_fold(const Evidence *evidence, List *findings,
                    bool (*have_one_cause)(const Fault *, const Fault *));
/* Adds the fault's trigger, parse and affected headers to a finding. */
void fault_attach(const Evidence *evidence, Finding *finding, const Fault *fault);
/* Whether it rests on so much guessing that what it shows is a warning at most. */
bool compilation_is_doubtful(const Evidence *evidence, const Compilation *compilation);
/* " with A and B defined" and " as C++" where they apply. */
Str compilation_condition(const Evidence *evidence, const Compilation *compilation);
Str compilation_header(const Evidence *evidence, const Compilation *compilation, guint index);

#endif
