#include "rules/common/old_names.h"

#include "checker/project/implementation.h"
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
  const Toolchain *toolchain;
  Map *known;
  List *leaves;
  Text *text;
  Lookup *lookup;
  Map *declaring; /* tokens that declare a name, and the qualified names declared in this file */
} Search;

static Str without_brackets(Str name) {
  return g_str_has_suffix(name, "<>") ? str_n(name, strlen(name) - 2) : name;
}

static bool holds(const Toolchain *toolchain, const Rename *rename) {
  if (!rename->builtin)
    return true;
  const Implementation *sycl = implementation_get(toolchain);
  bool to_backend = rename->new_name && str_in(scope_parent(rename->new_name), "sycl::backend");
  return to_backend ? list_has(sycl->backends, scope_leaf(rename->new_name)) ||
                          (sycl->has_extension_names &&
                           !list_has(sycl->backends, scope_leaf(rename->old_name)))
                    : sycl->has_extension_names;
}

static const Rename *find_rename(const Settings *settings, Str qualified) {
  EACH (const Rename *, rename, settings->renames)
    if (without_brackets(rename->old_name) == qualified)
      return rename;
  return NULL;
}

const Rename *old_names_match(const Toolchain *toolchain, Str qualified) {
  const Rename *rename = find_rename(toolchain->project->settings, qualified);
  return rename && holds(toolchain, rename) ? rename : NULL;
}

OldUse *old_names_add(Evidence *evidence, const Rename *rename, Place at) {
  OldUse use = {rename, at, .breaks = list_new()};
  list_add(evidence->old_uses, COPY(use));
  return list_last(evidence->old_uses);
}

static bool names_any(const Directive *test, const char *words, bool negated) {
  for (guint i = 0; directive_is_test(test) && i < test->count; i++) {
    guint before = i;
    while (before && str_in(test->tokens[before - 1].text, "( defined"))
      before--;
    bool absent =
        strstr(test->keyword, "ndef") || (before && token_is(&test->tokens[before - 1], "!"));
    if (absent == negated && str_contains_any(test->tokens[i].text, words))
      return true;
  }
  return false;
}

/* Portable code keeps the old names in a branch for an implementation where they are current. */
static bool is_for_another_implementation(const Text *text, long line) {
  const char *others = "ADAPTIVECPP ACPP HIPSYCL OPENSYCL COMPUTECPP TRISYCL SIMSYCL";
  const char *dpcpp = "INTEL_LLVM_COMPILER IMPLEMENTATION_ONEAPI IMPLEMENTATION_INTEL "
                      "SYCL_COMPILER_VERSION LIBSYCL_MAJOR_VERSION DPCPP";
  for (const Directive *branch = text_branch_at(text, line); branch; branch = branch->branch) {
    if (names_any(branch, others, false) || names_any(branch, dpcpp, true))
      return true;
    for (const Directive *passed = branch->earlier; passed; passed = passed->earlier)
      if (names_any(passed, others, true) || names_any(passed, dpcpp, false))
        return true;
  }
  return false;
}

static OldUse *add_use(Search *search, Str qualified, const Token *token) {
  const Rename *rename =
      qualified ? find_rename(search->toolchain->project->settings, qualified) : NULL;
  /* The file that keeps an old name alive has to name it. */
  if (!rename || map_has(search->declaring, token) || map_has(search->declaring, qualified) ||
      (rename->builtin && is_for_another_implementation(search->text, token->line)))
    return NULL;
  if (rename->builtin && !implementation_get(search->toolchain)->found)
    search->evidence->sycl_is_unknown = true;
  if (!holds(search->toolchain, rename))
    return NULL;
  return old_names_add(search->evidence, rename, text_place(search->text, token));
}

static bool can_fix(const Search *search, const Rename *rename) {
  return rename->fixable && rename->new_name &&
         (!rename->builtin || implementation_mentions(implementation_get(search->toolchain),
                                                      scope_leaf(rename->new_name)));
}

