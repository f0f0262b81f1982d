#include "rules/common/includes.h"

#include "checker/project/toolchain.h"
#include "checker/source/conventions.h"
#include "checker/source/graph.h"

static Str relative_to(Str folder, Str path) {
  Str up = str("");
  for (; !path_below(path, folder); folder = path_folder(folder))
    up = str_f("%s../", up);
  return str_f("%s%s", up, path_below(path, folder));
}

/* NULL if the file includes no header of the project's. */
static Str spell_like(const Project *project, const Text *model, Str file, Str path,
                      const List *folders) {
  EACH (const Directive *, include, model->directives) {
    Str target = graph_target(model, include, folders);
    if (!project_checks(project, target))
      continue;
    if (*include->tokens->text == '<')
      return str_f("<%s>", project_spell(project, path));
    bool is_relative = graph_find_in(path_folder(model->path), include->name) == target &&
                       include->name != project_spell(project, target);
    Str name = is_relative ? relative_to(path_folder(file), path) : project_spell(project, path);
    return str_f("\"%s\"", is_relative && g_str_has_prefix(name, "../") &&
                                   !g_str_has_prefix(include->name, "../") && model->path != file
                               ? project_spell(project, path)
                               : name);
  }
  return NULL;
}

Str includes_spell(const Project *project, Str file, Str operand) {
  const List *folders = toolchain_search_path(project->toolchain, NULL);
  Str path = graph_find(str_n(operand + 1, strlen(operand) - 2), folders);
  if (!project_checks(project, path))
    return operand;
  Str spelled = spell_like(project, text_get(file), file, path, folders);
  EACH (Str, other, spelled ? NULL : map_keys(project->files))
    spelled = spelled || path_folder(other) != path_folder(file)
                  ? spelled
                  : spell_like(project, text_get(other), file, path, folders);
  return spelled           ? spelled
         : *operand == '<' ? operand
                           : str_f("\"%s\"", project_spell(project, path));
}

/* The last line of the directive, which may be continued or end in a comment. */
static long last_line(Text *text, const Directive *directive) {
  Lexer lexer = lexer_new(text->bytes + directive->offset);
  Token token;
  do
    token = lexer_next(&lexer);
  while (token.kind && token.kind != TOKEN_DIRECTIVE_END);
  return directive->line + token.line - 1;
}

/* Past the comment at the top of the file. */
static long first_line(Text *text) {
  Lexer lexer = lexer_new(text->bytes);
  Token token = lexer_next(&lexer), before = {0};
  for (; token.kind == TOKEN_COMMENT &&
         (!before.kind || !memmem(text->bytes + before.offset + before.length,
                                  token.offset - before.offset - before.length, "\n\n", 2));
       token = lexer_next(&lexer))
    before = token;
  return token.line;
}

Fix *includes_insertion(Text *text, const List *operands, long first_use) {
  const Directive *last_include = NULL, *guard = NULL;
  EACH (const Directive *, directive, text->directives) {
    if (directive->line >= first_use || directive_condition(text, directive) ||
        (directive->code_before && macro_scope_holds(text, directive)))
      continue;
    /* An include that follows declarations is there for their sake. */
    if (directive->kind == DIRECTIVE_INCLUDE &&
        (!last_include || directive->code_before == last_include->code_before))
      last_include = directive;
    else if (!directive->code_before && directive->name &&
             (directive->name == text->guard ||
              (directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "once"))))
      guard = directive;
  }
  const Directive *before = last_include ? last_include : guard;
  const char *end = strstr(text->bytes, "\r\n") ? "\r\n" : "\n";
  g_autoptr(GString) lines = g_string_new(before && !last_include ? end : "");
  EACH (Str, operand, operands)
    g_string_append_printf(lines, "#include %s%s", operand, end);
  Fix fix = {
      {text->path, before ? last_line(text, before) + 1 : first_line(text), 1}, 0, str(lines->str)};
  return COPY(fix);
}
