/* A rule reads the evidence and returns findings. It never parses and never prints. */
#ifndef HDRCHECK_RULES_RULE_H
#define HDRCHECK_RULES_RULE_H

#include "rules/finding.h"

typedef struct {
  const char *id;
  Severity severity;
  const char *summary;
  const char *explanation; /* Markdown */
} RuleInfo;

typedef struct {
  RuleInfo info;
  unsigned needs;                                          /* a set of Need */
  void (*check)(const Evidence *evidence, List *findings); /* NULL for unused-suppression */
} Rule;

/* Ended by NULL. */
extern const Rule *const rules[];

#define RULE(name) extern const Rule rule_##name;
#include "rules/rules.def"
#undef RULE

const Rule *rule_find(const char *id);
List *rule_ids(void);
Severity rule_severity(const Rule *rule, const Settings *settings);
/* False for NULL. */
bool rule_is_on(const Rule *rule, const Settings *settings);
/* The check of unused-suppression, which comes after all others. `sites` are the comments and the
   baseline's entries that have excused nothing. */
void unused_suppressions_report(const Evidence *evidence, const List *sites, List *findings);
/* The renames of renames.def. */
List *rule_builtin_renames(void);

#endif
