#include "checker/source/text.h"

#include "checker/base/path.h"

#include <sys/stat.h>

enum { FILE_LIMIT_MIB = 64 };

static struct {
  Map *texts;                 /* by path */
  Map *lookups;               /* real paths, by folder and name */
  Str singles[UCHAR_MAX + 1]; /* the tokens of one byte, which are half of all */
} table;

bool token_is(const Token *token, const char *text) { return strcmp(token->text, text) == 0; }

static DirectiveKind kind_of(Str keyword) {
  static const char *const keywords[] = {
      [DIRECTIVE_IF] = "if ifdef ifndef", [DIRECTIVE_ELSE] = "else elif elifdef elifndef",
      [DIRECTIVE_ENDIF] = "endif",        [DIRECTIVE_DEFINE] = "define",
      [DIRECTIVE_UNDEF] = "undef",        [DIRECTIVE_INCLUDE] = "include include_next import",
      [DIRECTIVE_ERROR] = "error",        [DIRECTIVE_PRAGMA] = "pragma",
  };
  for (DirectiveKind kind = 0; kind < DIRECTIVE_OTHER; kind++)
    if (str_in(keyword, keywords[kind]))
      return kind;
  return DIRECTIVE_OTHER;
}

static Token next_token(Lexer *lexer) {
  Token token;
  do
    token = lexer_next(lexer);
  while (token.kind == TOKEN_COMMENT);
  return token;
}

static Token spelled(const Lexer *lexer, Token token) {
  Str *single = token.length == 1 ? &table.singles[(guchar)lexer->text[token.offset]] : NULL;
  token.text = single && *single ? *single : str_n(lexer->text + token.offset, token.length);
  if (single)
    *single = token.text;
  return token;
}

static guint find_body(const Directive *define) {
  const Token *tokens = define->tokens;
  if (define->count < 2 || !token_is(&tokens[1], "(") ||
      tokens[1].offset != tokens[0].offset + tokens[0].length)
    return MIN(define->count, 1);
  guint i = 2;
  while (i < define->count && !token_is(&tokens[i - 1], ")"))
    i++;
  return i;
}

static Directive *read_directive(Lexer *lexer, Token hash, GArray *scratch) {
  Directive *directive = NEW(Directive);
  Token token = spelled(lexer, next_token(lexer));
  *directive = (Directive){
      .kind = kind_of(token.text), .keyword = token.text, .line = hash.line, .offset = hash.offset};
  g_array_set_size(scratch, 0);
  if (directive->kind == DIRECTIVE_INCLUDE && (token = lexer_header_name(lexer)).kind) {
    token = spelled(lexer, token);
    g_array_append_val(scratch, token);
    directive->name = str_n(token.text + 1, token.length - 2);
  }
  while (lexer->in_directive && (token = next_token(lexer)).kind != TOKEN_DIRECTIVE_END) {
    token = spelled(lexer, token);
    g_array_append_val(scratch, token);
  }
  directive->count = scratch->len;
  if (!scratch->len)
    return directive;
  directive->tokens = keep(g_memdup2(scratch->data, scratch->len * sizeof(Token)), g_free);
  if (directive->kind != DIRECTIVE_INCLUDE && directive->tokens[0].kind == TOKEN_WORD)
    directive->name = directive->tokens[0].text;
  if (directive->kind == DIRECTIVE_DEFINE)
    directive->body = find_body(directive);
  return directive;
}

/* Returns the branch that is open after the directive. */
static Directive *nest(Directive *directive, Directive *open) {
  directive->branch = open;
  if (open && (directive->kind == DIRECTIVE_ELSE || directive->kind == DIRECTIVE_ENDIF)) {
    open->end_line = directive->line;
    directive->earlier = open;
    directive->branch = open->branch;
  }
  if (directive->kind != DIRECTIVE_IF && directive->kind != DIRECTIVE_ELSE)
    return (Directive *)directive->branch;
  directive->end_line = G_MAXUINT;
  return directive;
}

static guint count_within(const Text *text, const Directive *outer) {
  guint count = 0;
  EACH (const Directive *, directive, text->directives)
    count += directive->line > outer->line && directive->line < outer->end_line;
  return count;
}

/* Directives outside the guard are common and do not undo it, if it holds the greater part. */
static const Directive *find_wrapper(const Text *text) {
  EACH (const Directive *, end, text->directives) {
    const Directive *start = end->earlier;
    if (!start || start->branch || start->code_before || end->code_before != text->code_count ||
        !directive_absent_macro(start))
      continue;
    if (text->code_count || 2 * (count_within(text, start) + 2) > text->directives->len)
      return start;
  }
  return NULL;
}

