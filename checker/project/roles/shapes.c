#include "checker/project/roles/shapes.h"

#include "checker/source/branches.h"

bool shape_only_undoes(const Text *text) {
  bool undoes = false;
  EACH (const Directive *, directive, text->directives) {
    if (directive->kind == DIRECTIVE_DEFINE && directive->name != text->guard)
      return false;
    undoes |= directive->kind == DIRECTIVE_UNDEF ||
              (directive->kind == DIRECTIVE_PRAGMA &&
               (directive_mentions(directive, str("pop")) || str_in(directive->name, "pop_macro")));
  }
  return undoes && !text->code_count;
}

bool shape_is_unbalanced(Text *text) {
  guint opened = 0, closed = 0;
  for (const Token *token = text_code(text); token->kind; token++) {
    opened += token_is(token, "{");
    closed += token_is(token, "}");
  }
  return !opened != !closed;
}

List *shape_called_names(Text *text) {
  List *names = list_new();
  guint calls = 0;
  for (const Token *token = text_code(text); token->kind; calls++) {
    if (token->kind != TOKEN_WORD || !token_is(token + 1, "("))
      return NULL;
    list_add_once(names, token++->text);
    for (int depth = 0; token->kind && (depth += token_is(token, "(") - token_is(token, ")"));)
      token++;
    token += token->kind != TOKEN_END;
    token += str_in(token->text, ", ;");
  }
  return calls > 1 ? names : NULL;
}

List *shape_commented_macros(const Text *text) {
  static GRegex *listed;
  if (!listed)
    listed =
        g_regex_new("(?://|/\\*)[ \t]*#[ \t]*(?:define|undef)[ \t]+(\\w+)", G_REGEX_RAW, 0, NULL);
  List *names = list_new();
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(listed, text->bytes, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    list_add(names, str_take(g_match_info_fetch(match, 1)));
  return names;
}

List *shape_demanded_macros(const Text *text, const Directive *error) {
  const Directive *test = directive_condition(text, error);
  if (error->kind != DIRECTIVE_ERROR || !test || test->kind != DIRECTIVE_IF ||
      directive_condition(text, test))
    return NULL;
  if (directive_absent_macro(test))
    return list_of(directive_absent_macro(test), NULL);
  List *names = list_new(), *named = list_new();
  bool is_negated = false;
  for (const Token *token = test->tokens; token < test->tokens + test->count; token++)
    if (token_is(token, "&&") || token_is(token, "!"))
      is_negated = token_is(token, "!");
    else if (is_negated && token->kind == TOKEN_WORD &&
             (macro_is_tested_for_presence(test, token) ||
              (test->count == 2 && directive_mentions(error, token->text))))
      list_add(directive_mentions(error, token->text) ? named : names, token->text);
    else if (!str_in(token->text, "defined ( ) __cplusplus"))
      return NULL;
  return named->len ? named : names;
}
