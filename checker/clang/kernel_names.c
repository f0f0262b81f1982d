#include "checker/clang/kernel_names.h"

#include "checker/clang/translate.h"

static void reject(Parse *parse, Launch *launch, CXCursor culprit, NameFlaw flaw, const char *why) {
  if (launch->invalid)
    return;
  launch->flaw = flaw;
  launch->invalid = str_f("'%s' %s", key_of_declaration(parse, culprit, KEY_SHOWN), why);
  launch->other_at = cursor_place(parse, culprit);
}

static void warn(Parse *parse, Launch *launch, CXCursor culprit, Str why) {
  if (launch->invalid || launch->unportable)
    return;
  launch->unportable = why;
  launch->other_at = cursor_place(parse, culprit);
}

static void judge_scope(Parse *parse, CXCursor cursor, Launch *launch) {
  CXCursor scope = cursor_parent(cursor);
  if (cursor_is_lambda(cursor))
    reject(parse, launch, cursor, FLAW_OTHER, "is the type of a lambda");
  else if (clang_Cursor_isAnonymous(cursor))
    reject(parse, launch, cursor, FLAW_OTHER, "has no name");
  else if (cursor_is_function(scope) || scope.kind == CXCursor_FunctionTemplate)
    reject(parse, launch, cursor, FLAW_LOCAL, "is declared inside a function");
  else if (clang_isDeclaration(scope.kind) && scope.kind != CXCursor_Namespace)
    reject(parse, launch, cursor, FLAW_OTHER, "is nested in a class");
}

static void judge_fixed(Parse *parse, CXCursor enumeration, Launch *launch) {
  if (!clang_EnumDecl_isScoped(enumeration) && !strstr(cursor_declaration(enumeration), " : "))
    reject(parse, launch, enumeration, FLAW_UNFIXED_ENUM,
           "is an unscoped enum without a fixed underlying type");
}

/* The search for what clang has printed. */
typedef struct {
  Str name, enumeration;
  CXCursor found;
} Wanted;

static enum CXChildVisitResult find_wanted(CXCursor cursor, CXCursor parent, CXClientData data) {
  Wanted *wanted = data;
  if (cursor.kind == CXCursor_ClassTemplate && wanted->name == cursor_qualified_name(cursor)) {
    wanted->found = cursor;
    return CXChildVisit_Break;
  }
  if (cursor.kind == CXCursor_EnumConstantDecl) {
    Str owner =
        cursor_qualified_name(clang_EnumDecl_isScoped(parent) ? parent : cursor_parent(parent));
    bool global =
        !clang_EnumDecl_isScoped(parent) && !clang_isDeclaration(cursor_parent(parent).kind);
    if (wanted->name == cursor_qualified_name(cursor) ||
        wanted->enumeration == cursor_qualified_name(parent) ||
        wanted->name ==
            (global ? cursor_name(cursor) : str_f("%s::%s", owner, cursor_name(cursor)))) {
      wanted->found = parent;
      return CXChildVisit_Break;
    }
  }
  bool holds =
      cursor_is_scope(cursor) || cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
  return holds && !clang_Location_isInSystemHeader(clang_getCursorLocation(cursor))
             ? CXChildVisit_Recurse
             : CXChildVisit_Continue;
}

/* `parse` becomes the parse that the cursor belongs to. */
static CXCursor find_printed(Parse **parse, Wanted *wanted) {
  if (!clang_visitChildren(clang_getTranslationUnitCursor((*parse)->unit), find_wanted, wanted) &&
      parse_base(*parse)) {
    *parse = parse_base(*parse);
    clang_visitChildren(clang_getTranslationUnitCursor((*parse)->unit), find_wanted, wanted);
  }
  return wanted->found;
}

