#include "checker/diagnose/old_names.h"

#include "checker/project/toolchain/implementation.h"
#include "checker/source/declarators.h"
#include "checker/source/graph.h"
#include "checker/source/lookup.h"

/* A macro whose parameter ends a qualified name: #define IS(b) (x == sycl::backend::b) */
typedef struct {
  Str macro, scope;
  guint parameter;
  bool used_once;
} Template;

typedef struct {
  Evidence *evidence;
  Map *known;
  List *leaves;
  Text *text;
  List *visible; /* the texts that it can include */
  Lookup *lookup;
  const List *foreign_files; /* those for another SYCL implementation */
  Map *declaring; /* tokens that declare a name, and the qualified names declared in this file */
} Search;

static Str without_brackets(Str name) {
  return g_str_has_suffix(name, "<>") ? str_n(name, strlen(name) - 2) : name;
}

static bool holds(const Project *project, const Rename *rename) {
  if (!rename->is_of_dpcpp)
    return true;
  const Implementation *sycl = implementation_get(project);
  bool to_backend = rename->new_name && str_in(scope_parent(rename->new_name), "sycl::backend");
  return to_backend ? list_has(sycl->backends, scope_leaf(rename->new_name)) ||
                          (sycl->has_extension_names &&
                           !list_has(sycl->backends, scope_leaf(rename->old_name)))
                    : sycl->has_extension_names;
}

static const Rename *find_rename(const Settings *settings, Str qualified) {
  EACH (const Rename *, rename, settings->renames)
    if (without_brackets(rename->old_name) == qualified ||
        (g_str_has_suffix(rename->old_name, "/>") &&
         strncmp(qualified, rename->old_name, strlen(rename->old_name) - 1) == 0))
      return rename;
  return NULL;
}

static const Directive *first_branch(const Directive *branch) {
  while (branch->earlier)
    branch = branch->earlier;
  return branch;
}

static bool is_inside(const Directive *branch, guint line) {
  return line >= branch->line && line < branch->end_line;
}

static bool names_successor(Text *text, const Directive *branch, const Rename *rename) {
  Str word = scope_leaf(without_brackets(rename->new_name));
  EACH (const Directive *, directive, text->directives)
    if (is_inside(branch, directive->line) &&
        (directive->kind == DIRECTIVE_INCLUDE && directive->name
             ? str_f("<%s>", directive->name) == rename->new_name
             : directive_mentions(directive, word) ||
                   directive_mentions(directive, rename->new_name)))
      return true;
  for (const Token *token = text_code(text) + branch->code_before;
       token->kind && is_inside(branch, token->line); token++)
    if (token->text == word)
      return true;
  return false;
}

/* Whether a conditional at or around the line has the new name in a test, or in another branch. */
static bool is_fallback(Text *text, long line, const Rename *rename) {
  if (!rename->new_name)
    return false;
  EACH (const Directive *, branch, text->directives) {
    if (!branch->end_line || branch == text->wrapper || first_branch(branch)->line > line)
      continue;
    const Directive *first = first_branch(branch);
    bool is_at = false, holds_line = line > branch->line && line < branch->end_line;
    EACH (const Directive *, other, text->directives)
      is_at |= other->end_line && first_branch(other) == first && other->line <= line &&
               line < other->end_line;
    bool tests_it = directive_mentions(branch, rename->new_name);
    if (is_at && (tests_it || (!holds_line && names_successor(text, branch, rename))))
      return true;
  }
  return false;
}

