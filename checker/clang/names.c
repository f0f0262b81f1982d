#include "checker/clang/names.h"

#include "checker/source/lexer.h"

#include "checker/clang/scopes.h"

static long hash_type(CXType type) {
  return g_str_hash(type_spelling(clang_getCanonicalType(type)));
}

/* In C, a tag that is first named there is a type of its own, which no other declaration repeats.
 */
static bool is_declared_in_prototype(CXType type) {
  while (clang_getPointeeType(type).kind != CXType_Invalid)
    type = clang_getPointeeType(type);
  return cursor_is_function(clang_getCursorSemanticParent(clang_getTypeDeclaration(type)));
}

static void describe_function(const Parse *parse, CXCursor cursor, Name *name) {
  CXType type = clang_getCursorType(cursor);
  bool is_c = parse->job->language == LANGUAGE_C ||
              clang_getCursorSemanticParent(cursor).kind == CXCursor_LinkageSpec;
  if (cursor.kind == CXCursor_FunctionTemplate)
    name->kind = NAME_FUNCTION_TEMPLATE;
  else if (!cursor_is_null(clang_getSpecializedCursorTemplate(cursor)))
    name->kind = NAME_SPECIALIZATION;
  else
    name->kind = is_c ? NAME_C_FUNCTION : NAME_FUNCTION;
  name->arity = clang_getNumArgTypes(type);
  for (int i = 0; i < name->arity; i++) {
    name->arguments = (name->arguments * 31 + hash_type(clang_getArgType(type, i))) % G_MAXINT32;
    name->form +=
        is_declared_in_prototype(clang_getArgType(type, i)) ? g_str_hash(name->at.file) : 0;
  }
  /* These also differ in their template parameters or arguments. */
  if (name->kind == NAME_FUNCTION_TEMPLATE || name->kind == NAME_SPECIALIZATION)
    name->arguments ^= g_str_hash(cursor_declaration(cursor));
  /* In C, a declaration without inline changes what an inline definition emits. */
  name->form ^= clang_getCursorLinkage(cursor) +
                (parse->job->language == LANGUAGE_C && clang_Cursor_isFunctionInlined(cursor)
                     ? CXLinkage_External + 1
                     : 0);
}

/* Returns whether the declaration has a name that another can meet. */
static bool describe(const Parse *parse, CXCursor cursor, Name *name) {
  const CXCursor *last = NULL;
  switch (cursor.kind) {
  case CXCursor_Namespace:
    name->kind = NAME_NAMESPACE;
    return true;
  case CXCursor_UsingDirective:
    name->kind = NAME_USING_DIRECTIVE;
    last = list_last(cursor_children(cursor));
    name->name = last ? cursor_qualified_name(clang_getCursorReferenced(*last)) : str("");
    return true;
  case CXCursor_UsingDeclaration:
  case CXCursor_NamespaceAlias:
    name->kind = NAME_USING_DECLARATION;
    name->form = g_str_hash(cursor_declaration(cursor));
    name->is_definition = false;
    return true;
  case CXCursor_TypedefDecl:
  case CXCursor_TypeAliasDecl:
    name->kind = NAME_ALIAS;
    /* It may be repeated, unless it brings a type of its own. */
    name->is_definition = cursor_has_child(cursor, CXCursor_StructDecl) ||
                          cursor_has_child(cursor, CXCursor_UnionDecl) ||
                          cursor_has_child(cursor, CXCursor_EnumDecl);
    return true;
  case CXCursor_FunctionDecl:
  case CXCursor_FunctionTemplate:
    describe_function(parse, cursor, name);
    return true;
  case CXCursor_TypeAliasTemplateDecl:
    name->kind = NAME_TEMPLATE;
    name->form = g_str_hash(cursor_declaration(cursor));
    /* It may be repeated, unless a parameter has a default. */
    name->is_definition = list_split(cursor_declaration(cursor), "=")->len > 2;
    return true;
  case CXCursor_ClassTemplate:
    name->kind = NAME_TEMPLATE;
    name->form = cursor_template_parameters(cursor)->len;
    return true;
  default:
    break;
  }
  bool is_type =
      cursor_is_record(cursor) || cursor_is_template(cursor) || cursor.kind == CXCursor_EnumDecl;
  bool is_variable_template =
      cursor.kind == CXCursor_UnexposedDecl && clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1;
  name->kind = is_type ? NAME_TYPE : NAME_VALUE;
  if (is_variable_template || !cursor_is_null(clang_getSpecializedCursorTemplate(cursor))) {
    name->kind = NAME_SPECIALIZATION;
    name->arguments = is_type ? name->form : g_str_hash(clang_text(clang_getCursorUSR(cursor)));
  }
  return !cursor_is_function(cursor);
}

/* The namespace in which a search by name finds the declaration; NULL if it is in none. */
static Str namespace_of(Parse *parse, CXCursor cursor) {
  CXCursor scope = cursor_parent(cursor);
  if (scope.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(scope))
    scope = cursor_parent(scope);
  while (scope.kind == CXCursor_Namespace &&
         (clang_Cursor_isInlineNamespace(scope) || clang_Cursor_isAnonymous(scope)))
    scope = cursor_parent(scope);
  if (scope.kind != CXCursor_Namespace)
    return scope.kind == CXCursor_TranslationUnit ? str("") : NULL;
  if (!map_has(parse->scopes, scope.data[0]))
    map_set(parse->scopes, scope.data[0], cursor_qualified_name(scope));
  return map_get(parse->scopes, scope.data[0]);
}