/* A value argument has no CXType. Its parameter has one, unless that is `auto`. */
static CXCursor enum_of_value(Parse **parse, const CXCursor *parameter, Str printed) {
  CXType type = clang_getCanonicalType(clang_getCursorType(*parameter));
  if (type.kind == CXType_Enum)
    return clang_getTypeDeclaration(type);
  Wanted wanted = {.name = printed,
                   .enumeration =
                       *printed == '(' ? str_n(printed + 1, strcspn(printed + 1, ")")) : NULL,
                   .found = clang_getNullCursor()};
  if (!g_regex_match_simple("\\bauto\\b", type_spelling(clang_getCursorType(*parameter)),
                            G_REGEX_RAW, 0) ||
      !(g_ascii_isalpha(*printed) || *printed == '_' || *printed == '('))
    return wanted.found;
  return find_printed(parse, &wanted);
}

/* libclang gives such an argument only as text. */
static void judge_template_argument(Parse *parse, Str printed, Launch *launch) {
  CXCursor template =
      find_printed(&parse, &(Wanted){.name = printed, .found = clang_getNullCursor()});
  if (!cursor_is_null(template))
    name_judge_template(parse, template, launch);
  else if (strstr(printed, ">::") && !launch->invalid)
    launch->invalid = str_f("'%s' is nested in a class", printed);
}

static List *primary_parameters(CXCursor template) {
  while (template.kind == CXCursor_ClassTemplatePartialSpecialization)
    template = clang_getSpecializedCursorTemplate(template);
  return cursor_template_parameters(template);
}

static void judge_arguments(Parse *parse, CXType type, Launch *launch, bool named) {
  int count = clang_Type_getNumTemplateArguments(type);
  List *printed = count > 0 ? key_arguments(type) : NULL, *parameters = NULL;
  for (int i = 0; i < count; i++) {
    CXType argument = clang_Type_getTemplateArgumentAsType(type, i);
    if (argument.kind != CXType_Invalid) {
      (named ? name_judge : name_judge_unnamed)(parse, argument, launch);
      continue;
    }
    parameters = parameters ? parameters
                            : primary_parameters(clang_getSpecializedCursorTemplate(
                                  clang_getTypeDeclaration(type)));
    if (!parameters->len)
      continue;
    Str value = (guint)i < printed->len ? printed->pdata[i] : "";
    const CXCursor *parameter = parameters->pdata[MIN((guint)i, parameters->len - 1)];
    if (parameter->kind == CXCursor_TemplateTemplateParameter) {
      if (named)
        judge_template_argument(parse, value, launch);
      continue;
    }
    Parse *owner = parse;
    CXCursor enumeration = enum_of_value(&owner, parameter, value);
    if (!cursor_is_null(enumeration) && named)
      name_judge(owner, clang_getCursorType(enumeration), launch);
    else if (!cursor_is_null(enumeration))
      judge_fixed(owner, enumeration, launch);
    else if (*value == '&' && !launch->invalid)
      launch->invalid = str_f("its argument '%s' is an address", value);
  }
}

static void judge_null_pointer(CXType type, Launch *launch) {
  if (type.kind == CXType_NullPtr && !launch->invalid)
    launch->invalid = str("'std::nullptr_t' belongs to namespace std");
}

static Str std_template_reason(CXCursor template) {
  return str_f("it uses the template 'std::%s', and only the standard library may declare that",
               cursor_name(template));
}

/* Behind a pointer, DPC++ takes a local class for one of that name in the namespace. */
static void judge_pointee(Parse *parse, CXType pointee, Launch *launch) {
  CXCursor record = clang_getTypeDeclaration(clang_getCanonicalType(pointee));
  if (!cursor_is_local_class(record) || cursor_is_declared_at_call(record))
    name_judge(parse, pointee, launch);
  else
    warn(parse, launch, record, str_f("'%s' is declared inside a function", cursor_name(record)));
}