static OldUse *add_use(Search *search, Str qualified, const Token *token) {
  const Rename *rename =
      qualified ? find_rename(search->evidence->project->settings, qualified) : NULL;
  /* The file that keeps an old name alive has to name it. */
  if (!rename || map_has(search->declaring, token) || map_has(search->declaring, qualified) ||
      (rename->is_of_dpcpp && (list_has(search->foreign_files, search->text->path) ||
                               implementation_is_other(search->text, token->line))))
    return NULL;
  if (rename->is_of_dpcpp && !implementation_get(search->evidence->project)->found)
    search->evidence->sycl_is_unknown = true;
  if (!holds(search->evidence->project, rename))
    return NULL;
  OldUse use = {.rename = rename,
                .at = text_place(search->text, token),
                .word = text_place(search->text, token),
                .is_certain = true,
                .is_fallback = is_fallback(search->text, token->line, rename)};
  evidence_add_old_use(search->evidence, COPY(use));
  return list_last(search->evidence->old_uses);
}

static bool can_fix(const Search *search, const Rename *rename) {
  return rename->fixable && rename->new_name &&
         (!rename->is_of_dpcpp ||
          implementation_mentions(implementation_get(search->evidence->project),
                                  scope_leaf(rename->new_name)));
}

/* The new name may be declared only further down, be written in terms of the old one, be hidden by
   something local, or be in a header that the file does not include. */
static bool new_name_is_usable(const Search *search, const OldUse *use, const Token *word,
                               Str new_name) {
  Text *text = search->text;
  bool old_is_visible = false, new_is_visible = false;
  EACH (Text *, each, search->visible) {
    old_is_visible |= declarators_of(each, word->text)->len;
    new_is_visible |= text_mentions(each, scope_leaf(new_name));
  }
  EACH (const Token *, declarator, declarators_of(text, scope_leaf(new_name))) {
    Str scope = outline_get(text)->scopes->pdata[declarator - text_code(text)];
    bool is_new_name =
        scope_join(scope, declarator->text) == new_name || token_is(declarator - 1, "::");
    if (is_new_name && !declarator_is_parameter(text, declarator)
            ? declarator_end(declarator)->offset > word->offset &&
                  (declarator->offset < word->offset || !token_is(declarator - 1, "::"))
            : !use->is_certain)
      return false;
  }
  return new_is_visible || !old_is_visible || use->rename->is_of_dpcpp;
}

/* Whether the word may mean a template parameter, or something nested that is no part of an old or
   a new name, where it is looked up from the scope. NULL stands for any scope. */
static bool may_be_captured(const Search *search, Str word, Str scope) {
  for (const Token *token = text_code(search->text); token->kind; token++)
    if (str_in(token->text, "class typename") && token[1].text == word &&
        str_in(token[2].text, ", > ="))
      return true;
  EACH (Text *, text, search->visible)
    EACH (const Declaration *, each, outline_get(text)->declarations)
      if (each->name && each->name->text == word && *each->scope &&
          !map_has(search->known, each->qualified) &&
          (!scope || each->scope == scope || scope_encloses(each->scope, scope)))
        return true;
  return false;
}

/* A using-declaration that keeps the old name, or a local that only some builds have. */
static bool has_other_source(const Search *search, Str word) {
  EACH (Text *, text, search->visible) {
    bool is_in_using = false;
    for (const Token *token = text_code(text); token->kind; token++) {
      if (str_in(token->text, "using ; ="))
        is_in_using = token_is(token, "using");
      if (is_in_using && token->text == word && token_is(token - 1, "::") &&
          str_in(token[1].text, "; ,"))
        return true;
    }
  }
  EACH (const Token *, declarator, declarators_of(search->text, word)) {
    const Directive *branch = text_branch_at(search->text, declarator->line);
    if (branch && branch != search->text->wrapper)
      return true;
  }
  return false;
}