/* `#ifndef API`, `#define API`, `#endif` gives a default; a guard has something to guard. */
static Str find_guard(const Text *text) {
  Str macro = text->wrapper ? directive_absent_macro(text->wrapper) : NULL;
  const Directive *define = macro ? text_find_define(text, macro) : NULL;
  if (!define || define->branch != text->wrapper || define->count > 2)
    return NULL;
  /* A macro that the file takes back at its end is set for the sake of its includes. */
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_UNDEF && directive->name == macro &&
        directive->line > text->wrapper->end_line)
      return NULL;
  if (text->code_count)
    return macro;
  EACH (const Directive *, directive, text->directives)
    if (directive->branch == text->wrapper && directive != define)
      return macro;
  return NULL;
}

Text *text_scan(Str path, const char *bytes) {
  Text *text = NEW(Text);
  *text = (Text){.path = path,
                 .bytes = bytes,
                 .size = strlen(bytes),
                 .directives = list_new(),
                 .readings = map_new(),
                 .targets = map_new()};
  g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(Token));
  Lexer lexer = lexer_new(bytes);
  Directive *open = NULL;
  for (Token token; (token = next_token(&lexer)).kind;) {
    if (token.kind != TOKEN_DIRECTIVE) {
      text->code_count++;
      continue;
    }
    Directive *directive = read_directive(&lexer, token, scratch);
    directive->code_before = text->code_count;
    open = nest(directive, open);
    text->pragma_once |= directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "once");
    list_add(text->directives, directive);
  }
  text->wrapper = find_wrapper(text);
  text->guard = find_guard(text);
  return text;
}

void text_provide(Text *text) { map_set(map_once(&table.texts), text->path, text); }

Text *text_get(Str path) {
  Text *text = map_get(table.texts, path);
  if (text)
    return text;
  g_autoptr(GError) error = NULL;
  GString *content = file_read_text(path, FILE_LIMIT_MIB, &error);
  text = text_scan(path, content ? keep(g_string_free(content, FALSE), g_free) : "");
  text->problem = error ? str(error->message) : NULL;
  text_provide(text);
  return text;
}

Str text_find_in(Str folder, Str name) {
  Map *known = map_map(map_once(&table.lookups), folder);
  void *found = NULL;
  if (!g_hash_table_lookup_extended(known, name, NULL, &found)) {
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_strconcat(folder, "/", name, NULL);
    struct stat status;
    found = stat(path, &status) == 0 && !S_ISDIR(status.st_mode) ? (void *)path_real(path) : NULL;
    map_set(known, name, found);
  }
  return found;
}

bool text_is_guarded(const Text *text) { return text->guard || text->pragma_once; }

const Token *text_code(Text *text) {
  if (!text->code) {
    Token *next = text->code = keep(g_new(Token, text->code_count + 1), g_free);
    const Token *last = next + text->code_count;
    Lexer lexer = lexer_new(text->bytes);
    Token token = {0};
    do {
      bool is_keyword = token.kind == TOKEN_DIRECTIVE;
      token = next_token(&lexer);
      /* As in read_directive, or a header's name could open a comment. */
      if (is_keyword && kind_of(spelled(&lexer, token).text) == DIRECTIVE_INCLUDE)
        lexer_header_name(&lexer);
      if (lexer.in_directive || token.kind == TOKEN_DIRECTIVE_END)
        continue;
      g_assert(next <= last);
      *next++ = spelled(&lexer, token);
    } while (token.kind);
  }
  return text->code;
}

static void add_words(Map *words, const Token *tokens, guint count) {
  for (guint i = 0; i < count; i++)
    if (tokens[i].kind == TOKEN_WORD)
      map_add(words, tokens[i].text);
}

const Map *text_words(Text *text) {
  if (!text->words) {
    text->words = map_new();
    add_words(text->words, text_code(text), text->code_count);
    EACH (const Directive *, directive, text->directives)
      add_words(text->words, directive->tokens, directive->count);
  }
  return text->words;
}

bool text_mentions(Text *text, Str word) { return map_has(text_words(text), word); }

/* The size of the file for a line past its end. */
static guint line_start(Text *text, long line) {
  if (!text->line_starts) {
    text->line_starts =
        keep(g_array_new(FALSE, FALSE, sizeof(guint)), (GDestroyNotify)g_array_unref);
    for (guint at = 0; at < text->size;) {
      g_array_append_val(text->line_starts, at);
      at += strcspn(text->bytes + at, "\r\n");
      at += strncmp(text->bytes + at, "\r\n", 2) == 0 ? 2 : 1;
    }
  }
  if (line < 1 || line > text->line_starts->len)
    return text->size;
  return g_array_index(text->line_starts, guint, line - 1) +
         (line == 1 ? text_mark_length(text->bytes) : 0);
}

