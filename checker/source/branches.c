#include "checker/source/branches.h"

bool macro_is_tested_for_presence(const Directive *test, const Token *token) {
  long before = token - test->tokens;
  return str_in(test->keyword, "ifdef ifndef elifdef elifndef") ||
         (before >= 1 && token_is(token - 1, "defined")) ||
         (before >= 2 && token_is(token - 1, "(") && token_is(token - 2, "defined"));
}

const Directive *macro_guard_define(const Text *text) {
  EACH (const Directive *, first, text->directives)
    if (text->wrapper && first->branch == text->wrapper)
      return first->kind == DIRECTIVE_DEFINE && first->name && !first->code_before ? first : NULL;
  return NULL;
}

const Directive *macro_leaked_packing(const Text *text) {
  g_autoptr(GPtrArray) saved = g_ptr_array_new();
  const Directive *current = NULL;
  EACH (const Directive *, directive, text->directives) {
    if (directive->kind == DIRECTIVE_INCLUDE && current)
      return current;
    if (directive->kind != DIRECTIVE_PRAGMA || !str_in(directive->name, "pack"))
      continue;
    if (directive_mentions(directive, str("push")))
      list_add(saved, current);
    if (directive_mentions(directive, str("pop")))
      current = saved->len ? g_ptr_array_steal_index(saved, saved->len - 1) : NULL;
    else if (directive->count <= 3)
      current = NULL;
    else if (directive->count > 4 || !directive_mentions(directive, str("push")))
      current = directive;
  }
  return current;
}

bool macro_decides_branch(const Text *text, const Directive *branch, bool (*counts)(Str macro)) {
  for (const Directive *test = branch; test; test = directive_next_condition(text, test))
    EACH (const Token *, token, directive_tested(test))
      if (counts(token->text))
        return true;
  return false;
}
