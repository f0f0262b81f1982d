/* How a parse differs from the default one: in macros, and in the platform that it is for. */
#ifndef HDRCHECK_MODEL_VARIANT_H
#define HDRCHECK_MODEL_VARIANT_H

#include "checker/base/base.h"

typedef enum {
  CHOICE_DEFINE,
  CHOICE_UNDEFINE, /* of a macro that the build defines */
  /* The other kinds make up the platform. */
  CHOICE_STANDARD,
  CHOICE_TARGET,
  CHOICE_ARCHITECTURE,
  CHOICE_WITHOUT, /* exceptions or rtti */
  CHOICE_COMPILER,
  CHOICE_KIND_COUNT
} ChoiceKind;

/* One difference from the default. Equal choices are equal pointers. */
typedef struct {
  ChoiceKind kind;
  Str name;     /* the macro, or the option such as "--std"; a parse has one choice for each name */
  Str value;    /* NULL for a macro that is given none */
  Str spelling; /* as reports show it and baselines store it: A, A=2, -UA or --std=c++20 */
} Choice;

/* `define` is NAME or NAME=VALUE. */
const Choice *choice_define(Str define);
const Choice *choice_undefine(Str macro);
const Choice *choice_of_platform(ChoiceKind kind, Str value);
const Choice *choice_from_spelling(Str spelling);
bool choice_is_macro(const Choice *choice);
/* The `name` that all choices of that part of the platform have. */
Str choice_option(ChoiceKind kind);
/* The word before such a choice's value in a sentence: "as" c++20, "for" i686. */
const char *choice_preposition(ChoiceKind kind);
/* NAME, from NAME=VALUE. */
Str define_name(Str define);

/* A set of choices. Equal variants are equal pointers, and parameters take NULL for the default. */
typedef struct {
  guint count;
  const List *choices;                                   /* in the order of their spellings */
  const List *macros;                                    /* those of them that are about macros */
  Str standard, target, architecture, without, compiler; /* each is NULL by default */
} Variant;

extern const Variant default_variant;

const Variant *variant_get(const List *choices);
/* The variant with one choice more, or one fewer. A `choice` of NULL changes nothing. */
const Variant *variant_plus(const Variant *variant, const Choice *choice);
const Variant *variant_minus(const Variant *variant, const Choice *choice);
const Variant *variant_union(const Variant *a, const Variant *b);
const Variant *variant_difference(const Variant *a, const Variant *b);
/* The variant without its macros. */
const Variant *variant_platform(const Variant *variant);

/* Its value for that part of the platform, or NULL. */
Str variant_value(const Variant *variant, ChoiceKind kind);
bool variant_is_default(const Variant *variant);
bool variant_has_platform(const Variant *variant);
/* Whether it has all choices of `part`. */
bool variant_includes(const Variant *variant, const Variant *part);
/* Its choice with that name, or NULL. */
const Choice *variant_find(const Variant *variant, Str name);
/* Its choice, if it has exactly one. */
const Choice *variant_only(const Variant *variant);
/* Orders variants by their number of choices. */
int variant_compare_sizes(const void *a, const void *b);

/* The -D and -U flags for its macros. */
List *variant_macro_flags(const Variant *variant);
List *variant_spellings(const Variant *variant);
const Variant *variant_from_spellings(const List *spellings);
/* As " with A and B defined", " with C undefined" or " as c++20 for i686"; empty by default. */
Str variant_describe(const Variant *variant);
/* The spellings of those of the choices that define a macro, and the names of the undefined. */
List *choices_defined(const List *choices);
List *choices_undefined(const List *choices);

#endif
