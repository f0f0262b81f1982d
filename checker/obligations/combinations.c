#include "checker/obligations/combinations.h"

#include "checker/obligations/budgets.h"

enum { FULL_COMBINATIONS = 16, FULL_COMBINATIONS_FOR_A_BRANCH = 64 };

static guint count_combinations(const List *features, guint most) {
  guint total = 1;
  EACH (const Feature *, feature, features)
    total = MIN((guint64)total * (feature->defines->len + 1), most + 1);
  return total;
}

bool settings_are_few(const List *features) {
  return count_combinations(features, FULL_COMBINATIONS) <= FULL_COMBINATIONS;
}

static void add_setting(const Project *project, List *settings, Map *seen, const List *defines) {
  const List *complete = project_complete(project, defines);
  if (list_length(complete) && map_add(seen, complete))
    list_add(settings, complete);
}

/* Those of at most so many macros. */
static void add_combinations(const Project *project, List *settings, Map *seen,
                             const List *features, guint most) {
  List *partial = list_of(list_new(), NULL);
  EACH (const Feature *, feature, features)
    for (guint i = 0, count = partial->len; i < count; i++)
      EACH (Str, define, list_length(partial->pdata[i]) < most ? feature->defines : NULL)
        list_add(partial, list_concat(partial->pdata[i], list_of(define, NULL)));
  EACH (const List *, defines, partial)
    add_setting(project, settings, seen, defines);
}

const List *settings_combine(const Project *project, const List *features) {
  guint64 singles = 0, pairs = 0;
  EACH (const Feature *, feature, features) {
    pairs += singles * feature->defines->len;
    singles += feature->defines->len;
  }
  if (singles + pairs > budget_amount(NULL, BUDGET_DECLARED_SETTINGS))
    return NULL;
  List *settings = list_new();
  add_combinations(project, settings, map_new(), features,
                   settings_are_few(features) ? G_MAXUINT : 2);
  return settings;
}

static bool negates(const Directive *test) {
  return strstr(test->keyword, "ndef") || directive_mentions(test, str("!")) ||
         directive_mentions(test, str("not"));
}

/* Past all combinations: all on, and all but one. */
static void add_nearly_all(const Project *project, List *settings, Map *seen,
                           const List *features) {
  for (guint left_out = 0; left_out <= features->len; left_out++) {
    List *defines = list_new();
    EACH (const Feature *, feature, features)
      if (feature_index != left_out)
        list_add(defines, list_last(feature->defines));
    add_setting(project, settings, seen, defines);
  }
}

List *settings_deciding(const Project *project, const Map *features_by_macro, Str path) {
  List *settings = list_new();
  Map *seen = map_new();
  const Text *text = text_get(path);
  EACH (const Directive *, branch, text->directives) {
    g_autoptr(GPtrArray) features = g_ptr_array_new();
    bool is_passed = false;
    /* An earlier branch is passed by default, unless it tests for absence. */
    for (const Directive *test = branch->end_line ? branch : NULL; test;
         test = directive_next_condition(text, test)) {
      EACH (const Token *, token, !is_passed || negates(test) ? directive_tested(test) : NULL)
        EACH (const Feature *, feature, map_get(features_by_macro, token->text))
          list_add_once(features, feature);
      is_passed = test->earlier != NULL;
    }
    if (features->len > 2 && count_combinations(features, FULL_COMBINATIONS_FOR_A_BRANCH) <=
                                 FULL_COMBINATIONS_FOR_A_BRANCH)
      add_combinations(project, settings, seen, features, G_MAXUINT);
    else if (features->len > 2)
      add_nearly_all(project, settings, seen, features);
  }
  return settings;
}

static void add_tested(const List *features, const Directive *test, List *tested) {
  EACH (const Token *, token, directive_tested(test))
    if (feature_find(features, token->text))
      list_add_once(tested, feature_find(features, token->text));
}

List *settings_deciding_in_pairs(const Project *project, const List *features, Str path) {
  List *settings = list_new();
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
        EACH (Str, first, a != b ? a->defines : NULL)
          EACH (Str, second, b->defines)
            add_setting(project, settings, seen, list_of(first, second, NULL));
  }
  return settings;
}

static bool is_constrained(const Project *project, Str define) {
  const Feature *feature = feature_find(project->settings->features, define_name(define));
  bool constrained = feature && feature->needs->len;
  EACH (const List *, group, project->settings->exclusive)
    constrained |= list_has(group, define_name(define));
  return constrained;
}

Packer *packer_new(const Project *project, const List *defines) {
  guint count = defines->len;
  Packer packer = {project, defines, keep(g_new(Bits *, count + 1), g_free),
                   keep(g_new(Bits *, count + 1), g_free), list_new()};
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autofree Bits *constrained = bits_new(count);
  EACH (Str, define, defines) {
    list_add(names, define_name(define));
    if (is_constrained(project, define))
      bits_add(constrained, define_index);
  }
  EACH (Str, a, defines) {
    packer.allowed[a_index] = keep(bits_new(count), g_free);
    EACH (Str, b, defines)
      if (names->pdata[a_index] != names->pdata[b_index] &&
          ((!bits_has(constrained, a_index) && !bits_has(constrained, b_index)) ||
           project_complete(project, list_of(a, b, NULL))))
        bits_add(packer.allowed[a_index], b_index);
    packer.open[a_index] = keep(bits_copy(packer.allowed[a_index], count), g_free);
  }
  return COPY(packer);
}

guint64 packer_strike(Packer *packer, const List *setting) {
  guint count = packer->defines->len;
  g_autofree Bits *on = bits_new(count);
  EACH (Str, define, packer->defines)
    if (list_has(setting, define))
      bits_add(on, define_index);
  guint64 struck = 0;
  EACH_BIT (i, on, count) {
    struck += bits_count_common(packer->open[i], on, count);
    bits_remove_all(packer->open[i], on, count);
  }
  return struck / 2;
}

/* `fitting` holds those that may join the setting. */
static bool try_add(const Packer *packer, List *setting, Bits *fitting, guint index) {
  if (!bits_has(fitting, index))
    return false;
  list_add(setting, packer->defines->pdata[index]);
  const List *complete = packer->bans->len ? project_complete(packer->project, setting) : NULL;
  EACH (const List *, ban, packer->bans)
    if (list_has_all(complete, ban)) {
      g_ptr_array_set_size(setting, (int)setting->len - 1);
      return false;
    }
  bits_keep_common(fitting, packer->allowed[index], packer->defines->len);
  return true;
}

/* Starts from an open pair, and adds all that fits and has a pair open. */
const List *packer_next(Packer *packer) {
  guint count = packer->defines->len;
  for (guint first = 0; first < count; first++)
    EACH_BIT (second, packer->open[first], count) {
      g_autoptr(GPtrArray) setting = g_ptr_array_new();
      g_autofree Bits *fitting = bits_copy(packer->allowed[first], count);
      bits_add(fitting, first);
      if (!try_add(packer, setting, fitting, first) || !try_add(packer, setting, fitting, second)) {
        bits_remove(packer->open[first], second);
        bits_remove(packer->open[second], first);
        continue;
      }
      EACH_BIT (other, packer->open[first], count)
        try_add(packer, setting, fitting, other);
      for (guint other = 0; other < count; other++)
        if (bits_count(packer->open[other], count))
          try_add(packer, setting, fitting, other);
      const List *complete = project_complete(packer->project, setting);
      return complete ? complete
                      : project_complete(packer->project,
                                         g_ptr_array_remove_range(setting, 2, setting->len - 2));
    }
  return NULL;
}
