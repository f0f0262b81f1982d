#include "checker/source/outline.h"

/* Deeper braces share a scope, which keeps scope names short on hostile input. */
enum { DEPTH_LIMIT = 64, HEAD_LIMIT = 4096 };

typedef struct Frame {
  Str scope;
  const List *marks;
  bool is_enum;
  guint depth;
  const struct Frame *outer;
} Frame;

typedef struct {
  Text *text;
  Outline *outline;
  const Frame *frame;
  const Token *brace; /* the brace that opens `named` */
  Frame named;
} Reader;

Str scope_join(Str scope, Str name) {
  /* The names that DPC++ has had for namespace sycl. */
  if (str_in(name, "sycl") && str_in(scope, "cl"))
    return name;
  if (str_in(name, "_V1"))
    return scope;
  return *scope ? str_take(g_strconcat(scope, "::", name, NULL)) : name;
}

Str scope_parent(Str scope) {
  if (!*scope)
    return NULL;
  const char *last = g_strrstr(scope, "::");
  return str_n(scope, last ? last - scope : 0);
}

bool scope_encloses(Str outer, Str inner) {
  return outer != inner &&
         (!*outer || (g_str_has_prefix(inner, outer) && inner[strlen(outer)] == ':'));
}

Str scope_leaf(Str scope) {
  const char *last = g_strrstr(scope, "::");
  return last ? str(last + 2) : scope;
}

/* The words of a declaration's head, after those of the declarations around it. */
static const List *marks_in(const Reader *reader, const Token *from, const Token *to) {
  List *marks = list_copy(reader->frame->marks);
  for (; from < to; from++)
    if (from->kind == TOKEN_WORD)
      list_add_once(marks, from->text);
  return marks;
}

static void declare(Reader *reader, OutlineKind kind, Str scope, const Token *name,
                    const Token *target, const List *marks) {
  Declaration declaration = {.kind = kind,
                             .text = reader->text,
                             .scope = scope,
                             .name = name,
                             .qualified = name ? scope_join(scope, name->text) : NULL,
                             .target = target,
                             .marks = marks};
  list_add(reader->outline->declarations, COPY(declaration));
}

/* The first of `stops` outside brackets, or the end of what may be looked at. */
static const Token *find_stop(Reader *reader, const Token *token, const char *stops) {
  for (int depth = 0, seen = 0; token->kind; token++, seen++) {
    reader->outline->is_cut |= seen == HEAD_LIMIT;
    if (seen == HEAD_LIMIT)
      break;
    if (token->kind != TOKEN_PUNCTUATION)
      continue;
    if (!depth && str_in(token->text, stops))
      break;
    depth += str_in(token->text, "( [") - (depth && str_in(token->text, ") ]"));
  }
  return token;
}

/* The last word outside brackets that is not called like a macro. */
static const Token *last_name(const Token *from, const Token *to) {
  const Token *name = NULL;
  for (int depth = 0; from < to; from++) {
    depth += str_in(from->text, "( [") - str_in(from->text, ") ]");
    if (!depth && from->kind == TOKEN_WORD && !token_is(from + 1, "(") &&
        !str_in(from->text, "final class struct"))
      name = from;
  }
  return name;
}

static void open_at(Reader *reader, const Token *brace, Str scope, const List *marks,
                    bool is_enum) {
  reader->brace = brace;
  reader->named = (Frame){.scope = scope, .marks = marks, .is_enum = is_enum};
}

static void read_namespace(Reader *reader, const Token *keyword, bool is_inline) {
  const Token *stop = find_stop(reader, keyword, "{ = ;"), *name = last_name(keyword + 1, stop);
  Str scope = reader->frame->scope;
  const List *marks = marks_in(reader, keyword, stop);
  if (token_is(stop, "=") && name)
    declare(reader, OUTLINE_ALIAS, scope, name, stop + 1, marks);
  if (!token_is(stop, "{"))
    return;
  for (const Token *part = keyword + 1; name && !is_inline && part <= name; part++)
    if ((part == name || token_is(part + 1, "::")) && !token_is(part - 1, "inline")) {
      declare(reader, OUTLINE_NAMESPACE, scope, part, NULL, marks);
      scope = scope_join(scope, part->text);
    }
  open_at(reader, stop, scope, marks, false);
}

