#include "rules/common/includes.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/branches.h"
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

/* Reserved names such as _GNU_SOURCE and _FILE_OFFSET_BITS decide what system headers declare. */
static bool must_come_first(const Text *text, const Directive *directive) {
  return directive->kind == DIRECTIVE_DEFINE && directive->name && *directive->name == '_' &&
         directive->name != text->guard;
}

/* The directive of that branch after which an include goes; NULL for the top of the file. */
static const Directive *find_anchor(Text *text, const Directive *branch, long first_use) {
  const Directive *anchor = branch;
  bool has_include = false, awaits_end = false;
  EACH (const Directive *, directive, text->directives) {
    if (directive->line >= first_use ||
        (directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "pack") &&
         (!branch || directive->line > branch->line)))
      break;
    awaits_end |= must_come_first(text, directive) && !directive->code_before;
    if (directive_condition(text, directive) != branch ||
        (directive->code_before && macro_scope_holds(text, directive)) ||
        (directive_is_test(directive) && directive != text->wrapper) ||
        directive->kind == DIRECTIVE_ELSE)
      continue;
    /* An include that follows declarations is there for their sake. */
    bool is_include = directive->kind == DIRECTIVE_INCLUDE &&
                      (!has_include || directive->code_before == anchor->code_before);
    bool is_guard = !directive->code_before && directive->name && directive->kind != DIRECTIVE_IF &&
                    (directive->name == text->guard ||
                     (directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "once")));
    anchor = is_include || awaits_end || (is_guard && !has_include) ? directive : anchor;
    has_include |= is_include;
    awaits_end = false;
  }
  return anchor;
}

static bool is_packed_at(const Text *text, long line) {
  bool is_packed = false;
  int depth = 0;
  EACH (const Directive *, pragma, text->directives)
    if (pragma->line < line && pragma->kind == DIRECTIVE_PRAGMA && str_in(pragma->name, "pack")) {
      depth += directive_mentions(pragma, str("push")) - directive_mentions(pragma, str("pop"));
      is_packed = depth > 0 || (pragma->count > 3 && !directive_mentions(pragma, str("pop")));
    }
  return is_packed;
}

static bool tests_language(const Text *text, const Directive *branch) {
  for (; branch; branch = directive_next_condition(text, branch))
    EACH (const Token *, token, directive_tested(branch))
      if (str_contains_any(token->text, "__cplusplus __STDC_VERSION__ __cpp_ CPLUSPLUS CPP CXX"))
        return true;
  return false;
}

static bool is_only_of_unix(Str header) {
  return vendor_is_of_unix(header) && !str_in(header, "sys/types.h sys/stat.h");
}

/* In a file that has branches for Windows, one that holds an include for Unix. */
static const Directive *find_unix_branch(const Text *text, long use, bool *is_needed) {
  const Directive *found = NULL;
  EACH (const Directive *, directive, text->directives) {
    EACH (const Token *, token, directive_is_test(directive) ? directive_tested(directive) : NULL)
      *is_needed |= macro_names_a_system(token->text);
    if (directive->kind == DIRECTIVE_INCLUDE && directive->name && directive->line < use &&
        is_only_of_unix(directive->name) && !found)
      found = directive;
  }
  *is_needed &= !found || directive_condition(text, found);
  return found ? directive_condition(text, found) : NULL;
}

bool includes_propose(Text *text, Str operand, long use, List *edits) {
  const Directive *branch = text_branch_at(text, use);
  Str name = str_n(operand + 1, strlen(operand) - 2);
  bool needs_branch = false;
  const Directive *for_unix =
      !branch && is_only_of_unix(name) ? find_unix_branch(text, use, &needs_branch) : NULL;
  if (needs_branch && !(branch = for_unix))
    return false;
  /* It may exist only where that branch is taken. */
  if (branch && (macro_scope_holds(text, branch) || is_packed_at(text, branch->line))) {
    if (!list_has(vendor_standard_headers(), name) || vendor_is_of_unix(name) ||
        tests_language(text, branch))
      return false;
    branch = NULL;
  }
  const Directive *anchor = find_anchor(text, branch, use);
  const char *end = strstr(text->bytes, "\r\n") ? "\r\n" : "\n";
  Fix fix = {{text->path, anchor ? last_line(text, anchor) + 1 : first_line(text), 1},
             0,
             anchor && anchor != branch && anchor->kind != DIRECTIVE_INCLUDE ? end : "",
             NULL},
      *same = NULL;
  EACH (Fix *, earlier, edits)
    same = earlier->at.line == fix.at.line ? earlier : same;
  if (!same)
    list_add(edits, same = COPY(fix));
  if (!strstr(same->replacement, operand))
    same->replacement = str_f("%s#include %s%s", same->replacement, operand, end);
  return true;
}

void includes_advise(const Evidence *evidence, Finding *finding) {
  List *operands = list_new(), *names = list_new();
  bool is_safe = true;
  EACH (const Fault *, fault, finding->causes) {
    if (!fault->provider || fault->at.file != finding->at.file)
      continue;
    Str operand = includes_spell(evidence->project, fault->at.file, fault->provider);
    list_add_once(names, str_f("'%s'", fault->name));
    list_add_once(operands, operand);
    is_safe &= includes_propose(text_get(fault->at.file), operand, fault->at.line, finding->edits);
  }
  if (!is_safe)
    g_ptr_array_set_size(finding->edits, 0);
  if (!operands->len)
    return;
  Str rest = finding->fault->provider ? "" : str_f("; and %s", finding->help);
  finding->help =
      str_f("add #include %s to %s: %s %s%s", list_join(operands, ", "),
            project_spell(evidence->project, finding->at.file),
            operands->len > 1 ? "they declare" : "it declares", list_join(names, ", "), rest);
}
