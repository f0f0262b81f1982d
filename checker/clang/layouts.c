#include "checker/clang/layouts.h"

#include "checker/clang/crossing.h"

/* Gathers the members of a record. */
typedef struct {
  Map *forms; /* of the records that were met, so that each is walked once */
  List *members;
  long offset; /* of the union without a name whose fields are being added */
} Gathering;

static List *members_of(Map *forms, CXType record);

static gulong mix(gulong hash, gulong value) { return hash * 1000003 ^ value; }

/* Whether a Layout of its own shows what changes in the record. */
static bool is_compared_by_itself(CXCursor record) {
  return !clang_Cursor_isAnonymous(record) &&
         clang_Cursor_isNull(clang_getSpecializedCursorTemplate(record)) &&
         !clang_Location_isInSystemHeader(clang_getCursorLocation(record));
}

/* A hash cannot tell a union that lost a view from one whose view changed, so views are left to the
   record's own Layout where it has one. */
static gulong form_of_record(Map *forms, CXType type) {
  if (!map_has(forms, type.data[0])) {
    gulong form = CXType_Record;
    EACH (const Member *, member, members_of(forms, type))
      if (!member->is_view || !is_compared_by_itself(clang_getTypeDeclaration(type)))
        form = mix(mix(mix(form, member->offset), member->width), member->form);
    map_set(forms, type.data[0], GSIZE_TO_POINTER(form));
  }
  return GPOINTER_TO_SIZE(map_get(forms, type.data[0]));
}

/* Equal for types whose bytes mean the same: long and long long, or any two pointers. */
static gulong form_of(Map *forms, CXType type) {
  type = clang_getCanonicalType(type);
  gulong kind = type.kind;
  if (type.kind == CXType_Record)
    kind = form_of_record(forms, type);
  else if (clang_getElementType(type).kind != CXType_Invalid)
    kind = form_of(forms, clang_getElementType(type));
  else if (type.kind == CXType_Enum || (type.kind >= CXType_Char_S && type.kind <= CXType_Int128))
    kind = CXType_Int;
  else if (type.kind >= CXType_Char_U && type.kind <= CXType_UInt128)
    kind = type.kind == CXType_Char_U || type.kind == CXType_UChar ? CXType_Int : CXType_UInt;
  else if (clang_getPointeeType(type).kind != CXType_Invalid)
    return CXType_Pointer;
  return mix(kind, clang_Type_getSizeOf(type));
}

/* A union without a name has no Layout, so its views follow it among the members of its holder. */
static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
  const Gathering *gathering = data;
  Str name = cursor_name(field);
  CXType type = clang_getCanonicalType(clang_getCursorType(field));
  CXCursor declaration = clang_getTypeDeclaration(type);
  bool is_unnamed = clang_Cursor_isAnonymous(declaration),
       holds_views = is_unnamed && declaration.kind == CXCursor_UnionDecl;
  Member member = {.name = *name && !strchr(name, ' ') ? name : str("an unnamed member"),
                   .type = is_unnamed ? str("an unnamed type") : type_spelling(type),
                   .offset = gathering->offset + clang_Cursor_getOffsetOfField(field),
                   .width = clang_getFieldDeclBitWidth(field),
                   .form = holds_views ? clang_Type_getSizeOf(type)
                                       : (long)form_of(gathering->forms, type),
                   .is_view = clang_getCursorSemanticParent(field).kind == CXCursor_UnionDecl};
  list_add(gathering->members, COPY(member));
  if (holds_views) {
    Gathering inner = {
        .forms = gathering->forms, .members = gathering->members, .offset = member.offset};
    clang_Type_visitFields(type, add_field, &inner);
  }
  return CXVisit_Continue;
}

/* An empty base takes no room. */
static List *members_of(Map *forms, CXType record) {
  Gathering gathering = {.forms = forms, .members = list_new()};
  EACH (const CXCursor *, base, cursor_members(clang_getTypeDeclaration(record))) {
    if (base->kind != CXCursor_CXXBaseSpecifier)
      continue;
    CXType type = clang_getCanonicalType(clang_getCursorType(*base));
    Member member = {.name = type_spelling(type),
                     .type = type_spelling(type),
                     .offset = -1,
                     .width = -1,
                     .form = (long)mix(form_of(forms, type), clang_isVirtualBase(*base))};
    if (clang_Type_getSizeOf(type) > 1 || form_of_record(forms, type) != CXType_Record)
      list_add(gathering.members, COPY(member));
  }
  clang_Type_visitFields(record, add_field, &gathering);
  return gathering.members;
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
  g_autoptr(GHashTable) forms = g_hash_table_new(NULL, NULL);
  layout.members = cursor_is_record(cursor) ? members_of(forms, type) : NULL;
  /* To differ between the passes is what many an alias is for. */
  if (parse->job->language >= LANGUAGE_SYCL && !is_alias) {
    layout.own_form = crossing_form(parse, type);
    layout.may_cross = layout.own_form != CROSSING_BY_DESIGN && crossing_is_possible(type);
  }
  FACTS_ADD(parse->facts->layouts, layout);
}
