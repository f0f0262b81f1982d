#include "rules/common/inlining.h"

#include "checker/source/outline.h"

/* A caller that sees only another header's declaration needs the symbol. */
static bool is_declared_elsewhere(const Evidence *evidence, const Definition *definition) {
  EACH (const Compilation *, each, evidence->compilations)
    EACH (const Name *, name, each->facts->names)
      if (name->at.file != definition->at.file && !name->is_definition &&
          name->name == scope_leaf(definition->name) &&
          scope_join(name->scope, name->name) == definition->name)
        return true;
  return false;
}

/* An attribute or extern "C" may export it, and in C each source would get static locals of its
 * own. */
static bool needs_one_copy(const Evidence *evidence, const Token *first, const Token *token,
                           bool is_c) {
  for (; token->kind && !token_is(token, "("); token++)
    if (str_in(token->text, "__attribute__ new delete main") ||
        token[-(token > first)].kind == TOKEN_LITERAL ||
        (token->kind == TOKEN_WORD && macros_definition(evidence->project->macros, token->text)))
      return true;
  int depth = 0;
  for (; is_c && token->kind; token++) {
    depth += token_is(token, "{") - token_is(token, "}");
    if (token_is(token, "static") || (token_is(token, "}") && !depth))
      return token_is(token, "static");
  }
  return false;
}

/* For a variable, inline needs C++17, which the library's users may not have. */
void inlining_propose(const Evidence *evidence, Finding *finding, const Definition *definition,
                      const Compilation *least) {
  if (!definition->is_function || definition->kind == DEFINES_KERNEL ||
      least->configuration->defines->len || definition->start.file != definition->at.file ||
      place_compare(&definition->start, &definition->at) == 0)
    return;
  Text *text = text_get(definition->at.file);
  const Token *token = text_token_at(text, definition->start);
  while (token_is(token, "template") && token_is(token + 1, "<") && token_is(token + 2, ">"))
    token += 3;
  bool is_c = subject_of(evidence, least->unit)->language == LANGUAGE_C;
  if (needs_one_copy(evidence, text_code(text), token, is_c) ||
      is_declared_elsewhere(evidence, definition))
    return;
  Fix fix = {text_place(text, token), 0, str(is_c ? "static inline " : "inline "),
             definition->name};
  list_add(finding->edits, COPY(fix));
}
