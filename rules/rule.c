#include "rules/rule.h"

#define RULE(name) &rule_##name,
const Rule *const rules[] = {
#include "rules/rules.def"
    NULL};

const Rule *rule_find(const char *id) {
  for (const Rule *const *rule = rules; *rule; rule++)
    if (strcmp((*rule)->info.id, id) == 0)
      return *rule;
  return NULL;
}

List *rule_ids(void) {
  List *ids = list_new();
  for (const Rule *const *rule = rules; *rule; rule++)
    list_add(ids, str((*rule)->info.id));
  return ids;
}

Severity rule_severity(const Rule *rule, const Settings *settings) {
  const Severity *given = map_get(settings->severities, str(rule->info.id));
  return given ? *given : rule->info.severity;
}

enum { DPCPP = 1 << 0, FIX = 1 << 1, WORKS = 1 << 2 };

static void add_rename(List *renames, const char *old_name, const char *new_name, unsigned kind,
                       const char *advice) {
  Rename rename = {.old_name = str(old_name),
                   .new_name = str(new_name),
                   .advice = str(advice),
                   .fixable = kind & FIX,
                   .builtin = true,
                   .is_of_dpcpp = kind & DPCPP,
                   .still_works = kind & WORKS};
  list_add(renames, COPY(rename));
}

List *rule_builtin_renames(void) {
  List *renames = list_new();
#define RENAME(...) add_rename(renames, __VA_ARGS__);
#include "rules/renames.def"
  return renames;
}

bool rule_is_on(const Rule *rule, const Settings *settings) {
  return rule && rule_severity(rule, settings) != SEVERITY_OFF;
}
