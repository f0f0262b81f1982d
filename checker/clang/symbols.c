#include "checker/clang/symbols.h"

#include "checker/clang/scopes.h"

/* Users cannot call it, or need no symbol to. */
static bool is_out_of_reach(CXCursor cursor) {
  return clang_CXXMethod_isPureVirtual(cursor) ||
         clang_getCursorAvailability(cursor) == CXAvailability_NotAvailable ||
         (clang_getCXXAccessSpecifier(cursor) == CX_CXXPrivate &&
          !clang_CXXMethod_isVirtual(cursor));
}

void collect_symbol(Parse *parse, CXCursor cursor) {
  bool is_function = cursor_is_function(cursor);
  if ((!is_function && clang_Cursor_getStorageClass(cursor) != CX_SC_Extern) ||
      clang_getCursorLinkage(cursor) != CXLinkage_External || clang_isInvalidDeclaration(cursor) ||
      cursor_is_in_template(cursor) || is_out_of_reach(cursor))
    return;
  bool is_first = clang_equalCursors(clang_getCanonicalCursor(cursor), cursor),
       is_definition = clang_isCursorDefinition(cursor);
  CXCursor parent = cursor_parent(cursor);
  /* What is defined where it is first declared concerns no other header. */
  if (is_first == is_definition ||
      (!is_definition && is_function && clang_Cursor_isFunctionInlined(cursor)) ||
      (cursor_is_record(parent) && cursor_is_record(cursor_parent(parent))))
    return;
  Symbol symbol = {.name = cursor_qualified_name(cursor),
                   .id = clang_text(clang_getCursorUSR(cursor)),
                   .at = cursor_place(parse, cursor),
                   .class_at = cursor_is_record(parent) ? cursor_place(parse, parent) : (Place){0},
                   .is_definition = is_definition,
                   .is_function = is_function,
                   .is_virtual = clang_CXXMethod_isVirtual(cursor),
                   .is_mangled =
                       cursor.kind == CXCursor_FunctionDecl && parse->job->language != LANGUAGE_C &&
                       g_str_has_prefix(clang_text(clang_Cursor_getMangling(cursor)), "_Z")};
  FACTS_ADD(parse->facts->symbols, symbol);
}
