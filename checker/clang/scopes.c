#include "checker/clang/scopes.h"

bool cursor_is_lambda(CXCursor cursor) {
  return cursor.kind == CXCursor_ClassDecl && clang_Cursor_isAnonymous(cursor) &&
         strstr(type_spelling(clang_getCursorType(cursor)), "(lambda");
}

bool cursor_is_within(CXCursor cursor, const char *name) {
  for (CXCursor scope = cursor_parent(cursor); clang_isDeclaration(scope.kind);
       scope = cursor_parent(scope))
    if (scope.kind == CXCursor_Namespace && strcmp(cursor_name(scope), name) == 0)
      return true;
  return false;
}

CXCursor cursor_outermost_function(CXCursor cursor) {
  CXCursor found = clang_getNullCursor();
  for (; clang_isDeclaration(cursor.kind); cursor = cursor_parent(cursor))
    if (cursor_is_function(cursor) || cursor.kind == CXCursor_FunctionTemplate)
      found = cursor;
  return found;
}

CXCursor cursor_nearest_namespace(CXCursor cursor) {
  do
    cursor = cursor_parent(cursor);
  while (clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_Namespace);
  return cursor;
}

typedef struct {
  enum CXCursorKind kind;
  List *found;
} Hunt;

static enum CXChildVisitResult hunt(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                    CXClientData data) {
  Hunt *state = data;
  if (cursor.kind == state->kind)
    list_add(state->found, COPY(cursor));
  return CXChildVisit_Recurse;
}

List *cursor_descendants(CXCursor cursor, enum CXCursorKind kind) {
  Hunt state = {.kind = kind, .found = list_new()};
  clang_visitChildren(cursor, hunt, &state);
  return state.found;
}

/* From the macro call that `start` comes from, to where `end` is written. */
static CXSourceRange written_range(const Parse *parse, CXSourceLocation start,
                                   CXSourceLocation end) {
  CXFile first = NULL, last = NULL;
  unsigned from = 0, to = 0;
  clang_getExpansionLocation(start, &first, NULL, NULL, &from);
  clang_getFileLocation(end, &last, NULL, NULL, &to);
  if (!first || first != last || to < from)
    return clang_getNullRange();
  return clang_getRange(clang_getLocationForOffset(parse->unit, first, from),
                        clang_getLocationForOffset(parse->unit, first, to));
}

/* With `macros`, each macro is followed by the tokens of its definition, once. */
static List *tokens_in(const Parse *parse, CXSourceRange range, List *macros) {
  CXToken *tokens = NULL;
  unsigned count = 0;
  clang_tokenize(parse->unit, range, &tokens, &count);
  List *words = list_new();
  for (unsigned i = 0; i < count; i++) {
    CXTokenKind kind = clang_getTokenKind(tokens[i]);
    if (kind != CXToken_Comment)
      list_add(words, clang_text(clang_getTokenSpelling(parse->unit, tokens[i])));
    if (!macros || kind != CXToken_Identifier || !list_add_once(macros, list_last(words)))
      continue;
    CXCursor use = clang_getCursor(parse->unit, clang_getTokenLocation(parse->unit, tokens[i]));
    if (use.kind == CXCursor_MacroExpansion)
      list_add_all(words,
                   tokens_in(parse, clang_getCursorExtent(clang_getCursorReferenced(use)), macros));
  }
  clang_disposeTokens(parse->unit, tokens, count);
  return words;
}

List *cursor_tokens(const Parse *parse, CXCursor cursor) {
  CXSourceRange extent = clang_getCursorExtent(cursor);
  return tokens_in(
      parse, written_range(parse, clang_getRangeStart(extent), clang_getRangeEnd(extent)), NULL);
}

List *cursor_head(const Parse *parse, CXCursor cursor) {
  CXSourceRange head = written_range(parse, clang_getRangeStart(clang_getCursorExtent(cursor)),
                                     clang_getCursorLocation(cursor));
  List *tokens = tokens_in(parse, head, NULL);
  return list_has(tokens, str("inline")) ? tokens : tokens_in(parse, head, list_new());
}