static void propose(const Search *search, OldUse *use, const Token *first, const Token *last) {
  Str old_name = without_brackets(use->rename->old_name);
  if (!can_fix(search, use->rename))
    return;
  Str new_name = without_brackets(use->rename->new_name);
  const Token *code = text_code(search->text);
  Str scope =
      first >= code && first < code + search->text->code_count ? outline_scope_at(use->word) : NULL;
  bool changes_scope = scope_parent(old_name) != scope_parent(new_name);
  if (!new_name_is_usable(search, use, last, new_name) ||
      (first == last ? !changes_scope && has_other_source(search, last->text)
                     : !scope && may_be_captured(search, first->text, NULL)) ||
      (changes_scope && !token_is(first, "::") &&
       may_be_captured(search, list_first(list_split(new_name, ":")), scope)))
    return;
  if (!changes_scope) {
    use->length = last->length;
    use->replacement = scope_leaf(new_name);
  } else if (first->line == last->line) {
    use->at = text_place(search->text, first);
    use->length = last->offset + last->length - first->offset;
    use->replacement = token_is(first, "::") ? str_f("::%s", new_name) : new_name;
  }
}

/* Tries the longest name first, so that a renamed class is not reported as its renamed namespace.
 */
static void check_name(Search *search, Str scope, const Token *begin, const Token *first,
                       const Token *last, const Token *end) {
  bool is_using = first > begin && token_is(first - 1, "using");
  for (const Token *part = last; part >= first; part -= 2) {
    Str name = list_has(search->leaves, part->text)
                   ? lookup_name(search->lookup, scope, first, part)
                   : NULL;
    const Rename *rename = name ? find_rename(search->evidence->project->settings, name) : NULL;
    bool has_arguments = part + 1 < end && token_is(part + 1, "<");
    if (rename && scope_leaf(name) == part->text &&
        (has_arguments || part > first || rename->old_name == name)) {
      Declares declares =
          part == last ? declarator_judge(begin, first, last, end) : DECLARES_NOTHING;
      OldUse *use = declares == DECLARES_SURELY ? NULL : add_use(search, name, part);
      if (use) {
        use->may_be_other = part == first ? declarators_of(search->text, part->text)->len
                                          : may_be_captured(search, first->text, "");
        use->is_certain = part > first && declares == DECLARES_NOTHING && !use->may_be_other;
      }
      /* Code that follows a using-declaration knows the name by its last part. */
      if (use && !(is_using && rename->new_name && scope_leaf(rename->new_name) != part->text))
        propose(search, use, first, part);
      return;
    }
    if (part - first < 2)
      return;
  }
}

static bool starts_name(const Token *token, const Token *begin) {
  if (token == begin)
    return true;
  if (token_is(token, "::"))
    return !str_in(token[-1].text, "> )");
  return !str_in(token[-1].text, ":: . -> ## #");
}

static void check_tokens(Search *search, const Token *begin, const Token *end, const List *scopes,
                         Str scope) {
  for (const Token *first = begin; first < end; first++) {
    bool keyword = str_in(first->text, "return case typename using namespace new const else throw");
    const Token *last = !keyword && starts_name(first, begin) ? lookup_name_end(first, end) : NULL;
    if (!last)
      continue;
    check_name(search, scopes ? scopes->pdata[first - begin] : scope, begin, first, last, end);
    first = last;
  }
}

static void add_templates(Search *search, Text *text, const Directive *define, List *templates) {
  const Token *body = define->tokens + define->body, *end = define->tokens + define->count;
  Str scope = outline_get(text)->scopes->pdata[define->code_before];
  for (const Token *first = body; first < end; first++) {
    const Token *last = starts_name(first, body) ? lookup_name_end(first, end) : NULL;
    for (guint i = 2; last && last - first >= 2 && i < define->body; i += 2) {
      if (define->tokens[i].text != last->text)
        continue;
      guint uses = 0;
      for (const Token *token = body; token < end; token++)
        uses += token->text == last->text;
      Template each = {.macro = define->name,
                       .scope = lookup_name(search->lookup, scope, first, last - 2),
                       .parameter = i / 2 - 1,
                       .used_once = uses == 1};
      if (each.scope)
        list_add(templates, COPY(each));
    }
    first = last ? last : first;
  }
}

