#include "checker/obligations/combinations.h"

#include "checker/obligations/budgets.h"

enum { FULL_COMBINATIONS = 16, FULL_COMBINATIONS_FOR_A_BRANCH = 64 };

static guint count_combinations(const List *features, guint most) {
  guint total = 1;
  EACH (const Feature *, feature, features)
    total = MIN((guint64)total * (feature->choices->len + 1), most + 1);
  return total;
}

bool combinations_are_few(const List *features) {
  return count_combinations(features, FULL_COMBINATIONS) <= FULL_COMBINATIONS;
}

static void add_variant(const Project *project, List *variants, Map *seen, const Variant *variant) {
  const Variant *complete = project_complete(project, variant);
  if (!variant_is_default(complete) && map_add(seen, complete))
    list_add(variants, complete);
}

/* Those with a number of choices in that range. */
static void add_combinations(const Project *project, List *variants, Map *seen,
                             const List *features, guint least, guint most) {
  List *partial = list_of(&default_variant, NULL);
  EACH (const Feature *, feature, features)
    EACH (const Variant *, known, list_copy(partial))
      if (known->count < most)
        EACH (const Choice *, choice, feature->choices)
          list_add(partial, variant_plus(known, choice));
  EACH (const Variant *, variant, partial)
    if (variant->count >= least)
      add_variant(project, variants, seen, variant);
}

const List *combinations_of(const Project *project, const List *features) {
  guint64 singles = 0, pairs = 0;
  EACH (const Feature *, feature, features) {
    pairs += singles * feature->choices->len;
    singles += feature->choices->len;
  }
  if (singles + pairs > budget_amount(NULL, BUDGET_DECLARED_SETTINGS))
    return NULL;
  List *variants = list_new();
  add_combinations(project, variants, map_new(), features, 1,
                   combinations_are_few(features) ? G_MAXUINT : 2);
  return variants;
}

static bool negates(const Directive *test) {
  return strstr(test->keyword, "ndef") || directive_mentions(test, str("!")) ||
         directive_mentions(test, str("not"));
}

/* Past all combinations: all on, and all but one. */
static void add_nearly_all(const Project *project, List *variants, Map *seen,
                           const List *features) {
  for (guint left_out = 0; left_out <= features->len; left_out++) {
    const Variant *variant = &default_variant;
    EACH (const Feature *, feature, features)
      if (feature_index != left_out)
        variant = variant_plus(variant, list_last(feature->choices));
    add_variant(project, variants, seen, variant);
  }
}

List *combinations_for_branches(const Project *project, const Map *features_by_macro, Str path) {
  List *variants = list_new();
  Map *seen = map_new();
  const Text *text = text_get(path);
  EACH (const Directive *, branch, text->directives) {
    g_autoptr(GPtrArray) features = g_ptr_array_new();
    bool is_passed = false;
    /* An earlier branch is passed by default, unless it tests for absence. */
    for (const Directive *test = branch->end_line ? branch : NULL; test;
         test = directive_next_condition(text, test)) {
      if (!is_passed || negates(test))
        EACH (const Token *, token, directive_tested(test))
          EACH (const Feature *, feature, map_get(features_by_macro, token->text))
            list_add_once(features, feature);
      is_passed = test->earlier != NULL;
    }
    if (features->len > 2 && count_combinations(features, FULL_COMBINATIONS_FOR_A_BRANCH) <=
                                 FULL_COMBINATIONS_FOR_A_BRANCH)
      add_combinations(project, variants, seen, features, 1, G_MAXUINT);
    else if (features->len > 2)
      add_nearly_all(project, variants, seen, features);
  }
  return variants;
}

static void add_tested(const List *features, const Directive *test, List *tested) {
  EACH (const Token *, token, directive_tested(test))
    if (feature_find(features, token->text))
      list_add_once(tested, feature_find(features, token->text));
}

List *combinations_in_pairs(const Project *project, const List *features, Str path) {
  List *variants = list_new();
  Map *seen = map_new();
  const Text *text = text_get(path);
  EACH (const Directive *, test, text->directives) {
    g_autoptr(GPtrArray) own = g_ptr_array_new(), around = g_ptr_array_new();
    add_tested(features, test, own);
    for (const Directive *each = own->len ? test : NULL; each;
         each = directive_next_condition(text, each))
      add_tested(features, each, around);
    EACH (const Feature *, a, own)
      EACH (const Feature *, b, around)
        if (a != b)
          add_combinations(project, variants, seen, list_of(a, b, NULL), 2, 2);
  }
  return variants;
}
