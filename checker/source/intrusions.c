#include "checker/source/intrusions.h"

#include "checker/source/outline.h"

static bool names_function(const Token *name) {
  return token_is(name + 1, "(") && !token_is(name + 2, "*") &&
         !g_str_has_prefix(name->text, "__") &&
         (name[-1].kind == TOKEN_WORD || str_in(name[-1].text, "* & > )")) &&
         !str_in(name->text, "alignas decltype noexcept sizeof static_assert");
}

/* No call in a system header can pick an overload for a type of the library's. */
static bool takes_library_type(const Token *name) {
  for (const Token *token = name + 1; token->kind && !str_in(token->text, ") { ;"); token++)
    if (token->kind == TOKEN_WORD && token_is(token + 1, "::") && !token_is(token - 1, "::") &&
        !str_in(token->text, "std const"))
      return true;
  return false;
}

/* These branches are never compiled. */
static bool is_for_sycl_device(Text *text, const Token *token) {
  for (const Directive *test = text_branch_at(text, text_place(text, token).line); test;
       test = directive_condition(text, test))
    if (str_in(test->keyword, "ifdef") && directive_mentions(test, str("__SYCL_DEVICE_ONLY__")))
      return true;
  return false;
}

static bool intrudes(const Token *token, bool is_first, bool in_std) {
  if (token_is(token, "using"))
    return token[1].kind && !token_is(token + 2, "=");
  if (token_is(token, "namespace"))
    return in_std;
  return (token_is(token, "operator") || (!is_first && names_function(token))) &&
         !takes_library_type(token);
}

List *intrusions_find(Text *text) {
  List *words = list_new();
  const Token *code = text_code(text);
  EACH (Str, scope, outline_get(text)->scopes) {
    const Token *token = code + scope_index;
    if (token->kind == TOKEN_WORD && (!*scope || strcmp(scope, "std") == 0) &&
        intrudes(token, !scope_index, *scope) && !is_for_sycl_device(text, token))
      list_add(words, token->text);
  }
  return words;
}
