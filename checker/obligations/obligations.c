#include "checker/obligations/obligations.h"

#include "checker/obligations/files.h"
#include "checker/obligations/headers.h"
#include "checker/obligations/languages.h"
#include "checker/obligations/macros.h"
#include "checker/obligations/pairs.h"
#include "checker/project/roles/features.h"

struct Obligations {
  Evidence *evidence;
  Compiler *compiler;
  Map *followed[TOPIC_COUNT]; /* compilations */
  LanguageLister *languages;  /* NULL until the units have their own */
  MacroLister *macros;        /* NULL until the features are found */
  Map *warnings;              /* those that are to be tried as errors */
  const List *pairs;          /* NULL until they are listed */
};

Obligations *obligations_new(Evidence *evidence, Compiler *compiler) {
  Obligations obligations = {.evidence = evidence, .compiler = compiler, .warnings = map_new()};
  for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
    obligations.followed[topic] = map_new();
  files_list_obligations(evidence);
  return COPY(obligations);
}

/* Which macros are features depends on the outside headers that the default parses have entered. */
static MacroLister *find_features(Obligations *obligations) {
  Evidence *evidence = obligations->evidence;
  if (obligations->macros)
    return obligations->macros;
  const Project *project = evidence->project;
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_HEADER && alone_default(evidence, unit))
      evidence->weight += alone_default(evidence, unit)->cost;
  evidence->features = features_find(project, evidence->outside, evidence->unvaried);
  evidence->reach = reach_new(project, evidence->features);
  obligations->macros = macro_lister_new(evidence);
  return obligations->macros;
}

static bool is_needed(const Evidence *evidence, Topic topic) {
  switch (topic) {
  case TOPIC_BASICS:
  case TOPIC_LANGUAGES:
    return true;
  case TOPIC_STANDARDS:
    return evidence->needs & NEED_FEATURES && evidence->needs & NEED_PLATFORMS;
  case TOPIC_WARNINGS:
    return evidence->needs & NEED_WARNINGS;
  case TOPIC_JUDGES:
    return evidence->needs & NEED_PLATFORMS;
  case TOPIC_INSTALLED:
    return evidence->needs & NEED_INSTALL && evidence->project->install;
  default:
    return evidence->needs & NEED_FEATURES;
  }
}

static void follow(Obligations *obligations, Topic topic, const Compilation *from, List *due) {
  Evidence *evidence = obligations->evidence;
  switch (topic) {
  case TOPIC_BASICS:
    headers_list_basics(evidence, from);
    break;
  case TOPIC_LANGUAGES:
    if (!obligations->languages)
      obligations->languages = language_lister_new(evidence);
    languages_list(obligations->languages, from, due);
    break;
  case TOPIC_DECLARED:
    macros_list_declared(find_features(obligations), from, due);
    break;
  case TOPIC_DISCOVERED:
    macros_list_discovered(find_features(obligations), from, due);
    break;
  case TOPIC_NESTED:
    macros_list_nested(find_features(obligations), from, due);
    break;
  case TOPIC_BRANCH_PAIRS:
    macros_list_branch_pairs(find_features(obligations), from, due);
    break;
  case TOPIC_STANDARDS:
    macros_list_standards(find_features(obligations), from, due);
    break;
  case TOPIC_WARNINGS:
    headers_list_warnings(evidence, from, obligations->warnings, due);
    break;
  case TOPIC_JUDGES:
    headers_list_judges(evidence, from, due);
    break;
  case TOPIC_INSTALLED:
    headers_list_installed(evidence, from, due);
    break;
  case TOPIC_COUNT:
    g_assert_not_reached();
  }
}

List *obligations_list(Obligations *obligations, Topic topic) {
  List *due = list_new();
  if (!is_needed(obligations->evidence, topic))
    return due;
  EACH (const Compilation *, compilation, obligations->evidence->compilations)
    if (map_add(obligations->followed[topic], compilation))
      follow(obligations, topic, compilation, due);
  return due;
}

const List *obligations_list_pairs(Obligations *obligations) {
  find_features(obligations);
  if (!obligations->pairs)
    obligations->pairs = pairs_list(obligations->evidence, obligations->compiler);
  return obligations->pairs;
}

void obligations_finish(Obligations *obligations) {
  Evidence *evidence = obligations->evidence;
  if (!(evidence->needs & NEED_ALONE))
    return;
  find_features(obligations);
  for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
    obligations_list(obligations, topic);
  if (is_needed(evidence, TOPIC_INSTALLED))
    headers_note_only_installed(evidence);
  if (evidence->needs & NEED_PAIRS) {
    pairs_list_vendors(evidence);
    obligations_list_pairs(obligations);
  }
  EACH (const CrossTarget *, target, evidence->project->settings->cross_targets)
    files_list_target(evidence, target);
  files_settle_obligations(evidence);
}
