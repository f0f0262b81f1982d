/* An include goes into the branch that needs it, after the includes that are there and after all
   that configures it, and outside all braces and packing. */
#include "rules/common/include_place.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/graph.h"

typedef struct {
  const Evidence *evidence;
  Text *text;
  const Lack *lack;
  Str name, header;
  const List *folders; /* the search path */
  Map *enclosed;       /* the directives after which a brace or a packing is open */
} Search;

/* Braces and packing */

/* 1 if the token opens a brace, -1 if it closes one. A macro can, as __BEGIN_DECLS does. */
static int brace_of(const Evidence *evidence, const Token *token) {
  if (token->kind != TOKEN_WORD)
    return token_is(token, "{") - token_is(token, "}");
  const MacroIndex *index = macros_definition(evidence->project->macros, token->text)
                                ? evidence->project->macros
                                : evidence->outside;
  return macros_brace_of(index, token->text);
}

/* What is open at some point of a file. */
typedef struct {
  int braces, pushed_packings;
  bool is_packed;
} Nesting;

static void follow_packing(Nesting *nesting, const Directive *pragma) {
  if (pragma->kind != DIRECTIVE_PRAGMA || !str_in(pragma->name, "pack"))
    return;
  int step = directive_mentions(pragma, str("push")) - directive_mentions(pragma, str("pop"));
  nesting->pushed_packings += step;
  if (!step && !nesting->pushed_packings)
    nesting->is_packed = pragma->count > 3;
}

/* A header without a guard can open a block or a packing, and leave it to another to close. */
static void follow_include(const Search *search, Nesting *nesting, const Directive *include) {
  Str target = graph_target(search->text, include, search->folders);
  if (!project_ships(search->evidence->project, target) || text_is_guarded(text_get(target)))
    return;
  for (const Token *token = text_code(text_get(target)); token->kind; token++)
    nesting->braces += brace_of(search->evidence, token);
  EACH (const Directive *, pragma, text_get(target)->directives)
    follow_packing(nesting, pragma);
}

static Map *find_enclosed(const Search *search) {
  Map *enclosed = map_new();
  Nesting nesting = {0};
  const Token *code = text_code(search->text), *token = code;
  int parentheses = 0;
  EACH (const Directive *, directive, search->text->directives) {
    if (directive->line >= search->lack->first)
      break;
    for (; token < code + directive->code_before; token++) {
      nesting.braces += brace_of(search->evidence, token);
      parentheses += token_is(token, "(") - token_is(token, ")");
    }
    follow_packing(&nesting, directive);
    follow_include(search, &nesting, directive);
    if (nesting.braces || nesting.pushed_packings || nesting.is_packed || parentheses ||
        macros_scope_holds(search->evidence->project->macros, search->text, directive))
      map_add(enclosed, directive);
  }
  return enclosed;
}

/* The branch */

/* NULL stands for the whole file. */
static bool encloses(const Text *text, const Directive *outer, const Directive *inner) {
  while (inner && inner != outer)
    inner = directive_condition(text, inner);
  return inner == outer;
}

static const Directive *first_branch(const Directive *branch) {
  while (branch->earlier)
    branch = branch->earlier;
  return branch;
}

/* That of the first use, or of a later use around it. No line further out needs the header, and it
   may not exist there, as for an assembler or an older standard. */
static const Directive *find_branch_of_uses(const Search *search) {
  const Directive *branch = text_branch_at(search->text, search->lack->first);
  EACH (const Directive *, later, search->lack->branches)
    if (encloses(search->text, later, branch))
      branch = later;
  return branch;
}

static bool is_only_of_unix(Str name) {
  return sdk_of(name) == SDK_UNIX && !str_in(name, "sys/types.h sys/stat.h");
}

static bool is_standard(Str name) {
  return vendor_is_standard_header(name) && !is_only_of_unix(name);
}

/* The earlier includes of headers that exist wherever the lacked one does. */
static List *find_kin(const Search *search) {
  List *kin = list_new();
  EACH (const Directive *, include, search->text->directives)
    if (include->kind == DIRECTIVE_INCLUDE && include->name &&
        include->line < search->lack->first &&
        ((is_standard(search->name) && is_standard(include->name)) ||
         (is_only_of_unix(search->name) && is_only_of_unix(include->name))))
      list_add(kin, include);
  return kin;
}

