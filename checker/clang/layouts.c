/* The size, alignment, offsets and underlying type of each named type. */
#include "checker/clang/cursor.h"

static enum CXVisitorResult describe_field(CXCursor field, CXClientData data) {
  GString *shape = data;
  long long offset = clang_Cursor_getOffsetOfField(field);
  Str name = cursor_name(field);
  g_string_append_printf(shape, "%s %s at ", strchr(shape->str, ':') ? "," : ":",
                         *name && !strchr(name, ' ') ? name : "an unnamed member");
  if (clang_Cursor_isBitField(field))
    g_string_append_printf(shape, "bit %lld (%d wide)", offset, clang_getFieldDeclBitWidth(field));
  else
    g_string_append_printf(shape, "%lld", offset / CHAR_BIT);
  return CXVisit_Continue;
}

static Str describe_size(CXType type) {
  long long size = clang_Type_getSizeOf(type);
  return size < 0 ? NULL : str_f("size %lld, alignment %lld", size, clang_Type_getAlignOf(type));
}

static Str describe_record(CXType type) {
  Str size = describe_size(type);
  if (!size)
    return NULL;
  g_autoptr(GString) shape = g_string_new(size);
  clang_Type_visitFields(type, describe_field, shape);
  return str(shape->str);
}

/* Classes have layouts of their own, and may be complete in one parse and not in another. */
static Str describe_alias(CXCursor cursor) {
  CXType type = clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(cursor)), element = type;
  while (element.kind == CXType_ConstantArray)
    element = clang_getArrayElementType(element);
  if (element.kind == CXType_Pointer)
    return element.kind == type.kind ? str("a pointer") : describe_size(type);
  bool is_builtin = element.kind >= CXType_FirstBuiltin && element.kind <= CXType_LastBuiltin;
  if (!is_builtin || element.kind == CXType_Void || element.kind == CXType_Dependent)
    return NULL;
  return str_f("%s (%s)", type_spelling(type), describe_size(clang_getCursorType(cursor)));
}

static Str describe(CXCursor cursor) {
  if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl)
    return describe_alias(cursor);
  if (!clang_isCursorDefinition(cursor) || clang_Cursor_isAnonymous(cursor))
    return NULL;
  if (cursor_is_record(cursor))
    return describe_record(clang_getCursorType(cursor));
  if (cursor.kind != CXCursor_EnumDecl)
    return NULL;
  /* The sign of an unfixed enum follows its values and changes no layout. */
  return describe_size(clang_getCursorType(cursor));
}

void collect_layout(Parse *parse, CXCursor cursor) {
  Str shape = clang_isInvalidDeclaration(cursor) ? NULL : describe(cursor);
  if (!shape)
    return;
  Layout layout = {cursor_qualified_name(cursor), cursor_place(parse, cursor), shape};
  FACTS_ADD(parse->facts->layouts, layout);
}
