#include "checker/model/variant.h"

static const struct {
  const char *option, *preposition;
} platform_kinds[CHOICE_KIND_COUNT] = {
    [CHOICE_STANDARD] = {"--std", "as"},           [CHOICE_TARGET] = {"--target", "for"},
    [CHOICE_ARCHITECTURE] = {"--gpu-arch", "for"}, [CHOICE_WITHOUT] = {"--without", "without"},
    [CHOICE_COMPILER] = {"--compiler", "under"},
};

const Variant default_variant = {.count = 0};

/* Choices and variants are interned as strings are, by spelling, so these tables have no owner. */
static Map *known_choices, *known_variants;

Str choice_option(ChoiceKind kind) { return str(platform_kinds[kind].option); }

const char *choice_preposition(ChoiceKind kind) { return platform_kinds[kind].preposition; }

Str define_name(Str define) { return str_n(define, strcspn(define, "=")); }

const Choice *choice_from_spelling(Str spelling) {
  if (map_has(map_once(&known_choices), spelling))
    return map_get(known_choices, spelling);
  Choice choice = {.kind = CHOICE_DEFINE, .name = define_name(spelling), .spelling = spelling};
  if (choice.name != spelling)
    choice.value = str(spelling + strlen(choice.name) + 1);
  if (g_str_has_prefix(spelling, "-U")) {
    choice.kind = CHOICE_UNDEFINE;
    choice.name = str(spelling + strlen("-U"));
  }
  for (ChoiceKind kind = CHOICE_STANDARD; kind < CHOICE_KIND_COUNT; kind++)
    if (choice.name == choice_option(kind))
      choice.kind = kind;
  map_set(known_choices, spelling, COPY(choice));
  return map_get(known_choices, spelling);
}

const Choice *choice_define(Str define) { return choice_from_spelling(define); }

const Choice *choice_undefine(Str macro) { return choice_from_spelling(str_f("-U%s", macro)); }

const Choice *choice_of_platform(ChoiceKind kind, Str value) {
  return choice_from_spelling(str_f("%s=%s", choice_option(kind), value));
}

bool choice_is_macro(const Choice *choice) { return choice->kind <= CHOICE_UNDEFINE; }

static const List *choices_of(const Variant *variant) { return variant ? variant->choices : NULL; }

Str variant_value(const Variant *variant, ChoiceKind kind) {
  EACH (const Choice *, choice, choices_of(variant))
    if (choice->kind == kind)
      return choice->value;
  return NULL;
}

static const Variant *variant_new(const List *spellings) {
  List *choices = list_new(), *macros = list_new();
  EACH (Str, spelling, spellings) {
    const Choice *choice = choice_from_spelling(spelling);
    list_add(choices, choice);
    if (choice_is_macro(choice))
      list_add(macros, choice);
  }
  Variant variant = {.count = choices->len, .choices = choices, .macros = macros};
  variant.standard = variant_value(&variant, CHOICE_STANDARD);
  variant.target = variant_value(&variant, CHOICE_TARGET);
  variant.architecture = variant_value(&variant, CHOICE_ARCHITECTURE);
  variant.without = variant_value(&variant, CHOICE_WITHOUT);
  variant.compiler = variant_value(&variant, CHOICE_COMPILER);
  return COPY(variant);
}

const Variant *variant_from_spellings(const List *spellings) {
  if (!list_length(spellings))
    return &default_variant;
  g_autoptr(GPtrArray) unique = g_ptr_array_new();
  EACH (Str, spelling, spellings)
    list_add_once(unique, spelling);
  const List *key = list_intern(list_sort_text(unique));
  if (!map_has(map_once(&known_variants), key))
    map_set(known_variants, key, variant_new(key));
  return map_get(known_variants, key);
}

/* The choices of both lists, less those that are left out. */
static const Variant *combine(const List *first, const List *second, const List *left_out) {
  g_autoptr(GPtrArray) all = g_ptr_array_new(), spellings = g_ptr_array_new();
  list_add_all(all, first);
  list_add_all(all, second);
  EACH (const Choice *, choice, all)
    if (!list_has(left_out, choice))
      list_add(spellings, choice->spelling);
  return variant_from_spellings(spellings);
}

const Variant *variant_get(const List *choices) { return combine(choices, NULL, NULL); }

const Variant *variant_plus(const Variant *variant, const Choice *choice) {
  return combine(choices_of(variant), list_of(choice, NULL), NULL);
}

const Variant *variant_minus(const Variant *variant, const Choice *choice) {
  return combine(choices_of(variant), NULL, list_of(choice, NULL));
}

const Variant *variant_union(const Variant *a, const Variant *b) {
  return combine(choices_of(a), choices_of(b), NULL);
}

const Variant *variant_difference(const Variant *a, const Variant *b) {
  return combine(choices_of(a), NULL, choices_of(b));
}

const Variant *variant_platform(const Variant *variant) {
  return variant ? combine(variant->choices, NULL, variant->macros) : &default_variant;
}

bool variant_is_default(const Variant *variant) { return !variant || !variant->count; }

bool variant_has_platform(const Variant *variant) {
  return variant && variant->count > list_length(variant->macros);
}

bool variant_includes(const Variant *variant, const Variant *part) {
  return list_has_all(choices_of(variant), choices_of(part));
}

const Choice *variant_find(const Variant *variant, Str name) {
  EACH (const Choice *, choice, choices_of(variant))
    if (choice->name == name)
      return choice;
  return NULL;
}

const Choice *variant_only(const Variant *variant) {
  return variant && variant->count == 1 ? list_first(variant->choices) : NULL;
}

int variant_compare_sizes(const void *a, const void *b) {
  return COMPARE(list_length(choices_of(a)), list_length(choices_of(b)));
}

List *variant_macro_flags(const Variant *variant) {
  List *flags = list_new();
  EACH (const Choice *, choice, choices_of(variant))
    if (choice->kind == CHOICE_DEFINE)
      list_add(flags, str_f("-D%s", choice->spelling));
    else if (choice->kind == CHOICE_UNDEFINE)
      list_add(flags, str_f("-U%s", choice->name));
  return flags;
}

List *variant_spellings(const Variant *variant) {
  List *spellings = list_new();
  EACH (const Choice *, choice, choices_of(variant))
    list_add(spellings, choice->spelling);
  return spellings;
}

List *choices_defined(const List *choices) {
  List *defines = list_new();
  EACH (const Choice *, choice, choices)
    if (choice->kind == CHOICE_DEFINE)
      list_add(defines, choice->spelling);
  return defines;
}

List *choices_undefined(const List *choices) {
  List *names = list_new();
  EACH (const Choice *, choice, choices)
    if (choice->kind == CHOICE_UNDEFINE)
      list_add(names, choice->name);
  return names;
}

Str variant_describe(const Variant *variant) {
  const List *defined = choices_defined(choices_of(variant)),
             *undefined = choices_undefined(choices_of(variant));
  g_autoptr(GString) text = g_string_new(NULL);
  for (ChoiceKind kind = CHOICE_STANDARD; kind < CHOICE_KIND_COUNT; kind++)
    if (variant_value(variant, kind))
      g_string_append_printf(text, " %s %s", choice_preposition(kind),
                             variant_value(variant, kind));
  if (defined->len)
    g_string_append_printf(text, " with %s defined", list_join(defined, " and "));
  if (undefined->len)
    g_string_append_printf(text, " %s %s undefined", defined->len ? "and" : "with",
                           list_join(undefined, " and "));
  return str(text->str);
}