static bool has_kin_in_other_branch(const Text *text, const List *kin, const Directive *branch) {
  EACH (const Directive *, include, kin) {
    const Directive *other = directive_condition(text, include);
    if (other && other != branch && first_branch(other) == first_branch(branch))
      return true;
  }
  return false;
}

/* A file that has such headers only under a condition may be built where there are none, as in a
   kernel. Returns the branch that has them, or else `of_uses`. */
static const Directive *find_branch_of_kin(const Search *search, const List *kin,
                                           const Directive *of_uses) {
  const Compilation *compilation = search->lack->compilation;
  const Directive *found = NULL;
  EACH (const Directive *, include, kin) {
    const Directive *branch = directive_condition(search->text, include);
    while (branch && is_standard(search->name) &&
           has_kin_in_other_branch(search->text, kin, branch))
      branch = directive_condition(search->text, branch);
    if (encloses(search->text, branch, of_uses))
      return of_uses;
    if (encloses(search->text, of_uses, branch) && compilation->trace &&
        compilation_reads(compilation, directive_place(search->text, include)) &&
        (!found || encloses(search->text, branch, found)))
      found = branch;
  }
  return found ? found : of_uses;
}

static bool tests_a_system(const Text *text) {
  EACH (const Directive *, directive, text->directives)
    EACH (const Token *, token, directive_tested(directive))
      if (convention_matches(CONVENTION_SYSTEM_MACRO, token->text))
        return true;
  return false;
}

/* Why the branch is no place for the header, or NULL. */
static Str find_obstacle(const Search *search, const List *kin, const Directive *branch) {
  bool has_plain_kin = false;
  EACH (const Directive *, include, kin)
    has_plain_kin |= !directive_condition(search->text, include);
  if (!branch && !has_plain_kin && is_only_of_unix(search->name) && tests_a_system(search->text))
    return str("the file is for several systems, and has no branch with includes for Unix");
  EACH (const Directive *, include, search->text->directives) {
    if (include->kind != DIRECTIVE_INCLUDE || include->line >= search->lack->first)
      continue;
    bool is_same =
        include->name == search->name ||
        (search->header && graph_target(search->text, include, search->folders) == search->header);
    if (is_same && encloses(search->text, branch, directive_condition(search->text, include)))
      return str_f("line %u has it already, to no effect here", include->line);
  }
  return NULL;
}

/* What must come first */

/* Whether the macro can change what one of the files declares. Outside headers mention all sorts of
   short names, so there only a test counts. */
static bool is_read_by(const Project *project, Str macro, const List *paths) {
  EACH (Str, path, paths) {
    Text *text = text_get(path);
    if (project_ships(project, path) && text_mentions(text, macro))
      return true;
    EACH (const Directive *, test, text->directives)
      if (directive_is_test(test) && directive_mentions(test, macro))
        return true;
  }
  return false;
}

static bool changes_macro(const Directive *directive) {
  return (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF) &&
         directive->name;
}

static bool sets_macro_of(const Project *project, const Text *text, const Directive *directive,
                          const List *paths) {
  return changes_macro(directive) && directive->name != text->guard &&
         is_read_by(project, directive->name, paths);
}

/* Whether the directive, or a header of the project's that it brings, sets a macro for the files.
 */
static bool configures(const Search *search, const Directive *directive, const List *paths) {
  const Project *project = search->evidence->project;
  Str target = graph_target(search->text, directive, search->folders);
  if (!project_ships(project, target))
    return sets_macro_of(project, search->text, directive, paths);
  EACH (Str, path, project_reach(project, target, search->folders))
    if (!list_has(paths, path))
      EACH (const Directive *, define, text_get(path)->directives)
        if (sets_macro_of(project, text_get(path), define, paths))
          return true;
  return false;
}

static bool avoids_file(const void *path, const Text *from G_GNUC_UNUSED,
                        const Directive *include G_GNUC_UNUSED, Str to) {
  return to != path;
}