void collect_name(Parse *parse, CXCursor cursor) {
  Str scope = namespace_of(parse, cursor);
  if (!scope)
    return;
  Name name = {.name = cursor_name(cursor),
               .scope = scope,
               .at = cursor_place(parse, cursor),
               .form = hash_type(clang_getCursorType(cursor)),
               .is_definition = clang_isCursorDefinition(cursor)};
  if (describe(parse, cursor, &name) && *name.name && !strchr(name.name, ' '))
    FACTS_ADD(parse->facts->names, name);
}

static bool takes_a_neighbour(Parse *parse, CXCursor function, Str scope) {
  CXType type = clang_getCursorType(function);
  for (int i = 0; i < clang_getNumArgTypes(type); i++) {
    CXCursor declaration = clang_getTypeDeclaration(
        clang_getCanonicalType(clang_getNonReferenceType(clang_getArgType(type, i))));
    if (clang_isDeclaration(declaration.kind) && namespace_of(parse, declaration) == scope)
      return true;
  }
  return false;
}

typedef struct {
  Parse *parse;
  Str from;
  bool is_qualified; /* the last cursor named a namespace, so the next is looked up in that */
} UseWalk;

static enum CXChildVisitResult visit_use(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData data) {
  UseWalk *walk = data;
  bool is_qualified = walk->is_qualified, is_value = cursor.kind == CXCursor_DeclRefExpr;
  walk->is_qualified = cursor.kind == CXCursor_NamespaceRef;
  if (!is_value && cursor.kind != CXCursor_TypeRef && cursor.kind != CXCursor_TemplateRef &&
      cursor.kind != CXCursor_NamespaceRef && cursor.kind != CXCursor_OverloadedDeclRef)
    return CXChildVisit_Recurse;
  CXCursor entity = cursor.kind == CXCursor_OverloadedDeclRef ? clang_getOverloadedDecl(cursor, 0)
                                                              : clang_getCursorReferenced(cursor);
  NameUse use = {.found =
                     clang_isDeclaration(entity.kind) ? namespace_of(walk->parse, entity) : NULL};
  if (!use.found)
    return CXChildVisit_Recurse;
  is_qualified = is_value ? cursor_has_child(cursor, CXCursor_NamespaceRef) : is_qualified;
  use.arity = is_value && entity.kind == CXCursor_FunctionDecl
                  ? clang_getNumArgTypes(clang_getCursorType(entity))
                  : -1;
  use.from = is_qualified ? use.found : walk->from;
  Map *seen = map_map(map_map(walk->parse->uses, cursor_file(walk->parse, cursor)), use.from);
  if ((!is_qualified || use.arity >= 0) &&
      map_add(seen, clang_getCanonicalCursor(entity).data[0])) {
    use.name = cursor_name(entity);
    use.follows_arguments =
        use.arity >= 0 ? takes_a_neighbour(walk->parse, entity, use.found)
                       : g_str_has_prefix(use.name, "operator") && !lexer_is_identifier(use.name);
    use.at = cursor_place(walk->parse, cursor);
    FACTS_ADD(walk->parse->facts->uses, use);
  }
  return CXChildVisit_Recurse;
}

void collect_uses(Parse *parse, CXCursor cursor) {
  /* A member that is defined outside its class starts its search in the class's namespace. */
  CXCursor outer = cursor;
  while (clang_isDeclaration(outer.kind) && !namespace_of(parse, outer))
    outer = cursor_parent(outer);
  UseWalk walk = {.parse = parse,
                  .from = clang_isDeclaration(outer.kind) ? namespace_of(parse, outer) : str("")};
  clang_visitChildren(cursor, visit_use, &walk);
}

static void add_reference(Parse *parse, CXSourceLocation at, Str word) {
  CXCursor cursor = clang_getCursor(parse->unit, at), entity = clang_getCursorReferenced(cursor);
  if (entity.kind == CXCursor_OverloadedDeclRef && clang_getNumOverloadedDecls(entity))
    entity = clang_getOverloadedDecl(entity, 0);
  if (entity.kind == CXCursor_Constructor || entity.kind == CXCursor_Destructor)
    entity = cursor_parent(entity);
  if (!cursor_is_null(clang_getSpecializedCursorTemplate(entity)))
    entity = clang_getSpecializedCursorTemplate(entity);
  if (!clang_isDeclaration(entity.kind) || clang_isInvalidDeclaration(entity) ||
      cursor_name(entity) != word)
    return;
  Reference reference = {.at = parse_place(parse, at),
                         .entity = cursor_qualified_name(entity),
                         .declares = clang_isDeclaration(cursor.kind) &&
                                     cursor.kind != CXCursor_UsingDeclaration,
                         .is_enumerator = entity.kind == CXCursor_EnumConstantDecl};
  FACTS_ADD(parse->facts->references, reference);
}

void collect_references(Parse *parse) {
  EACH (const Entry *, entry, parse->facts->entries) {
    if (!list_has(parse->job->queried, entry->path))
      continue;
    CXFile file = clang_getFile(parse->unit, entry->name ? entry->name : entry->path);
    size_t size = 0;
    if (!file || !clang_getFileContents(parse->unit, file, &size))
      continue;
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(parse->unit,
                   clang_getRange(clang_getLocationForOffset(parse->unit, file, 0),
                                  clang_getLocationForOffset(parse->unit, file, size)),
                   &tokens, &count);
    for (unsigned i = 0; i < count; i++) {
      Str word = clang_text(clang_getTokenSpelling(parse->unit, tokens[i]));
      if (list_has(parse->job->words, word))
        add_reference(parse, clang_getTokenLocation(parse->unit, tokens[i]), word);
    }
    clang_disposeTokens(parse->unit, tokens, count);
  }
}