static void propose(const Search *search, OldUse *use, const Token *first, const Token *last) {
  Str old_name = without_brackets(use->rename->old_name);
  if (!can_fix(search, use->rename))
    return;
  Str new_name = without_brackets(use->rename->new_name);
  if (scope_parent(old_name) == scope_parent(new_name)) {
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
static void check_name(Search *search, Str scope, const Token *first, const Token *last,
                       const Token *end, bool is_using) {
  for (const Token *part = last; part >= first; part -= 2) {
    Str name = list_has(search->leaves, part->text)
                   ? lookup_name(search->lookup, scope, first, part)
                   : NULL;
    const Rename *rename = name ? find_rename(search->toolchain->project->settings, name) : NULL;
    bool has_arguments = part + 1 < end && token_is(part + 1, "<");
    if (rename && scope_leaf(name) == part->text &&
        (has_arguments || part > first || rename->old_name == name)) {
      OldUse *use = add_use(search, name, part);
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
    check_name(search, scopes ? scopes->pdata[first - begin] : scope, first, last, end,
               first > begin && token_is(first - 1, "using"));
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
      Template each = {define->name, lookup_name(search->lookup, scope, first, last - 2), i / 2 - 1,
                       uses == 1};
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

static void check_macro_arguments(Search *search, const List *visible) {
  List *templates = list_new();
  EACH (Text *, text, visible)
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

static void check_include(Search *search, const Directive *include) {
  const Token *operand = include->tokens;
  OldUse *use = add_use(search, str_f("<%s>", include->name), operand);
  if (!use || !use->rename->fixable)
    return;
  Str successor = use->rename->new_name;
  use->length = operand->length;
  if (successor) {
    use->replacement = *operand->text == '<'
                           ? successor
                           : str_f("\"%.*s\"", (int)strlen(successor) - 2, successor + 1);
  } else if (!includes_all_of_sycl(search->text)) {
    use->replacement = str("<sycl/sycl.hpp>");
  } else if (operand->line == include->line) {
    use->length += operand->offset - include->offset;
    use->at.column -= operand->offset - include->offset;
    use->replacement = str("");
  }
}

static bool mentions_a_leaf(const Search *search) {
  EACH (Str, leaf, search->leaves)
    if (strstr(search->text->bytes, leaf) && text_mentions(search->text, leaf))
      return true;
  return false;
}

static void check_file(Search *search, const List *folders) {
  Text *text = search->text;
  search->declaring = map_new();
  EACH (const Directive *, include, text->directives)
    if (include->kind == DIRECTIVE_INCLUDE && include->name)
      check_include(search, include);
  if (!mentions_a_leaf(search))
    return;
  List *visible = list_new();
  EACH (Str, path, includes_reachable(text->path, folders, search->toolchain->project))
    list_add(visible, text_get(path));
  const Outline *outline = outline_get(text);
  search->lookup = lookup_new(visible, search->known);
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
  check_macro_arguments(search, visible);
}

static void add_known(Map *known, Str name) {
  for (Str scope = name ? without_brackets(name) : NULL; scope && *scope;
       scope = scope_parent(scope))
    map_add(known, scope);
}

void old_names_find(Evidence *evidence, const Toolchain *toolchain) {
  const Project *project = toolchain->project;
  Search search = {evidence, toolchain, map_new(), list_new(), NULL, NULL, NULL};
  EACH (const Rename *, rename, project->settings->renames)
    if (*rename->old_name != '<') {
      add_known(search.known, rename->old_name);
      add_known(search.known, rename->new_name);
      list_add_once(search.leaves, scope_leaf(without_brackets(rename->old_name)));
    }
  Map *seen = map_new();
  EACH (const Unit *, unit, project->units)
    EACH (Str, path, unit->own_files)
      if ((unit->kind == UNIT_SOURCE || project_checks(project, path)) && map_add(seen, path)) {
        search.text = text_get(path);
        check_file(&search, toolchain_folders(toolchain, unit->flags));
      }
  EACH (Str, path, map_keys(project->files))
    if (map_add(seen, path)) {
      search.text = text_get(path);
      check_file(&search, toolchain_folders(toolchain, NULL));
    }
}
