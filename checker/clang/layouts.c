#include "checker/clang/layouts.h"

#include "checker/clang/crossing.h"

static List *members_of(CXType record);

static gulong mix(gulong hash, gulong value) { return hash * 1000003 ^ value; }

static gulong form_of_record(CXType type) {
  static Map *known;
  if (!map_has(map_once(&known), type.data[0])) {
    gulong form = CXType_Record;
    EACH (const Member *, member, members_of(type))
      form = mix(mix(mix(form, member->offset), member->width), member->form);
    map_set(known, type.data[0], GSIZE_TO_POINTER(form));
  }
  return GPOINTER_TO_SIZE(map_get(known, type.data[0]));
}

/* Equal for types whose bytes mean the same: long and long long, or any two pointers. */
static gulong form_of(CXType type) {
  type = clang_getCanonicalType(type);
  gulong kind = type.kind;
  if (type.kind == CXType_Record)
    kind = form_of_record(type);
  else if (clang_getElementType(type).kind != CXType_Invalid)
    kind = form_of(clang_getElementType(type));
  else if (type.kind == CXType_Enum || (type.kind >= CXType_Char_S && type.kind <= CXType_Int128))
    kind = CXType_Int;
  else if (type.kind >= CXType_Char_U && type.kind <= CXType_UInt128)
    kind = type.kind == CXType_Char_U || type.kind == CXType_UChar ? CXType_Int : CXType_UInt;
  else if (clang_getPointeeType(type).kind != CXType_Invalid)
    return CXType_Pointer;
  return mix(kind, clang_Type_getSizeOf(type));
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData members) {
  Str name = cursor_name(field);
  CXType type = clang_getCursorType(field);
  Member member = {*name && !strchr(name, ' ') ? name : str("an unnamed member"),
                   clang_Cursor_isAnonymous(clang_getTypeDeclaration(type))
                       ? str("an unnamed type")
                       : type_spelling(clang_getCanonicalType(type)),
                   clang_Cursor_getOffsetOfField(field), clang_getFieldDeclBitWidth(field),
                   (long)form_of(type)};
  /* In a union, it is only another name for that one. */
  const Member *last = list_last(members);
  if (!last || last->offset != member.offset || last->width != member.width ||
      last->form != member.form)
    list_add(members, COPY(member));
  return CXVisit_Continue;
}

/* An empty base takes no room. */
static List *members_of(CXType record) {
  List *members = list_new();
  EACH (const CXCursor *, base, cursor_members(clang_getTypeDeclaration(record))) {
    if (base->kind != CXCursor_CXXBaseSpecifier)
      continue;
    CXType type = clang_getCanonicalType(clang_getCursorType(*base));
    Member member = {type_spelling(type), type_spelling(type), -1, -1,
                     (long)mix(form_of(type), clang_isVirtualBase(*base))};
    if (clang_Type_getSizeOf(type) > 1 || form_of_record(type) != CXType_Record)
      list_add(members, COPY(member));
  }
  clang_Type_visitFields(record, add_field, members);
  return members;
}

/* Classes have layouts of their own, and may be complete in one parse and not in another. */
static Str describe_alias(CXCursor cursor) {
  CXType type = clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(cursor)), element = type;
  while (element.kind == CXType_ConstantArray)
    element = clang_getArrayElementType(element);
  if (element.kind == CXType_Pointer)
    return str(element.kind == type.kind ? "a pointer" : "pointers");
  bool is_builtin = element.kind >= CXType_FirstBuiltin && element.kind <= CXType_LastBuiltin;
  return is_builtin && element.kind != CXType_Void && element.kind != CXType_Dependent
             ? type_spelling(type)
             : NULL;
}

void collect_layout(Parse *parse, CXCursor cursor) {
  bool is_alias = cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
  bool is_named_type = (cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl) &&
                       clang_isCursorDefinition(cursor) && !clang_Cursor_isAnonymous(cursor);
  Layout layout = {.type = is_alias ? describe_alias(cursor) : NULL};
  CXType type = clang_getCursorType(cursor);
  if ((!layout.type && !is_named_type) || clang_isInvalidDeclaration(cursor) ||
      (layout.size = clang_Type_getSizeOf(type)) < 0)
    return;
  layout.name = cursor_qualified_name(cursor);
  layout.at = cursor_place(parse, cursor);
  layout.alignment = clang_Type_getAlignOf(type);
  layout.members = cursor_is_record(cursor) ? members_of(type) : NULL;
  /* To differ between the passes is what many an alias is for. */
  if (parse->job->language >= LANGUAGE_SYCL && !is_alias) {
    layout.own_form = crossing_form(parse, type);
    layout.may_cross = layout.own_form != CROSSING_BY_DESIGN && crossing_is_possible(type);
  }
  FACTS_ADD(parse->facts->layouts, layout);
}
