#include "checker/clang/crossing.h"

#include "checker/clang/scopes.h"

static enum CXVisitorResult add_field(CXCursor field, CXClientData fields) {
  list_add(fields, COPY(field));
  return CXVisit_Continue;
}

/* The members of an instantiation are listed only for its template. */
static List *declarations_of(CXType record) {
  CXCursor declaration = clang_getTypeDeclaration(record);
  return cursor_children(
      cursor_is_instantiated(declaration)
          ? clang_getCursorDefinition(clang_getSpecializedCursorTemplate(declaration))
          : declaration);
}

/* Its bases and fields. */
static List *parts_of(CXType record) {
  List *parts = list_new();
  EACH (const CXCursor *, base, declarations_of(record))
    if (base->kind == CXCursor_CXXBaseSpecifier)
      list_add(parts, base);
  clang_Type_visitFields(record, add_field, parts);
  return parts;
}

static bool is_outside(Parse *parse, CXType type) {
  CXCursor declaration = clang_getTypeDeclaration(type);
  return clang_isDeclaration(declaration.kind) &&
         (!map_has(parse->own, cursor_file(parse, declaration)) ||
          cursor_has_attribute(parse, declaration, "sycl_special_class"));
}

static gulong mix(gulong hash, gulong value) { return hash * 1000003 ^ value; }

/* `holds_outside` is set where sizes and offsets are no longer the project's doing. */
static gulong form_of(Parse *parse, CXType written, bool *holds_outside) {
  CXType type = clang_getCanonicalType(written);
  if (type.kind == CXType_Record && is_outside(parse, type)) {
    *holds_outside = true;
    return CROSSING_BY_DESIGN;
  }
  if (type.kind == CXType_ConstantArray)
    return mix(form_of(parse, clang_getArrayElementType(type), holds_outside),
               clang_getArraySize(type));
  if (type.kind != CXType_Record)
    return clang_Type_getSizeOf(type) < 0 ? 0 : mix(0, clang_Type_getSizeOf(type));
  gulong form = CXType_Record,
         placement = mix(clang_Type_getSizeOf(type), clang_Type_getAlignOf(type));
  bool is_loose = false;
  EACH (const CXCursor *, part, parts_of(type)) {
    CXType inner = clang_getCursorType(*part);
    if (part->kind == CXCursor_CXXBaseSpecifier && clang_Type_getSizeOf(inner) <= 1)
      continue;
    form = mix(mix(form, form_of(parse, inner, &is_loose)), clang_getFieldDeclBitWidth(*part));
    placement = mix(placement, clang_Cursor_getOffsetOfField(*part));
  }
  *holds_outside |= is_loose;
  return is_loose ? form : mix(form, placement);
}

long crossing_form(Parse *parse, CXType type) {
  bool holds_outside = false;
  return (long)form_of(parse, type, &holds_outside);
}

bool crossing_is_possible(CXType type) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_ConstantArray)
    return crossing_is_possible(clang_getArrayElementType(type));
  if (type.kind != CXType_Record || clang_isPODType(type))
    return true;
  /* The bases of an instantiation cannot be followed, and that is where these keep their resources.
   */
  if (cursor_is_of_std(clang_getTypeDeclaration(type)))
    return str_in(cursor_name(clang_getTypeDeclaration(type)),
                  "array pair tuple optional variant complex span bitset basic_string_view");
  EACH (const CXCursor *, member, declarations_of(type))
    if (clang_CXXMethod_isVirtual(*member) ||
        (member->kind == CXCursor_Destructor && !clang_CXXMethod_isDefaulted(*member) &&
         !cursor_has_child(*member, CXCursor_CUDADeviceAttr)))
      return false;
  EACH (const CXCursor *, part, parts_of(type))
    if (!crossing_is_possible(clang_getCursorType(*part)))
      return false;
  return true;
}