void name_judge(Parse *parse, CXType type, Launch *launch) {
  type = clang_getCanonicalType(type);
  judge_null_pointer(type, launch);
  if (clang_getPointeeType(type).kind != CXType_Invalid)
    judge_pointee(parse, clang_getPointeeType(type), launch);
  if (clang_getArrayElementType(type).kind != CXType_Invalid)
    name_judge(parse, clang_getArrayElementType(type), launch);
  if (type.kind == CXType_MemberPointer)
    name_judge(parse, clang_Type_getClassType(type), launch);
  for (int i = -1; type.kind == CXType_FunctionProto && i < clang_getNumArgTypes(type); i++)
    name_judge(parse, i < 0 ? clang_getResultType(type) : clang_getArgType(type, i), launch);
  if (type.kind != CXType_Record && type.kind != CXType_Enum)
    return;
  CXCursor cursor = clang_getTypeDeclaration(type);
  if (cursor_is_declared_at_call(cursor))
    return;
  bool is_specialization = clang_Type_getNumTemplateArguments(type) >= 0;
  if (cursor_is_of_std(cursor) && !is_specialization)
    reject(parse, launch, cursor, FLAW_OTHER, "belongs to namespace std");
  judge_scope(parse, cursor, launch);
  if (type.kind == CXType_Enum)
    judge_fixed(parse, cursor, launch);
  judge_arguments(parse, type, launch, true);
  if (cursor_is_of_std(cursor))
    warn(parse, launch, clang_getNullCursor(), std_template_reason(cursor));
}

void name_judge_unnamed(Parse *parse, CXType type, Launch *launch) {
  type = clang_getCanonicalType(type);
  judge_null_pointer(type, launch);
  if (type.kind == CXType_Record)
    judge_arguments(parse, type, launch, false);
}

void name_judge_template(Parse *parse, CXCursor template, Launch *launch) {
  judge_scope(parse, template, launch);
  EACH (const CXCursor *, parameter, primary_parameters(template))
    if (clang_getCanonicalType(clang_getCursorType(*parameter)).kind == CXType_Enum)
      name_judge(parse, clang_getCursorType(*parameter), launch);
  if (cursor_is_of_std(template))
    warn(parse, launch, clang_getNullCursor(), std_template_reason(template));
}

/* The search for other entities with the name of a class that is declared at a call. */
typedef struct {
  Parse *parse;
  Launch *launch;
  CXCursor record;
  Str name;
  List *scopes; /* keys of the namespaces around it, from the inside out */
} Neighbours;

static const char *kind_in_words(CXCursor cursor) {
  switch (cursor.kind) {
  case CXCursor_Namespace:
  case CXCursor_NamespaceAlias:
    return "namespace";
  case CXCursor_TypedefDecl:
  case CXCursor_TypeAliasDecl:
    return "type alias";
  case CXCursor_ClassTemplate:
  case CXCursor_TypeAliasTemplateDecl:
    return "template";
  case CXCursor_UnionDecl:
    return "union";
  case CXCursor_EnumDecl:
    return "enum";
  case CXCursor_ClassDecl:
  case CXCursor_StructDecl:
    return "class";
  case CXCursor_VarDecl:
    return "variable";
  case CXCursor_EnumConstantDecl:
    return "enumerator";
  case CXCursor_FunctionDecl:
  case CXCursor_FunctionTemplate:
    return "function";
  default:
    return NULL;
  }
}

static Str scope_key(Parse *parse, CXCursor scope) {
  return scope.kind == CXCursor_Namespace ? key_of_declaration(parse, scope, KEY_NAME) : str("");
}

static bool is_transparent(CXCursor scope) {
  return scope.kind == CXCursor_Namespace &&
         (clang_Cursor_isAnonymous(scope) || clang_Cursor_isInlineNamespace(scope));
}