/* The argument, if it is a single word. */
static const Token *find_argument(const Token *open, guint index) {
  int depth = 0;
  for (const Token *token = open; token->kind; token++) {
    depth += token_is(token, "(") - token_is(token, ")");
    if (!depth)
      break;
    if (depth == 1 && str_in(token->text, "( ,") && !index--)
      return token[1].kind == TOKEN_WORD && str_in(token[2].text, ", )") ? token + 1 : NULL;
  }
  return NULL;
}

static void check_macro_arguments(Search *search) {
  List *templates = list_new();
  EACH (Text *, text, search->visible)
    EACH (const Directive *, define, text->directives)
      if (define->kind == DIRECTIVE_DEFINE && define->body > 3 &&
          directive_mentions(define, str("::")))
        add_templates(search, text, define, templates);
  EACH (const Template *, each, templates)
    for (const Token *token = text_code(search->text); token->kind; token++) {
      const Token *word = token->text == each->macro && token_is(token + 1, "(")
                              ? find_argument(token + 1, each->parameter)
                              : NULL;
      OldUse *use = word ? add_use(search, scope_join(each->scope, word->text), word) : NULL;
      if (use && each->used_once && use->rename->new_name &&
          scope_parent(use->rename->new_name) == each->scope)
        propose(search, use, word, word);
    }
}

static bool includes_all_of_sycl(const Text *text) {
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_INCLUDE &&
        str_in(directive->name, "sycl/sycl.hpp CL/sycl.hpp"))
      return true;
  return false;
}

/* Whether "name" finds a file beside the includer that <name> does not. */
static bool finds_a_namesake(const Search *search, Str name, const List *search_path) {
  Str beside = text_find_in(path_folder(search->text->path), name);
  return beside && beside != graph_find(name, search_path);
}

static void check_include(Search *search, const Directive *include, const List *flags) {
  const Token *operand = include->tokens;
  const List *search_path = toolchain_search_path(search->evidence->project->toolchain, flags);
  Str old_name = str_f("<%s>", include->name);
  if (!find_rename(search->evidence->project->settings, old_name) ||
      (*operand->text != '<' && finds_a_namesake(search, include->name, search_path)))
    return;
  OldUse *use = add_use(search, old_name, operand);
  if (!use || !use->rename->fixable)
    return;
  Str successor = use->rename->new_name;
  use->length = operand->length;
  if (successor) {
    Str name = str_n(successor + 1, strlen(successor) - 2);
    use->replacement = *operand->text == '<' || finds_a_namesake(search, name, search_path)
                           ? successor
                           : str_f("\"%s\"", name);
  } else if (!includes_all_of_sycl(search->text)) {
    use->replacement = str("<sycl/sycl.hpp>");
  } else if (operand->line == include->line) {
    use->length += operand->offset - include->offset;
    use->at.column -= operand->offset - include->offset;
    use->replacement = str("");
  }
}

static bool tests_alone(Text *text, const Rename *rename) {
  EACH (const Directive *, test, text->directives)
    if (directive_mentions(test, rename->new_name) && !directive_mentions(test, rename->old_name) &&
        test->kind == DIRECTIVE_IF) {
      bool has_old = false;
      EACH (const Directive *, other, text->directives)
        has_old |= other->end_line && first_branch(other) == test &&
                   directive_mentions(other, rename->old_name);
      if (!has_old)
        return true;
    }
  return false;
}

/* A name without a scope may be a macro's. A file that defines both serves old and new alike. */
static void check_macros(Search *search, const Directive *directive) {
  List *tokens = list_copy(directive_tested(directive));
  if (directive->kind == DIRECTIVE_DEFINE && directive->name &&
      g_str_has_prefix(directive->name, "__"))
    list_add(tokens, directive->tokens);
  EACH (const Token *, token, tokens) {
    const Rename *rename = list_has(search->leaves, token->text)
                               ? find_rename(search->evidence->project->settings, token->text)
                               : NULL;
    if (!rename ||
        (rename->builtin ? rename->still_works
                         : text_find_define(search->text, token->text) != NULL) ||
        (rename->new_name && text_find_define(search->text, rename->new_name)))
      continue;
    OldUse *use = add_use(search, token->text, token);
    /* Where the file has a block for the new name too, an edit would make both count. */
    if (use && rename->fixable && lexer_is_identifier(rename->new_name) &&
        !tests_alone(search->text, rename)) {
      use->length = token->length;
      use->replacement = rename->new_name;
    }
  }
}

