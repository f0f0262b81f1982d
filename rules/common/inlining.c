#include "rules/common/inlining.h"

#include "checker/project/toolchain/toolchain.h"
#include "checker/source/graph.h"
#include "checker/source/outline.h"

/* The line from which the file surely has the header's definitions; or G_MAXUINT. */
static guint first_line_with(const Project *project, const Text *text, Str header) {
  const Unit *unit = project_unit(project, text->path);
  const List *folders = toolchain_search_path(project->toolchain, unit ? unit->flags : NULL);
  EACH (const Directive *, include, text->directives) {
    Str target = graph_target(text, include, folders);
    if (target && !directive_condition(text, include) &&
        list_has(project_sure_reach(project, target, folders), header))
      return include->line;
  }
  return G_MAXUINT;
}

static bool follows_a_type(Text *text, const Token *name) {
  if (name == text_code(text))
    return false;
  const Token *before = name - 1;
  if (before->kind == TOKEN_WORD)
    return !str_in(before->text, "return else do");
  return token_is(name + 1, "(") && str_in(before->text, "* & >");
}

/* A place in the file that may declare the function, or use it without seeing its body; or NULL.
   The text is searched, because no parse shows the branches for other systems. */
static const Token *find_other_mention(const Project *project, Text *text,
                                       const Definition *definition, const Compilation *least,
                                       bool is_c) {
  Str name = scope_leaf(definition->name);
  if (!text_mentions(text, name))
    return NULL;
  bool is_own = text->path == definition->at.file;
  /* In C++, an earlier declaration need not say inline. In C it must say static. */
  guint from = is_c ? definition->at.line : 0;
  if (!is_own)
    from = first_line_with(project, text, definition->at.file);
  for (const Token *token = text_code(text); token->kind; token++) {
    if (token->text != name || (token > text_code(text) && str_in(token[-1].text, ". ->")))
      continue;
    if (token->line < from ||
        (follows_a_type(text, token) &&
         !(is_own && least->trace && compilation_reads(least, text_place(text, token)))))
      return token;
  }
  return NULL;
}

static Str find_other_declaration(const Project *project, const Definition *definition,
                                  const Compilation *least, bool is_c) {
  EACH (Str, path, list_concat(map_keys(project->files), map_keys(project->macros->files))) {
    const Token *token = find_other_mention(project, text_get(path), definition, least, is_c);
    if (token)
      return str_f("%s:%u may declare '%s' too, and would then need its one copy",
                   project_show(project, path), token->line, definition->name);
  }
  return NULL;
}

static bool holds_static(const Directive *define) {
  return directive_mentions(define, str("static"));
}

/* Why the function's own text speaks against inline, or NULL. `token` starts its head. */
static Str find_obstacle(const Project *project, Text *text, const Token *token, bool is_c) {
  for (; token->kind && !token_is(token, "("); token++) {
    if (str_in(token->text, "new delete main"))
      return str("the language does not let it be inline");
    if (is_c && token_is(token, "extern"))
      return str("it is marked extern, and cannot be static too");
    if (token_is(token, "__attribute__") ||
        (token > text_code(text) && token[-1].kind == TOKEN_LITERAL) ||
        (token->kind == TOKEN_WORD && macros_definition(project->macros, token->text)))
      return str("an attribute, a macro or extern \"C\" in its head may export it");
  }
  for (int depth = 0; is_c && token->kind; token++) {
    depth += token_is(token, "{") - token_is(token, "}");
    if (token_is(token, "static") || macros_lead_to(project->macros, token->text, holds_static))
      return str("each source would get its own copy of its static variables");
    if (token_is(token, "}") && !depth)
      break;
  }
  return NULL;
}

/* Adds the edit, or returns why there is none. */
static Str propose(const Evidence *evidence, List *edits, const Definition *definition,
                   const Compilation *least) {
  if (!definition->is_function)
    return str("inline on a variable needs C++17, which the library's users may not have");
  if (definition->kind == DEFINES_KERNEL)
    return str("a kernel cannot be inline");
  if (least->units->len > 1)
    return str("a declaration in another header makes it external, and may be meant to");
  if (least->configuration->variant->count)
    return str("it is defined only under a macro, which one source may set for that purpose");
  if (definition->start.file != definition->at.file ||
      place_compare(&definition->start, &definition->at) == 0)
    return str("its head has no plain place for inline");
  Text *text = text_get(definition->at.file);
  const Token *token = text_token_at(text, definition->start);
  while (token_is(token, "template") && token_is(token + 1, "<") && token_is(token + 2, ">"))
    token += 3;
  bool is_c = subject_of(evidence, least->unit)->language == LANGUAGE_C;
  Str obstacle = find_obstacle(evidence->project, text, token, is_c);
  if (!obstacle)
    obstacle = find_other_declaration(evidence->project, definition, least, is_c);
  if (obstacle)
    return obstacle;
  Fix fix = {.at = text_place(text, token),
             .replacement = str(is_c ? "static inline " : "inline "),
             .definition = definition->name};
  list_add(edits, COPY(fix));
  return NULL;
}

void inlining_propose(const Evidence *evidence, Finding *finding, const Definition *definition,
                      const Compilation *least) {
  Str obstacle = propose(evidence, finding->edits, definition, least);
  if (!finding->no_fix)
    finding->no_fix = obstacle;
}
