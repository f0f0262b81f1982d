#include "checker/obligations/pair_variants.h"

#include "checker/obligations/combinations.h"
#include "checker/obligations/covering.h"

/* Macros that reach no header together can all be on at once, and so meet each other. */
static void add_covering(const Evidence *evidence, const List *compilations, const List *features,
                         List *variants) {
  List *choices = list_new();
  EACH (const Feature *, feature, features)
    list_add_all(choices, feature->choices);
  Covering *covering = covering_new(evidence->project, choices);
  EACH (const Variant *, variant, variants)
    covering_close(covering, variant->choices);
  EACH (const Compilation *, each, compilations) {
    g_autofree Bits *together = bits_new(choices->len);
    EACH (const Choice *, choice, choices)
      if (list_has(each->configuration->variant->choices, choice) ||
          feature_find(reach_trace(evidence->reach, each->trace), choice->name))
        bits_add(together, choice_index);
    EACH_BIT (i, together, choices->len)
      bits_remove_all(covering->allowed[i], together, choices->len);
  }
  for (const Variant *next; (next = covering_next(covering));
       covering_close(covering, next->choices))
    list_add(variants, next);
}

/* What the headers' own compilations show to matter. */
typedef struct {
  List *variants;     /* those under which some header reads otherwise */
  List *features;     /* of those variants */
  List *requirements; /* the variants that headers require */
  List *platforms;    /* the choices of platform that some header was tried under */
} Seen;

static Seen survey(const Evidence *evidence, Language language) {
  Seen seen = {.variants = list_new(),
               .features = list_new(),
               .requirements = list_new(),
               .platforms = list_new()};
  Map *known = map_new();
  EACH (const Compilation *, each, evidence->compilations) {
    if (each->unit->kind != UNIT_HEADER || each->configuration->language != language)
      continue;
    if (!variant_is_default(each->unit->required))
      list_add_once(seen.requirements, each->unit->required);
    const Variant *variant =
        variant_union(each->configuration->variant, subject_target(evidence, each->unit));
    if (!variant->count || project_guesses(evidence->project, variant))
      continue;
    EACH (const Choice *, choice, variant_platform(variant)->choices)
      list_add_once(seen.platforms, choice);
    if (each->same_as)
      continue;
    if (map_add(known, unit_variant(each->unit, variant)))
      list_add(seen.variants, unit_variant(each->unit, variant));
    EACH (const Choice *, choice, variant->choices)
      list_add_once(seen.features, feature_find(evidence->features, choice->name));
  }
  return seen;
}

List *pair_variants_declared(const Evidence *evidence, Language language,
                             const List *compilations) {
  const Project *project = evidence->project;
  Seen seen = survey(evidence, language);
  List *variants = seen.variants, *unique = list_new();
  if (combinations_are_few(seen.features))
    list_add_all(variants, combinations_of(project, seen.features));
  else
    add_covering(evidence, compilations, seen.features, variants);
  EACH (const Variant *, a, seen.requirements) {
    EACH (const Variant *, b, seen.requirements)
      list_add(variants, project_complete(project, variant_union(a, b)));
    EACH (const Feature *, feature, seen.features)
      EACH (const Choice *, choice, feature->choices)
        list_add(variants, project_complete(project, variant_plus(a, choice)));
  }
  Map *known = map_new();
  EACH (const Variant *, variant, variants)
    if (variant && list_has_all(seen.platforms, variant_platform(variant)->choices) &&
        map_add(known, variant))
      list_add(unique, variant);
  return list_sort(unique, variant_compare_sizes);
}

List *pair_variants_discovered(const Evidence *evidence, const List *compilations,
                               const List *declared) {
  Map *by_spelling = map_new();
  EACH (const Compilation *, each, compilations) {
    const Variant *variant = each->configuration->variant;
    if (variant_only(variant) && project_guesses(evidence->project, variant) &&
        !list_has(declared, variant))
      map_set(by_spelling, variant_only(variant)->spelling, variant);
  }
  List *variants = list_new();
  EACH (Str, spelling, map_keys(by_spelling))
    list_add(variants, map_get(by_spelling, spelling));
  return variants;
}