static void read_type(Reader *reader, const Token *keyword) {
  const Token *stop = find_stop(reader, keyword, "{ : ; < > , = ) * &"),
              *name = last_name(keyword + 1, stop);
  if (!name || !str_in(stop->text, "{ : ; <") || token_is(name - 1, "::"))
    return;
  /* `struct tm now;` declares no type. In `class API widget;`, the middle word is a macro. */
  if (token_is(stop, ";") && !token_is(keyword, "class") && name > keyword + 1 &&
      name[-1].kind == TOKEN_WORD && !str_in(name[-1].text, "class struct"))
    return;
  const List *marks = marks_in(reader, keyword, stop);
  declare(reader, OUTLINE_TYPE, reader->frame->scope, name, NULL, marks);
  const Token *body = find_stop(reader, stop, "{ ;");
  if (token_is(body, "{"))
    open_at(reader, body, scope_join(reader->frame->scope, name->text), marks,
            token_is(keyword, "enum"));
}

static void read_using(Reader *reader, const Token *keyword) {
  Str scope = reader->frame->scope;
  if (str_in(keyword[1].text, "namespace enum")) {
    declare(reader, OUTLINE_USING_DIRECTIVE, scope, NULL, keyword + 2, reader->frame->marks);
    return;
  }
  const Token *stop = find_stop(reader, keyword, "= ;");
  bool assigns = token_is(stop, "=");
  if (stop > keyword + 1)
    declare(reader, OUTLINE_ALIAS, scope, assigns ? keyword + 1 : stop - 1,
            assigns ? stop + 1 : keyword + 1, marks_in(reader, keyword, stop));
}

static void read_typedef(Reader *reader, const Token *keyword) {
  const Token *stop = find_stop(reader, keyword, "{ ;"), *name = last_name(keyword + 1, stop);
  if (name && token_is(stop, ";"))
    declare(reader, OUTLINE_ALIAS, reader->frame->scope, name, keyword + 1,
            marks_in(reader, keyword, stop));
}

static void open_brace(Reader *reader, const Token *brace) {
  Frame frame = *reader->frame;
  frame.is_enum = false;
  if (brace == reader->brace && frame.depth < DEPTH_LIMIT)
    frame = reader->named;
  else if (frame.depth < DEPTH_LIMIT &&
           !(brace > text_code(reader->text) && brace[-1].kind == TOKEN_LITERAL))
    frame.scope = scope_join(frame.scope, str_f("{%p}", (const void *)brace));
  reader->outline->is_cut |= frame.depth >= DEPTH_LIMIT;
  frame.depth = reader->frame->depth + 1;
  frame.outer = reader->frame;
  reader->frame = COPY(frame);
}

static void read_token(Reader *reader, const Token *token, const char *before) {
  if (token_is(token, "{"))
    open_brace(reader, token);
  else if (token_is(token, "}") && reader->frame->outer)
    reader->frame = reader->frame->outer;
  else if (token->kind != TOKEN_WORD)
    return;
  else if (reader->frame->is_enum && str_in(before, "{ ,"))
    declare(reader, OUTLINE_ENUMERATOR, reader->frame->scope, token, NULL,
            marks_in(reader, token, find_stop(reader, token, ", }")));
  else if (token_is(token, "namespace") && !str_in(before, "using"))
    read_namespace(reader, token, str_in(before, "inline"));
  else if (str_in(token->text, "class struct union enum") &&
           !str_in(before, "enum using friend < ,"))
    read_type(reader, token);
  else if (token_is(token, "using") && token[1].kind)
    read_using(reader, token);
  else if (token_is(token, "typedef"))
    read_typedef(reader, token);
}

/* Each branch of a conditional starts in the scope that its #if was in. */
static void read_directive(Reader *reader, const Directive *directive, Map *frame_at) {
  if (directive->kind == DIRECTIVE_ELSE && directive->earlier)
    reader->frame = map_get(frame_at, directive->earlier);
  map_set(reader->outline->directive_scopes, directive, reader->frame->scope);
  if (directive->end_line)
    map_set(frame_at, directive, reader->frame);
}

static Outline *outline_read(Text *text) {
  Outline outline = {
      .declarations = list_new(), .scopes = list_new(), .directive_scopes = map_new()};
  Frame global = {.scope = str("")};
  Reader reader = {.text = text, .outline = &outline, .frame = &global};
  g_autoptr(GHashTable) frame_at = g_hash_table_new(NULL, NULL);
  const Token *code = text_code(text);
  for (guint i = 0, next = 0; i <= text->code_count; i++) {
    while (next < text->directives->len &&
           ((Directive *)text->directives->pdata[next])->code_before <= i)
      read_directive(&reader, text->directives->pdata[next++], frame_at);
    list_add(outline.scopes, reader.frame->scope);
    read_token(&reader, code + i, i ? code[i - 1].text : ";");
  }
  return COPY(outline);
}

const Outline *outline_get(Text *text) {
  if (!text->outline)
    text->outline = outline_read(text);
  return text->outline;
}

Str outline_scope_at(Place at) {
  Text *text = text_get(at.file);
  return outline_get(text)->scopes->pdata[text_token_at(text, at) - text_code(text)];
}