/* The last directive ahead of the use that configures the header, or NULL. */
static const Directive *find_last_setting(const Search *search, const Directive *branch) {
  const List *paths =
      graph_reach(list_of(search->header, NULL), search->folders, avoids_file, search->text->path);
  const Directive *last = NULL;
  EACH (const Directive *, directive, search->text->directives)
    if (directive->line < search->lack->first && (!branch || directive->line < branch->end_line) &&
        configures(search, directive, paths))
      last = directive;
  return last;
}

/* The line */

static bool is_guard(const Text *text, const Directive *directive) {
  return !directive->code_before &&
         ((directive->kind == DIRECTIVE_DEFINE && directive->name == text->guard) ||
          (directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "once")));
}

/* Whether the next line is in that branch itself, and outside all braces. */
static bool has_room_after(const Search *search, const Directive *directive,
                           const Directive *branch) {
  return text_branch_at(search->text, directive->line + 1) == branch &&
         !map_has(search->enclosed, directive);
}

static bool is_above(const Directive *anchor, const Directive *setting) {
  return setting && (!anchor || anchor->line < setting->line);
}

/* The directive that the include is to follow; NULL for the top of the file. */
static const Directive *find_anchor(const Search *search, const Directive *branch,
                                    const Directive *setting) {
  const Directive *anchor = branch;
  guint code_before = branch ? branch->code_before : 0;
  bool must_follow = false;
  EACH (const Directive *, directive, search->text->directives) {
    if (directive->line >= search->lack->first || (branch && directive->line >= branch->end_line))
      break;
    if (branch && directive->line <= branch->line)
      continue;
    /* An include that follows declarations is there for their sake. */
    bool is_leading = directive->kind == DIRECTIVE_INCLUDE &&
                      directive->code_before == code_before &&
                      !map_has(search->enclosed, directive);
    must_follow |= is_leading || directive == setting || is_guard(search->text, directive);
    if (must_follow && has_room_after(search, directive, branch)) {
      if (directive->code_before == code_before || is_above(anchor, setting))
        anchor = directive;
      must_follow = false;
    }
  }
  return anchor;
}

/* The line after the directive, which may be continued or end in a comment. */
static long line_after(const Text *text, const Directive *directive) {
  Lexer lexer = lexer_new(text->bytes + directive->offset);
  Token token;
  do
    token = lexer_next(&lexer);
  while (token.kind && token.kind != TOKEN_DIRECTIVE_END);
  return directive->line + token.line;
}

static bool is_blank(Text *text, long line) {
  return !*text_trimmed_line((Place){.file = text->path, .line = line});
}

static bool is_for_doxygen(const Text *text, const Token *comment) {
  const char *start = text->bytes + comment->offset;
  return str_starts_with_any(start, "/** /*! /// //!") && start[3] != start[2];
}

/* The first line from `line` on that is below the licence, and below the other comments that a
   blank line follows. Comments that touch a declaration stay with it, but the file's first ones are
   taken for the licence unless a blank line sets them off from the guard above. */
static long skip_comments(Text *text, long line) {
  Lexer lexer = lexer_new(text->bytes);
  bool has_heading = false;
  Token token = lexer_next(&lexer);
  for (; token.kind && token.line < line; token = lexer_next(&lexer))
    has_heading |= token.kind == TOKEN_COMMENT;
  bool is_first = !has_heading && (line == 1 || token.line == line);
  /* Documentation below the heading is about what follows, and may open a group. */
  while (token.kind == TOKEN_COMMENT && !(has_heading && is_for_doxygen(text, &token))) {
    long below = lexer.line + 1;
    token = lexer_next(&lexer);
    if (token.line > below || (token.line == below && is_first))
      line = below;
    is_first &= token.line <= below;
  }
  return line;
}

static Str line_end_at(Text *text, long line) {
  const char *start =
      text->bytes + text_offset(text, &(Place){.line = MAX(line - 1, 1), .column = 1});
  const char *end = start + strcspn(start, "\r\n");
  if (*end != '\r')
    return str("\n");
  return str(end[1] == '\n' ? "\r\n" : "\r");
}

