#include "checker/obligations/macros.h"

#include "checker/ledger/faults.h"
#include "checker/obligations/budgets.h"
#include "checker/obligations/combinations.h"
#include "checker/obligations/platforms.h"
#include "checker/project/build/flags.h"

MacroLister *macro_lister_new(Evidence *evidence) {
  MacroLister lister = {
      .evidence = evidence, .declared_by_macro = map_new(), .deciding = map_new()};
  EACH (const Feature *, feature, evidence->features) {
    if (!feature->declared || !feature->choices->len)
      continue;
    EACH (Str, name, macros_derived(evidence->project->macros, feature->name))
      list_add(map_list(lister.declared_by_macro, name), feature);
  }
  return COPY(lister);
}

static const Compilation *usual_of(const Evidence *evidence, const Compilation *compilation) {
  return alone_find(evidence, compilation->unit, compilation->configuration->language, NULL);
}

static bool is_blocked_like_most(const Evidence *evidence, const Compilation *usual) {
  return usual->blocker && usual->blocker == evidence->main_blocker;
}

/* Whether it is a default compilation that macros can be tried on. */
static bool is_varied(const Evidence *evidence, const Compilation *compilation) {
  return !compilation->configuration->variant->count && !compilation->facts->failure &&
         !is_blocked_like_most(evidence, compilation);
}

/* NULL if the unit cannot have the defines. */
static const Configuration *configuration_for(const Evidence *evidence, const Compilation *usual,
                                              const Variant *variant) {
  const Project *project = evidence->project;
  const Unit *unit = usual->unit;
  const Variant *own = variant_difference(project_complete(project, variant), unit->required);
  if (!own->count || !project_complete(project, unit_variant(unit, own)) ||
      !platform_suits(evidence, usual, own))
    return NULL;
  const List *built = flags_defined(unit->flags);
  EACH (const Choice *, choice, own->choices) {
    bool is_built = list_has(built, choice->name);
    /* In a source, the build's own -D is a decision, not a switch to try. */
    if (is_built && unit->kind == UNIT_SOURCE)
      return NULL;
    if (!is_built && choice->kind == CHOICE_UNDEFINE && list_has(variant->choices, choice))
      return NULL;
  }
  return configuration_get(usual->configuration->language, own);
}

/* Returns what it has added to `due`; NULL if the variant cannot be tried. */
static Due *list_variant(Evidence *evidence, const Compilation *from, const Variant *variant,
                         List *due) {
  const Compilation *usual = usual_of(evidence, from);
  const Configuration *configuration = configuration_for(evidence, usual, variant);
  if (!configuration)
    return NULL;
  Due item = {.obligation = evidence_obligation(evidence, CHECK_ALONE, from->unit, configuration),
              .from = from};
  Outcome obstacle = platform_obstacle(evidence, usual, configuration->variant);
  if (obstacle.state) {
    obligation_close(item.obligation, obstacle);
    return NULL;
  }
  list_add(due, COPY(item));
  return list_last(due);
}

/* Lists each choice of the feature, on top of the compilation's own macros. */
static void list_feature(Evidence *evidence, const Compilation *from, const Feature *feature,
                         List *due) {
  EACH (const Choice *, choice, feature->choices) {
    Due *item =
        list_variant(evidence, from, variant_plus(from->configuration->variant, choice), due);
    if (item) {
      item->feature = feature;
      item->choice = choice;
    }
  }
}

List *macros_in_focus(const Evidence *evidence, const Compilation *compilation) {
  List *features = list_new();
  EACH (Reading *, reading, readings_of(compilation->trace))
    EACH (const Feature *, feature, reach_reading(evidence->reach, reading))
      if (list_has(compilation->focus, reading->text->path))
        list_add_once(features, feature);
  return features;
}

/* The features that can change it. A source has no kernels to gain from a macro that only outside
   headers test. */
static const List *reaching(const Evidence *evidence, const Compilation *compilation) {
  if (compilation->unit->kind != UNIT_SOURCE)
    return reach_trace(evidence->reach, compilation->trace);
  if (compilation->configuration->language < LANGUAGE_SYCL)
    return NULL;
  return macros_in_focus(evidence, compilation);
}

/* Whether the feature comes within reach only with all of the compilation's macros. */
static bool is_newly_reached(const Evidence *evidence, const Compilation *compilation,
                             const Feature *feature) {
  const Configuration *configuration = compilation->configuration;
  EACH (const Choice *, choice, configuration->variant->choices) {
    const Variant *fewer = variant_minus(configuration->variant, choice);
    if (list_has(reaching(evidence, alone_nearest(evidence, compilation->unit,
                                                  configuration->language, fewer)),
                 feature))
      return false;
  }
  return true;
}

/* Where the features are too many for every combination: those that open a branch together. */
static void list_by_branch(MacroLister *lister, const Compilation *compilation, List *due) {
  Evidence *evidence = lister->evidence;
  EACH (const Feature *, feature, reaching(evidence, compilation))
    if (feature->declared && is_newly_reached(evidence, compilation, feature))
      list_feature(evidence, compilation, feature, due);
  if (compilation->configuration->variant->count)
    return;
  EACH (Str, path, compilation->unit->own_files) {
    if (!map_has(lister->deciding, path))
      map_set(lister->deciding, path,
              combinations_for_branches(evidence->project, lister->declared_by_macro, path));
    EACH (const Variant *, variant, map_get(lister->deciding, path))
      list_variant(evidence, compilation, variant, due);
  }
}