static void meet_neighbour(Neighbours *search, CXCursor cursor) {
  const char *kind = kind_in_words(cursor);
  CXCursor scope = cursor_nearest_namespace(cursor);
  Str home = list_first(search->scopes);
  bool same_scope = scope_key(search->parse, scope) == home;
  while (is_transparent(scope) && scope_key(search->parse, scope) != home)
    scope = cursor_parent(scope);
  bool visible_there = scope_key(search->parse, scope) == home;
  if (!kind || (same_scope && str_in(kind, "class")) ||
      (cursor.kind == CXCursor_UnionDecl && search->record.kind == cursor.kind && same_scope))
    return;
  Str entity = str_f("the %s '%s'", kind, key_of_declaration(search->parse, cursor, KEY_SHOWN));
  Launch *launch = search->launch;
  bool hides_a_class = str_in(kind, "variable enumerator function");
  if (visible_there && !launch->clash && !(same_scope && hides_a_class)) {
    launch->clash = entity;
    launch->other_at = cursor_place(search->parse, cursor);
  } else if (!launch->clash) {
    warn(search->parse, launch, cursor,
         str_f("it is declared at the call, and %s has that name in an enclosing namespace",
               entity));
  }
}

static enum CXChildVisitResult visit_neighbour(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData data) {
  Neighbours *search = data;
  if (!clang_isDeclaration(cursor.kind))
    return CXChildVisit_Continue;
  if (cursor_name(cursor) == search->name && !cursor_is_record(cursor_parent(cursor)))
    meet_neighbour(search, cursor);
  bool enters = cursor.kind == CXCursor_LinkageSpec || is_transparent(cursor) ||
                (cursor.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(cursor)) ||
                (cursor.kind == CXCursor_Namespace &&
                 list_has(search->scopes, scope_key(search->parse, cursor)));
  return enters ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static void find_neighbours(Parse *parse, CXCursor record, Launch *launch) {
  Neighbours search = {.parse = parse,
                       .launch = launch,
                       .record = record,
                       .name = cursor_name(record),
                       .scopes = list_new()};
  for (CXCursor scope = cursor_nearest_namespace(record);; scope = cursor_parent(scope)) {
    list_add(search.scopes, scope_key(parse, scope));
    if (scope.kind != CXCursor_Namespace)
      break;
  }
  parse->facts->judges_later_code = true;
  Parse *parts[] = {parse_base(parse), parse};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if ((search.parse = parts[i]))
      clang_visitChildren(clang_getTranslationUnitCursor(parts[i]->unit), visit_neighbour, &search);
}

static void check_declared_at_call(Parse *parse, CXType type, Launch *launch) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Pointer)
    check_declared_at_call(parse, clang_getPointeeType(type), launch);
  if (type.kind != CXType_Record)
    return;
  if (cursor_is_declared_at_call(clang_getTypeDeclaration(type)))
    find_neighbours(parse, clang_getTypeDeclaration(type), launch);
  for (int i = 0; i < clang_Type_getNumTemplateArguments(type); i++)
    check_declared_at_call(parse, clang_Type_getTemplateArgumentAsType(type, i), launch);
}

void name_describe(Parse *parse, CXType type, Launch *launch) {
  type = clang_getCanonicalType(type);
  launch->name_key = key_of_type(parse, type, KEY_NAME);
  launch->name = key_of_type(parse, type, KEY_SHOWN);
  CXCursor record = clang_getTypeDeclaration(type);
  if (type.kind == CXType_Record && clang_Type_getNumTemplateArguments(type) < 0 &&
      !clang_isConstQualifiedType(type)) {
    launch->short_name = cursor_name(record);
    launch->scope = scope_key(parse, cursor_nearest_namespace(record));
    launch->declared_at_call = cursor_is_declared_at_call(record);
  }
  name_judge(parse, type, launch);
  if (!launch->invalid)
    check_declared_at_call(parse, type, launch);
}

CXCursor name_declarer(CXType name) {
  name = clang_getCanonicalType(name);
  CXCursor record = clang_getTypeDeclaration(name), found = clang_getNullCursor();
  if (cursor_is_declared_at_call(record))
    return cursor_parent(record);
  for (int i = 0; i < clang_Type_getNumTemplateArguments(name) && cursor_is_null(found); i++)
    found = name_declarer(clang_Type_getTemplateArgumentAsType(name, i));
  return found;
}
