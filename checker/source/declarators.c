#include "checker/source/declarators.h"

#define NO_TYPES                                                                                   \
  "return else do case throw new delete operator using namespace typename sizeof co_return "       \
  "co_await co_yield and or not xor public protected private virtual"

/* Whether what stands before the token, back to the start of its statement, can be a type. */
static bool follows_a_type(const Token *begin, const Token *token) {
  for (; token > begin && !str_in(token[-1].text, "; { }"); token--)
    if (str_in(token[-1].text, "= ? + - / % | ^ && || == != <= >= " NO_TYPES) ||
        token[-1].kind == TOKEN_NUMBER)
      return false;
  return true;
}

Declares declarator_judge(const Token *begin, const Token *first, const Token *last,
                          const Token *end) {
  const char *before = first > begin ? first[-1].text : ";",
             *after = last + 1 < end ? last[1].text : "";
  if (str_in(before, "struct class union enum"))
    return str_in(after, "{ : ; final") ? DECLARES_SURELY : DECLARES_NOTHING;
  if (!str_in(after, "( = ; [ { , ) : >"))
    return DECLARES_NOTHING;
  if (first > begin && first[-1].kind == TOKEN_WORD)
    return str_in(before, NO_TYPES " const volatile") ? DECLARES_NOTHING : DECLARES_SURELY;
  bool is_typed =
      str_in(before, "* & && >") && first - begin > 1 && !str_in(first[-2].text, "( , = return");
  /* A name with a scope is declared only outside an expression; one without may be a parameter. */
  return is_typed && (first == last || follows_a_type(begin, first - 1)) ? DECLARES_PERHAPS
                                                                         : DECLARES_NOTHING;
}

List *declarators_of(Text *text, Str word) {
  List *found = list_new();
  const Token *code = text_mentions(text, word) ? text_code(text) : NULL;
  for (const Token *token = code; token && token->kind; token++) {
    const Token *first = token;
    while (token->text == word && first - code >= 2 && token_is(first - 1, "::") &&
           first[-2].kind == TOKEN_WORD)
      first -= 2;
    if (token->text == word && declarator_judge(code, first, token, code + text->code_count))
      list_add(found, token);
  }
  return found;
}

bool declarator_is_parameter(Text *text, const Token *declarator) {
  int depth = 0;
  for (const Token *token = declarator;
       depth >= 0 && token > text_code(text) && !str_in(token[-1].text, "; { }"); token--)
    depth += token_is(token - 1, ")") - token_is(token - 1, "(");
  return depth < 0;
}

const Token *declarator_end(const Token *declarator) {
  const Token *token = declarator;
  for (int depth = 0; token->kind; token++) {
    depth += token_is(token, "{") - token_is(token, "}");
    if (depth <= 0 && str_in(token->text, "; }"))
      break;
  }
  return token;
}