static bool is_declared(const Evidence *evidence, const Compilation *compilation) {
  return !compilation->same_as &&
         !project_guesses(evidence->project, compilation->configuration->variant);
}

/* The unit's compilations in the same language, by default and under what is declared. */
static List *declared_siblings(const Evidence *evidence, const Compilation *compilation) {
  List *siblings = list_new();
  EACH (const Compilation *, each, subject_of(evidence, compilation->unit)->compilations)
    if (each->configuration->language == compilation->configuration->language &&
        is_declared(evidence, each))
      list_add(siblings, each);
  return siblings;
}

static List *declared_features(const Evidence *evidence, const List *compilations) {
  List *features = list_new();
  EACH (const Compilation *, each, compilations)
    EACH (const Feature *, feature, reaching(evidence, each))
      if (feature->declared && (feature->kind != CHOICE_ARCHITECTURE ||
                                language_is_device(each->configuration->language)))
        list_add_once(features, feature);
  return features;
}

static void block_variants(Evidence *evidence, const Compilation *usual, Outcome outcome) {
  ledger_note(evidence->ledger, (Obligation){.check = CHECK_SETTINGS,
                                             .file = usual->unit->path,
                                             .required = true,
                                             .outcome = outcome});
}

/* A variant can bring further features within reach. So the list is made anew from all of the
   unit's compilations, once for the newest of them. */
void macros_list_declared(MacroLister *lister, const Compilation *from, List *due) {
  Evidence *evidence = lister->evidence;
  const Compilation *usual = usual_of(evidence, from);
  if (is_blocked_like_most(evidence, usual))
    block_variants(evidence, usual,
                   BLOCKED(fault_describe(evidence->project, "it does not compile", usual->blocker),
                           usual->blocker));
  if (!evidence->project->features->len || !is_varied(evidence, usual) ||
      !is_declared(evidence, from))
    return;
  const List *siblings = declared_siblings(evidence, from);
  if (from != list_last(siblings))
    return;
  const List *features = declared_features(evidence, siblings);
  const List *variants = combinations_of(evidence->project, features);
  if (!variants) {
    block_variants(evidence, usual, budget_outcome(BUDGET_DECLARED_SETTINGS, true));
    return;
  }
  EACH (const Variant *, variant, variants)
    list_variant(evidence, usual, variant, due);
  if (!combinations_are_few(features))
    EACH (const Compilation *, each, siblings)
      list_by_branch(lister, each, due);
}

void macros_list_discovered(MacroLister *lister, const Compilation *from, List *due) {
  if (!is_varied(lister->evidence, from))
    return;
  EACH (const Feature *, feature, reaching(lister->evidence, from))
    if (!feature->declared && !feature_is_guessed_standard(feature))
      list_feature(lister->evidence, from, feature, due);
}

void macros_list_nested(MacroLister *lister, const Compilation *from, List *due) {
  Evidence *evidence = lister->evidence;
  const Choice *only = variant_only(from->configuration->variant);
  if (!from->clean || !only || from->unit->kind != UNIT_HEADER ||
      feature_is_guessed_standard(feature_find(evidence->features, only->name)))
    return;
  const List *by_default = reaching(evidence, usual_of(evidence, from));
  EACH (const Feature *, feature, reaching(evidence, from))
    if (!list_has(by_default, feature))
      list_feature(evidence, from, feature, due);
}

void macros_list_branch_pairs(MacroLister *lister, const Compilation *from, List *due) {
  Evidence *evidence = lister->evidence;
  if (!is_varied(evidence, from) || !list_length(reaching(evidence, from)))
    return;
  EACH (Str, path, from->focus)
    EACH (const Variant *, variant,
          combinations_in_pairs(evidence->project, evidence->features, path)) {
      /* What stops under one of them stops under both. */
      const Compilation *nearest =
          alone_nearest(evidence, from->unit, from->configuration->language, variant);
      if ((!from->clean || nearest->clean) && reach_touches(evidence->reach, from->trace, variant))
        list_variant(evidence, from, variant, due);
    }
}

void macros_list_standards(MacroLister *lister, const Compilation *from, List *due) {
  Evidence *evidence = lister->evidence;
  const Unit *unit = from->unit;
  if (!from->clean || !variant_is_default(from->configuration->variant) || !unit->operand ||
      subject_target(evidence, unit) || subject_of(evidence, unit)->out_of_scope)
    return;
  EACH (const Feature *, feature, evidence->features) {
    if (!feature_is_guessed_standard(feature))
      continue;
    EACH (const Choice *, choice, feature->choices) {
      const Variant *variant = variant_plus(NULL, choice);
      if (platform_suits(evidence, from, variant) &&
          !platform_obstacle(evidence, from, variant).state)
        list_variant(evidence, from, variant, due);
    }
  }
}
