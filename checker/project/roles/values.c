#include "checker/project/roles/values.h"

#include "checker/source/branches.h"

#define COMPARISONS "== != < > <= >= &"
#define CONNECTIVES "&& || ? : , ! and or not"

/* Tokens from `first` up to, but without, `end`. */
typedef struct {
  const Token *first, *end;
} Span;

static Span without_parentheses(Span span) {
  while (span.end - span.first > 2 && token_is(span.first, "(") && token_is(span.end - 1, ")"))
    span = (Span){span.first + 1, span.end - 1};
  return span;
}

static bool read_literal(Span span, gint64 *number) {
  span = without_parentheses(span);
  bool negative = span.end - span.first == 2 && token_is(span.first, "-");
  if (span.end - span.first != 1 + negative || span.end[-1].kind != TOKEN_NUMBER)
    return false;
  g_autoptr(GString) digits = g_string_new(span.end[-1].text);
  g_string_replace(digits, "'", "", 0);
  bool binary = str_starts_with_any(digits->str, "0b 0B");
  /* One past the largest must still fit. */
  *number = (gint64)MIN(g_ascii_strtoull(digits->str + (binary ? 2 : 0), NULL, binary ? 2 : 0),
                        G_MAXINT64 - 1);
  *number = negative ? -*number : *number;
  return true;
}

static Span body_of(const Directive *define) {
  return (Span){define->tokens + (define->body == 1 ? 1 : define->count),
                define->tokens + define->count};
}

bool values_is_default(const Text *text, const Directive *define) {
  for (const Directive *branch = define->name == text->guard ? NULL : define->branch; branch;
       branch = branch->branch)
    if (directive_absent_macro(branch) == define->name ||
        (branch->earlier && !branch->count && str_in(branch->earlier->keyword, "ifdef") &&
         branch->earlier->name == define->name))
      return true;
  return false;
}

/* A literal, or a macro that the project defines as one. Returns it as a value, or NULL. */
static Str read_number(const MacroIndex *macros, Span span, gint64 *number) {
  span = without_parentheses(span);
  if (read_literal(span, number))
    return str_starts_with_any(span.first->text, "0x 0X")
               ? str_n(span.first->text, strcspn(span.first->text, "uUlL'"))
               : str_f("%" G_GINT64_FORMAT, *number);
  if (span.end - span.first != 1)
    return NULL;
  EACH (const MacroSite *, site, macros_get(macros, span.first->text)->changes)
    if (!values_is_default(site->text, site->directive) &&
        read_literal(body_of(site->directive), number))
      return span.first->text;
  return NULL;
}

Str values_defined(const MacroIndex *macros, const Directive *define) {
  gint64 number = 0;
  return read_number(macros, body_of(define), &number);
}

/* The operand on one side of the sign; `step` is 1 for the right and -1 for the left. */
static Span operand_beside(const Directive *test, const Token *sign, int step) {
  long at = sign - test->tokens + step;
  for (int depth = 0; at >= 0 && at < test->count; at += step) {
    depth += step * (token_is(test->tokens + at, "(") - token_is(test->tokens + at, ")"));
    if (depth < 0 || (!depth && str_in(test->tokens[at].text, CONNECTIVES " == != <= >= &")))
      break;
  }
  return step > 0 ? (Span){sign + 1, test->tokens + at} : (Span){test->tokens + at + 1, sign};
}

static void add_number(Comparisons *found, gint64 number) {
  list_add_once(found->values, str_f("%" G_GINT64_FORMAT, number));
}

/* Adds a value on each side of the comparison. Returns whether the operand gave any. */
static bool add_compared(const MacroIndex *macros, const Directive *test, const Token *sign,
                         int step, bool in_full, Comparisons *found) {
  Span operand = operand_beside(test, sign, step);
  int beside = step * (str_in(sign->text, "> <=") - str_in(sign->text, "< >="));
  gint64 number = 0;
  Str value = read_number(macros, operand, &number);
  if (value) {
    list_add_once(found->values, value);
    if (!number && str_in(sign->text, "== !="))
      beside = 1;
    if (beside && (number || beside > 0 || str_in(sign->text, "< >")))
      add_number(found, number + beside);
  } else if (in_full && operand.first < operand.end) {
    List *words = list_new();
    for (const Token *token = operand.first; token < operand.end; token++)
      list_add(words, token->text);
    value = words->len > 1 ? str_f("(%s)", list_join(words, "")) : list_first(words);
    list_add_once(found->values, value);
    list_add_once(found->values, beside ? str_f("(%s%+d)", value, beside) : value);
  }
  return value;
}

static void read_test(const MacroIndex *macros, const MacroSite *site, bool in_full,
                      Comparisons *found) {
  const Directive *test = site->directive;
  const Token *first = site->token, *last = first, *end = test->tokens + test->count;
  while (first > test->tokens && last + 1 < end && token_is(first - 1, "(") &&
         token_is(last + 1, ")"))
    first--, last++;
  const char *before = first > test->tokens ? first[-1].text : "(",
             *after = last + 1 < end ? last[1].text : ")";
  /* A shift is two tokens. */
  bool shifts = (last + 2 < end && last[2].text == after) ||
                (first - test->tokens > 1 && first[-2].text == before && *before != '(');
  bool computes = (shifts && *after != ')') || !str_in(before, "( " CONNECTIVES " " COMPARISONS) ||
                  !str_in(after, ") " CONNECTIVES " " COMPARISONS);
  bool compared = str_in(after, COMPARISONS) &&
                  add_compared(macros, test, last + 1, 1, in_full && !computes, found);
  compared |= str_in(before, COMPARISONS) &&
              add_compared(macros, test, first - 1, -1, in_full && !computes, found);
  found->tested_for_truth |= !compared;
  gint64 number = 0;
  for (const Token *token = test->tokens; in_full && computes && token < end; token++)
    for (int by = -1; by <= 1 && read_number(macros, (Span){token, token + 1}, &number); by++)
      add_number(found, MAX(number + by, 0));
}

static bool is_alias_of(const MacroIndex *macros, Str alias, Str name) {
  EACH (const MacroSite *, site, macros_get(macros, alias)->changes) {
    Span body = without_parentheses(body_of(site->directive));
    if (body.end - body.first == 1 && body.first->text == name)
      return true;
  }
  return false;
}

Comparisons values_compared(const MacroIndex *macros, Str name, bool in_full) {
  Comparisons found = {.values = list_new()};
  List *names = list_of(name, NULL);
  EACH (Str, each, names) {
    EACH (const MacroSite *, site, macros_get(macros, each)->tests)
      if (macro_is_tested_for_presence(site->directive, site->token))
        found.tested_for_presence |= each == name;
      else
        read_test(macros, site, in_full, &found);
    EACH (Str, derived, macros_get(macros, each)->derived)
      if (is_alias_of(macros, derived, each))
        list_add_once(names, derived);
  }
  return found;
}
