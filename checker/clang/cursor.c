#include "checker/clang/cursor.h"

#include "checker/base/path.h"

Str clang_text(CXString string) {
  const char *text = clang_getCString(string);
  Str interned = str(text ? text : "");
  clang_disposeString(string);
  return interned;
}

/* Each part of a path costs a system call, and every parse opens the same files. */
static Str real_path_of(Map *known, Str name) {
  if (!map_get(known, name))
    map_set(known, name, path_real(name));
  return map_get(known, name);
}

Str parse_path(Parse *parse, CXFile file) {
  if (file && !map_has(parse->paths, file))
    map_set(parse->paths, file,
            real_path_of(parse->known->real_paths, clang_text(clang_getFileName(file))));
  return map_get(parse->paths, file);
}

Place parse_place(Parse *parse, CXSourceLocation location) {
  CXFile file = NULL;
  unsigned line = 0, column = 0;
  clang_getFileLocation(location, &file, &line, &column, NULL);
  Str path = parse_path(parse, file);
  if (!path)
    return (Place){0};
  /* Editors do not count a byte-order mark, and clang does. */
  const char *bytes = line == 1 ? clang_getFileContents(parse->unit, file, NULL) : NULL;
  if (bytes && column > text_mark_length(bytes))
    column -= text_mark_length(bytes);
  return (Place){path, line, column};
}

Place cursor_place(Parse *parse, CXCursor cursor) {
  return parse_place(parse, clang_getCursorLocation(cursor));
}

Str cursor_file(Parse *parse, CXCursor cursor) {
  CXFile file = NULL;
  clang_getFileLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
  return parse_path(parse, file);
}

Str parse_token(const Parse *parse, CXSourceLocation location) {
  CXToken *tokens = NULL;
  unsigned count = 0;
  clang_tokenize(parse->unit, clang_getRange(location, location), &tokens, &count);
  Str text = count ? clang_text(clang_getTokenSpelling(parse->unit, *tokens)) : str("");
  clang_disposeTokens(parse->unit, tokens, count);
  return text;
}

Str cursor_name(CXCursor cursor) { return clang_text(clang_getCursorSpelling(cursor)); }

bool cursor_is_null(CXCursor cursor) { return clang_isInvalid(cursor.kind); }

bool cursor_is_record(CXCursor cursor) {
  return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
         cursor.kind == CXCursor_UnionDecl;
}

bool cursor_is_function(CXCursor cursor) {
  return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
         cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
         cursor.kind == CXCursor_ConversionFunction;
}

bool cursor_is_template(CXCursor cursor) {
  return cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
         cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool cursor_is_scope(CXCursor cursor) {
  return cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec;
}

CXCursor cursor_parent(CXCursor cursor) {
  do
    cursor = clang_getCursorSemanticParent(cursor);
  while (cursor.kind == CXCursor_LinkageSpec);
  return cursor;
}

Str cursor_qualified_name(CXCursor cursor) {
  Str name = cursor_is_record(cursor) ? clang_text(clang_getCursorDisplayName(cursor))
                                      : cursor_name(cursor);
  for (CXCursor scope = cursor_parent(cursor); clang_isDeclaration(scope.kind);
       scope = cursor_parent(scope))
    if (!clang_Cursor_isInlineNamespace(scope) && !clang_Cursor_isAnonymous(scope))
      name = str_f("%s::%s",
                   cursor_is_record(scope) ? clang_text(clang_getCursorDisplayName(scope))
                                           : cursor_name(scope),
                   name);
  return name;
}

Str cursor_declaration(CXCursor cursor) {
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
  Str text = clang_text(clang_getCursorPrettyPrinted(cursor, policy));
  clang_PrintingPolicy_dispose(policy);
  return text;
}

static enum CXChildVisitResult find_kind(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData kind) {
  return cursor.kind == *(enum CXCursorKind *)kind ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind) {
  return clang_visitChildren(cursor, find_kind, &kind) != 0;
}

/* An instantiation stands where its pattern does; a specialization has a place of its own. */
bool cursor_is_instantiated(CXCursor cursor) {
  CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
  if (cursor_is_null(pattern))
    return false;
  CXSourceLocation at = clang_getCursorLocation(cursor);
  return clang_equalLocations(at, clang_getCursorLocation(pattern)) ||
         clang_equalLocations(at, clang_getCursorLocation(clang_getCursorDefinition(pattern))) ||
         cursor_is_instantiated(pattern);
}

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData children) {
  list_add(children, COPY(cursor));
  return CXChildVisit_Continue;
}

List *cursor_children(CXCursor cursor) {
  List *children = list_new();
  clang_visitChildren(cursor, add_child, children);
  return children;
}

List *cursor_members(CXCursor record) { return cursor_children(clang_getCursorDefinition(record)); }

Str type_spelling(CXType type) { return clang_text(clang_getTypeSpelling(type)); }

static Str parse_token_after(const Parse *parse, CXSourceLocation location, guint bytes) {
  /* A location is an offset into all the text, that of macro expansions included. */
  location.int_data += bytes;
  return parse_token(parse, location);
}

/* libclang has no cursor kind for most attributes, but says where each is written. One that
   #pragma weak adds stands at the symbol's name in the pragma. */
bool cursor_has_attribute(const Parse *parse, CXCursor cursor, const char *names) {
  if (!clang_Cursor_hasAttrs(cursor))
    return false;
  EACH (const CXCursor *, child, cursor_children(cursor)) {
    if (child->kind != CXCursor_UnexposedAttr)
      continue;
    CXSourceLocation at = clang_getCursorLocation(*child);
    Str name = parse_token(parse, at);
    /* In `gnu::weak`, the name follows the scope and its two colons. */
    if (str_in(name, "gnu __gnu__"))
      name = parse_token_after(parse, at, strlen(name) + 2);
    if (name == cursor_name(cursor) && !clang_equalLocations(at, clang_getCursorLocation(cursor)))
      name = str("weak");
    if (g_str_has_prefix(name, "__") && g_str_has_suffix(name + 2, "__"))
      name = str_n(name + 2, strlen(name) - 4);
    if (str_in(name, names))
      return true;
  }
  return false;
}
