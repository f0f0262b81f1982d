/* Definitions that each including source would emit as a strong symbol. */
#include "checker/clang/cursor.h"

static bool has_word(Str declaration, const char *words) {
  g_auto(GStrv) parts = g_strsplit_set(declaration, " ()[]:,", -1);
  for (char **part = parts; *part; part++)
    if (str_in(*part, words))
      return true;
  return false;
}

/* An attribute on an earlier declaration holds for the definition, but is not printed with it. */
static bool is_declared(CXCursor cursor, const char *words) {
  return has_word(cursor_declaration(cursor), words) ||
         has_word(cursor_declaration(clang_getCanonicalCursor(cursor)), words);
}

/* C11 6.7.4p7: an inline definition is external if any declaration says extern or lacks inline.
   GNU's older rule is the reverse. */
static bool inline_is_external_in_c(const Parse *parse, CXCursor cursor) {
  bool says_extern = clang_Cursor_getStorageClass(cursor) == CX_SC_Extern;
  bool gnu = is_declared(cursor, "gnu_inline");
  EACH (Str, flag, parse->job->flags)
    gnu |= str_in(flag, "-fgnu89-inline -std=gnu89 -std=gnu90 -std=c89 -std=c90");
  if (gnu)
    return !says_extern;
  CXCursor first = clang_getCanonicalCursor(cursor);
  return says_extern || clang_Cursor_getStorageClass(first) == CX_SC_Extern ||
         !has_word(cursor_declaration(first), "inline");
}

static bool is_specialization(CXCursor cursor) {
  return !cursor_is_null(clang_getSpecializedCursorTemplate(cursor));
}

static bool function_is_strong(const Parse *parse, CXCursor cursor, DefinitionKind *kind) {
  if (!clang_isCursorDefinition(cursor) ||
      clang_getCursorAvailability(cursor) == CXAvailability_NotAvailable)
    return false;
  if (clang_Cursor_isFunctionInlined(cursor) &&
      (parse->job->language != LANGUAGE_C || !inline_is_external_in_c(parse, cursor)))
    return false;
  *kind = is_specialization(cursor) ? DEFINES_SPECIALIZATION : DEFINES_FUNCTION;
  if (cursor_has_child(cursor, CXCursor_CUDAGlobalAttr))
    *kind = DEFINES_KERNEL;
  return true;
}

/* Without relocatable device code, each source has a device variable of its own. */
static bool is_device_variable(CXCursor cursor) {
  return cursor_has_child(cursor, CXCursor_CUDADeviceAttr) ||
         cursor_has_child(cursor, CXCursor_CUDAConstantAttr) ||
         cursor_has_child(cursor, CXCursor_CUDASharedAttr);
}

/* libclang neither tells nor prints this, so it comes from the tokens. */
static bool is_inline_variable(const Parse *parse, CXCursor cursor) {
  CXCursor first = clang_getCanonicalCursor(cursor);
  bool member = cursor_is_record(cursor_parent(cursor));
  /* A class defines no other kind of static member, and only inline makes a constant external
     without extern. */
  if (member ? cursor_is_record(clang_getCursorLexicalParent(cursor))
             : parse->job->language != LANGUAGE_C &&
                   clang_isConstQualifiedType(clang_getCursorType(cursor)) &&
                   !clang_isVolatileQualifiedType(clang_getCursorType(cursor)) &&
                   clang_Cursor_getStorageClass(first) != CX_SC_Extern &&
                   clang_getCursorSemanticParent(first).kind != CXCursor_LinkageSpec)
    return true;
  return list_has(cursor_head(parse, cursor), str("inline"));
}

static bool variable_is_strong(const Parse *parse, CXCursor cursor, DefinitionKind *kind) {
  bool member = cursor_is_record(cursor_parent(cursor));
  bool tentative = parse->job->language == LANGUAGE_C && !clang_isCursorDefinition(cursor) &&
                   clang_Cursor_getStorageClass(cursor) != CX_SC_Extern;
  if (tentative ? list_has(parse->job->flags, str("-fcommon")) : !clang_isCursorDefinition(cursor))
    return false;
  if (clang_getCursorLinkage(cursor) != CXLinkage_External || is_device_variable(cursor) ||
      (member && is_declared(cursor, "constexpr")) || is_inline_variable(parse, cursor))
    return false;
  *kind = member ? DEFINES_STATIC_MEMBER : tentative ? DEFINES_TENTATIVELY : DEFINES_VARIABLE;
  return true;
}

/* libclang has no cursor kind for these, so the tokens ahead of the name decide. */
static bool is_specialized_variable_template(const Parse *parse, CXCursor cursor) {
  if (cursor.kind != CXCursor_UnexposedDecl || !clang_isCursorDefinition(cursor))
    return false;
  List *head = cursor_head(parse, cursor);
  return g_str_has_prefix(list_join(head, " "), "template < >") && !list_has(head, str("inline")) &&
         !list_has(head, str("constexpr")) && !list_has(head, str("const"));
}

void collect_definition(Parse *parse, CXCursor cursor) {
  DefinitionKind kind = DEFINES_SPECIALIZATION;
  bool strong = cursor_is_function(cursor)        ? function_is_strong(parse, cursor, &kind)
                : cursor.kind == CXCursor_VarDecl ? variable_is_strong(parse, cursor, &kind)
                                                  : is_specialized_variable_template(parse, cursor);
  if (!strong || clang_getCursorLinkage(cursor) != CXLinkage_External ||
      cursor_is_in_template(cursor) || is_declared(cursor, "weak selectany common weakref"))
    return;
  Definition definition = {kind, cursor_qualified_name(cursor), cursor_place(parse, cursor)};
  FACTS_ADD(parse->facts->definitions, definition);
}