List *cursor_member_names(CXCursor record) {
  CXCursor pattern = clang_getSpecializedCursorTemplate(record);
  List *names = list_new();
  EACH (const CXCursor *, member, cursor_children(cursor_is_null(pattern) ? record : pattern))
    list_add(names, cursor_name(*member));
  return names;
}

/* The parent of a member is given as the template, not as the class inside it. */
CXCursor cursor_template_of(CXCursor record) {
  const CXCursor *member = NULL;
  EACH (const CXCursor *, child, cursor_children(record))
    if (clang_isDeclaration(child->kind))
      member = child;
  return member ? cursor_parent(*member) : record;
}

bool cursor_is_in_template(CXCursor cursor) {
  for (CXCursor scope = cursor_parent(cursor); clang_isDeclaration(scope.kind);
       scope = cursor_parent(scope))
    if (cursor_is_template(scope))
      return true;
  return false;
}

bool cursor_is_template_parameter(CXCursor cursor) {
  return cursor.kind >= CXCursor_TemplateTypeParameter &&
         cursor.kind <= CXCursor_TemplateTemplateParameter;
}

List *cursor_template_parameters(CXCursor template) {
  List *parameters = list_new();
  if (!cursor_is_template(template))
    return parameters;
  EACH (const CXCursor *, child, cursor_children(template))
    if (cursor_is_template_parameter(*child))
      list_add(parameters, child);
  return parameters;
}

CXCursor cursor_as_free_function(CXCursor function) {
  function.kind = CXCursor_FunctionDecl;
  return function;
}

/* The names of the namespaces from the global one down to the cursor, less the inline ones. */
static Str namespace_path(CXCursor cursor) {
  if (!clang_isDeclaration(cursor.kind))
    return "";
  Str outer = namespace_path(cursor_parent(cursor));
  return cursor.kind == CXCursor_Namespace && !clang_Cursor_isInlineNamespace(cursor)
             ? str_f("%s%s::", outer, cursor_name(cursor))
             : outer;
}

bool cursor_is_of_std(CXCursor cursor) { return g_str_has_prefix(namespace_path(cursor), "std::"); }

bool cursor_is_of_sycl(CXCursor cursor) {
  return str_starts_with_any(namespace_path(cursor),
                             "sycl:: cl::sycl:: hipsycl::sycl:: acpp::sycl:: simsycl::sycl::");
}

bool cursor_is_declared_at_call(CXCursor record) {
  CXCursor function = cursor_parent(record);
  if (!cursor_is_record(record) || !cursor_is_null(clang_getCursorDefinition(record)) ||
      !(cursor_is_function(function) || function.kind == CXCursor_FunctionTemplate))
    return false;
  CXSourceLocation at = clang_getCursorLocation(record);
  EACH (const CXCursor *, statement,
        cursor_descendants(cursor_outermost_function(record), CXCursor_DeclStmt)) {
    List *declared = cursor_children(*statement);
    const CXCursor *only = declared->len == 1 ? list_first(declared) : NULL;
    if (only && cursor_is_record(*only) && clang_equalLocations(clang_getCursorLocation(*only), at))
      return false;
  }
  return true;
}

bool cursor_is_local_class(CXCursor record) {
  return cursor_is_record(record) && !clang_Cursor_isAnonymous(record) &&
         cursor_is_function(cursor_parent(record));
}

bool is_launching_member(Str name) {
  return str_in(name, "single_task parallel_for parallel_for_work_group");
}

bool is_launching_function(Str name) {
  return str_in(name, "single_task parallel_for nd_launch launch launch_grouped launch_task "
                      "launch_reduce launch_grouped_reduce");
}

bool cursor_is_launcher(CXCursor callee) {
  Str name = cursor_name(callee);
  CXCursor owner = cursor_parent(callee);
  if (cursor_is_record(owner))
    return is_launching_member(name) && str_in(cursor_name(owner), "queue handler") &&
           cursor_is_of_sycl(owner);
  return is_launching_function(name) && cursor_is_of_sycl(callee) &&
         (cursor_is_within(callee, "ext") || cursor_is_within(callee, "khr"));
}