Str text_line(Text *text, long line) {
  const char *start = text->bytes + line_start(text, line);
  return str_n(start, strcspn(start, "\r\n"));
}

Str text_trimmed_line(Place at) {
  return str_take(g_strstrip(g_strdup(text_line(text_get(at.file), at.line))));
}

List *text_line_words(Text *text, long line) {
  List *words = list_new();
  Lexer lexer = lexer_new(text_line(text, line));
  for (Token token; (token = lexer_next(&lexer)).kind;)
    if (token.kind == TOKEN_WORD)
      list_add_once(words, spelled(&lexer, token).text);
  return words;
}

Place text_place(Text *text, const Token *token) {
  return (Place){text->path, token->line, (long)token->offset - line_start(text, token->line) + 1};
}

guint text_offset(Text *text, const Place *place) {
  return MIN(text->size, (size_t)(line_start(text, place->line) + place->column - 1));
}

bool text_has_between(Place from, Place to, const char *tokens) {
  Text *text = text_get(from.file);
  guint start = text_offset(text, &from), end = text_offset(text, &to);
  for (const Token *token = text_code(text); token->kind && token->offset < end; token++)
    if (token->offset >= start && token->kind == TOKEN_PUNCTUATION && str_in(token->text, tokens))
      return true;
  return false;
}

static const Directive *without_guard(const Text *text, const Directive *branch) {
  return text->guard && branch == text->wrapper ? NULL : branch;
}

const Directive *text_branch_at(const Text *text, long line) {
  const Directive *branch = NULL;
  EACH (const Directive *, directive, text->directives) {
    if (directive->line >= line)
      break;
    branch = directive->end_line ? directive : directive->branch;
  }
  return without_guard(text, branch);
}

const Directive *text_find_define(const Text *text, Str name) {
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_DEFINE && directive->name == name)
      return directive;
  return NULL;
}

const Directive *directive_condition(const Text *text, const Directive *directive) {
  return without_guard(text, directive->branch);
}

Place directive_place(Text *text, const Directive *directive) {
  Token hash = {.offset = directive->offset, .line = directive->line};
  return text_place(text, directive->count ? directive->tokens : &hash);
}

bool directive_is_test(const Directive *directive) {
  return (directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELSE) &&
         directive->count && strcmp(directive->keyword, "else") != 0;
}

bool directive_mentions(const Directive *directive, Str word) {
  for (guint i = 0; i < directive->count; i++)
    if (directive->tokens[i].text == word)
      return true;
  return false;
}

bool directive_has_parameter(const Directive *define, Str word) {
  for (guint i = 2; i < define->body; i++)
    if (define->tokens[i].text == word)
      return true;
  return false;
}

bool directives_equal(const Directive *a, const Directive *b) {
  bool equal = a->keyword == b->keyword && a->count == b->count && a->body == b->body;
  for (guint i = 0; equal && a != b && i < a->count; i++)
    equal = a->tokens[i].text == b->tokens[i].text;
  return equal;
}

const Directive *directive_next_condition(const Text *text, const Directive *branch) {
  return branch->earlier ? branch->earlier : directive_condition(text, branch);
}

Str directive_absent_macro(const Directive *directive) {
  const Token *tokens = directive->tokens;
  if (directive->kind != DIRECTIVE_IF || !directive->count)
    return NULL;
  if (strcmp(directive->keyword, "ifndef") == 0)
    return directive->name;
  if (directive->count < 3 || !token_is(&tokens[0], "!") || !token_is(&tokens[1], "defined"))
    return NULL;
  if (directive->count == 3)
    return tokens[2].text;
  return directive->count == 5 && token_is(&tokens[2], "(") ? tokens[3].text : NULL;
}

static guint skip_arguments(const Directive *directive, guint open) {
  guint i = open;
  for (int depth = 0; i < directive->count; i++)
    if (!(depth += token_is(&directive->tokens[i], "(") - token_is(&directive->tokens[i], ")")))
      break;
  return i;
}

List *directive_tested(const Directive *directive) {
  List *tested = directive_is_test(directive) ? list_new() : NULL;
  for (guint i = 0; tested && i < directive->count; i++) {
    const Token *token = &directive->tokens[i];
    if (token->kind != TOKEN_WORD || str_in(token->text, "defined true false and or not"))
      continue;
    if (i + 1 < directive->count && token_is(token + 1, "("))
      i = skip_arguments(directive, i + 1);
    else
      list_add(tested, token);
  }
  return tested;
}

const Token *text_token_at(Text *text, Place at) {
  const Token *code = text_code(text);
  guint offset = text_offset(text, &at), low = 0, high = text->code_count;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (code[middle].offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return code + low;
}