static bool mentions_a_leaf(const Search *search) {
  EACH (Str, leaf, search->leaves)
    if (strstr(search->text->bytes, leaf) && text_mentions(search->text, leaf))
      return true;
  return false;
}

static void check_file(Search *search, const List *flags) {
  Text *text = search->text;
  search->declaring = map_new();
  EACH (const Directive *, include, text->directives)
    if (include->kind == DIRECTIVE_INCLUDE && include->name)
      check_include(search, include, flags);
  if (!mentions_a_leaf(search))
    return;
  EACH (const Directive *, directive, text->directives)
    check_macros(search, directive);
  const Project *project = search->evidence->project;
  search->visible = list_new();
  EACH (Str, path,
        project_reach(project, text->path, toolchain_search_path(project->toolchain, flags)))
    list_add(search->visible, text_get(path));
  const Outline *outline = outline_get(text);
  search->lookup = lookup_new(search->visible, project->macros, search->known);
  EACH (const Declaration *, each, outline->declarations)
    if (each->name && (each->kind != OUTLINE_ALIAS || !token_is(each->name - 1, "::"))) {
      map_add(search->declaring, each->name);
      map_add(search->declaring, each->qualified);
    }
  check_tokens(search, text_code(text), text_code(text) + text->code_count, outline->scopes, NULL);
  EACH (const Directive *, define, text->directives)
    if (define->kind == DIRECTIVE_DEFINE && define->count)
      check_tokens(search, define->tokens + define->body, define->tokens + define->count, NULL,
                   outline->scopes->pdata[define->code_before]);
  check_macro_arguments(search);
  if (outline->is_cut || lookup_is_cut(search->lookup))
    ledger_note(
        search->evidence->ledger,
        (Obligation){
            .check = CHECK_TEXT,
            .file = text->path,
            .required = true,
            .outcome = BLOCKED(
                str("its scopes or aliases are nested too deeply to look for old names in it"),
                NULL)});
}

static void add_known(Map *known, Str name) {
  for (Str scope = name ? without_brackets(name) : NULL; scope && *scope;
       scope = scope_parent(scope))
    map_add(known, scope);
}

void old_names_find(Evidence *evidence) {
  const Project *project = evidence->project;
  Search search = {.evidence = evidence,
                   .known = map_new(),
                   .leaves = list_new(),
                   .foreign_files = implementation_foreign_files(project)};
  List *renames = list_new();
  EACH (const Rename *, rename, project->settings->renames)
    if (holds(project, rename))
      list_add(renames, rename);
  evidence->renames = renames;
  EACH (const Rename *, rename, project->settings->renames)
    if (*rename->old_name != '<') {
      add_known(search.known, rename->old_name);
      add_known(search.known, rename->new_name);
      list_add_once(search.leaves, scope_leaf(without_brackets(rename->old_name)));
    }
  Map *seen = map_new();
  EACH (const Unit *, unit, project->units)
    EACH (Str, path, unit->own_files)
      if ((unit->kind == UNIT_SOURCE ? project_owns(project, path)
                                     : project_checks(project, path)) &&
          map_add(seen, path)) {
        search.text = text_get(path);
        check_file(&search, unit->flags);
      }
  EACH (Str, path, map_keys(project->files))
    if (map_add(seen, path)) {
      search.text = text_get(path);
      check_file(&search, NULL);
    }
}