static Str keyword_like(Text *text, const Directive *anchor) {
  if (anchor && anchor->name && str_in(anchor->keyword, "include")) {
    Str line = text_line(text, anchor->line);
    Str keyword = str_n(line, strcspn(line, "<\""));
    if (g_regex_match_simple("^\\s*#\\s*include\\s+$", keyword, G_REGEX_RAW, 0))
      return keyword;
  }
  return str("#include ");
}

static IncludePlace place_after(Text *text, const Directive *anchor, const Directive *branch) {
  long line = anchor ? line_after(text, anchor) : 1;
  bool stands_apart = !anchor || (anchor != branch && anchor->kind != DIRECTIVE_INCLUDE);
  if (!anchor || is_guard(text, anchor))
    line = skip_comments(text, line);
  Str end = line_end_at(text, line);
  return (IncludePlace){.line = line,
                        .before = stands_apart && line > 1 ? end : str(""),
                        .after = stands_apart && !is_blank(text, line) ? end : str(""),
                        .keyword = keyword_like(text, anchor),
                        .line_end = end};
}

/* Conditions that are repeated */

/* An #if that holds where the test is passed, or where it is not. */
static Str repeat_test(const Text *text, const Directive *test, bool holds) {
  const Token *last = test->tokens + test->count - 1;
  Str condition =
      str_n(text->bytes + test->tokens->offset, last->offset + last->length - test->tokens->offset);
  if (g_str_has_suffix(test->keyword, "def")) {
    bool wants_defined = holds != g_str_has_suffix(test->keyword, "ndef");
    return str_f("#%s %s", wants_defined ? "ifdef" : "ifndef", condition);
  }
  return str_f(holds ? "#if %s" : "#if !(%s)", condition);
}

/* Whether a macro of the test may have another value at the test than at that line. */
static bool may_change(const Search *search, const Directive *test, long line) {
  EACH (const Directive *, directive, search->text->directives) {
    if (directive->line < line || directive->line >= test->line)
      continue;
    if (directive->kind == DIRECTIVE_INCLUDE)
      return true;
    if (changes_macro(directive))
      EACH (Str, macro, macros_derived(search->evidence->project->macros, directive->name))
        if (directive_mentions(test, macro))
          return true;
  }
  return false;
}

/* The header may exist only where `inner` is taken. So an include that must go out to `outer` gets
   the conditions between the two. */
static void repeat_conditions(const Search *search, IncludePlace *place, const Directive *inner,
                              const Directive *outer) {
  Str tests = str("");
  for (; inner != outer; inner = directive_condition(search->text, inner))
    for (const Directive *test = inner; test; test = test->earlier) {
      if (!directive_is_test(test))
        continue;
      if (may_change(search, test, place->line))
        place->obstacle = str_f("the condition on line %u cannot be repeated above the block that "
                                "it is in",
                                test->line);
      tests =
          str_f("%s%s%s", repeat_test(search->text, test, test == inner), place->line_end, tests);
      place->after = str_f("#endif%s%s", place->line_end, place->after);
    }
  place->before = str_f("%s%s", place->before, tests);
}

IncludePlace include_place_find(const Evidence *evidence, Text *text, const Lack *lack,
                                Str header) {
  Search search = {.evidence = evidence,
                   .text = text,
                   .lack = lack,
                   .name = str_n(lack->operand + 1, strlen(lack->operand) - 2),
                   .header = header,
                   .folders = toolchain_search_path(evidence->project->toolchain,
                                                    lack->compilation->unit->flags)};
  search.enclosed = find_enclosed(&search);
  const List *kin = find_kin(&search);
  const Directive *wanted = find_branch_of_kin(&search, kin, find_branch_of_uses(&search));
  Str obstacle = find_obstacle(&search, kin, wanted);
  if (obstacle)
    return (IncludePlace){.obstacle = obstacle};

  const Directive *branch = wanted;
  while (branch && map_has(search.enclosed, branch))
    branch = directive_condition(text, branch);
  const Directive *setting = find_last_setting(&search, branch);
  const Directive *anchor = find_anchor(&search, branch, setting);
  if (is_above(anchor, setting))
    return (IncludePlace){
        .obstacle = str_f("line %u configures it, and is in a block that it must stay out of",
                          setting->line)};
  IncludePlace place = place_after(text, anchor, branch);
  repeat_conditions(&search, &place, wanted, branch);
  return place;
}
