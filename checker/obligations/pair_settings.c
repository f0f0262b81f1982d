#include "checker/obligations/pair_settings.h"

#include "checker/obligations/combinations.h"

static int compare_sizes(const void *a, const void *b) {
  return COMPARE(list_length(a), list_length(b));
}

/* Macros that reach no header together can all be on at once, and so meet each other. */
static void add_packs(const Evidence *evidence, const List *compilations, const List *features,
                      List *settings) {
  List *defines = list_new();
  EACH (const Feature *, feature, features)
    list_add_all(defines, feature->defines);
  Packer *packer = packer_new(evidence->project, defines);
  EACH (const List *, setting, settings)
    packer_strike(packer, setting);
  EACH (const Compilation *, each, compilations) {
    g_autofree Bits *together = bits_new(defines->len);
    EACH (Str, define, defines)
      if (list_has(each->configuration->defines, define) ||
          feature_find(reach_trace(evidence->reach, each->trace), define_name(define)))
        bits_add(together, define_index);
    EACH_BIT (i, together, defines->len)
      bits_remove_all(packer->allowed[i], together, defines->len);
  }
  for (const List *pack; (pack = packer_next(packer)); packer_strike(packer, pack))
    list_add(settings, pack);
}

/* What the headers' own compilations show to matter. */
typedef struct {
  List *settings;     /* those under which some header reads otherwise */
  List *features;     /* of those settings */
  List *requirements; /* the lists of macros that headers require */
  List *switches;     /* those that some header was tried under */
} Seen;

static Seen survey(const Evidence *evidence, Language language) {
  Seen seen = {.settings = list_new(),
               .features = list_new(),
               .requirements = list_new(),
               .switches = list_new()};
  Map *known = map_new();
  EACH (const Compilation *, each, evidence->compilations) {
    if (each->unit->kind != UNIT_HEADER || each->configuration->language != language)
      continue;
    if (list_length(each->unit->required))
      list_add_once(seen.requirements, each->unit->required);
    const List *defines =
        defines_union(each->configuration->defines, subject_target(evidence, each->unit));
    if (!defines->len || project_guesses(evidence->project, defines))
      continue;
    EACH (Str, define, defines_platform(defines))
      list_add_once(seen.switches, define);
    if (each->same_as)
      continue;
    if (map_add(known, unit_defines(each->unit, defines)))
      list_add(seen.settings, unit_defines(each->unit, defines));
    EACH (Str, define, defines)
      list_add_once(seen.features, feature_find(evidence->features, define_name(define)));
  }
  return seen;
}

List *pair_settings_declared(const Evidence *evidence, Language language,
                             const List *compilations) {
  const Project *project = evidence->project;
  Seen seen = survey(evidence, language);
  List *settings = seen.settings, *unique = list_new();
  if (settings_are_few(seen.features))
    list_add_all(settings, settings_combine(project, seen.features));
  else
    add_packs(evidence, compilations, seen.features, settings);
  EACH (const List *, a, seen.requirements) {
    EACH (const List *, b, seen.requirements)
      list_add(settings, project_complete(project, defines_union(a, b)));
    EACH (const Feature *, feature, seen.features)
      EACH (Str, define, feature->defines)
        list_add(settings, project_complete(project, list_concat(a, list_of(define, NULL))));
  }
  Map *known = map_new();
  EACH (const List *, setting, settings)
    if (setting && list_has_all(seen.switches, defines_platform(setting)) &&
        map_add(known, setting))
      list_add(unique, setting);
  return list_sort(unique, compare_sizes);
}

List *pair_settings_discovered(const Evidence *evidence, const List *compilations,
                               const List *declared) {
  Map *defines = map_new();
  EACH (const Compilation *, each, compilations)
    if (each->configuration->defines->len == 1 &&
        project_guesses(evidence->project, each->configuration->defines))
      map_add(defines, list_first(each->configuration->defines));
  List *settings = list_new();
  EACH (Str, define, map_keys(defines))
    if (!list_has(declared, defines_union(list_of(define, NULL), NULL)))
      list_add(settings, defines_union(list_of(define, NULL), NULL));
  return settings;
}
