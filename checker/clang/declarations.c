#include "checker/clang/declarations.h"

#include "checker/clang/definitions.h"
#include "checker/clang/layouts.h"
#include "checker/clang/names.h"
#include "checker/clang/symbols.h"

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
  Parse *parse = data;
  unsigned wants = parse->job->wants;
  if (!clang_isDeclaration(cursor.kind))
    return CXChildVisit_Continue;
  Str file = cursor_file(parse, cursor);
  /* A macro from elsewhere may open the namespace, and so may the file that includes this one. */
  if (!map_has(parse->own, file))
    return cursor_is_scope(cursor) &&
                   !clang_Location_isInSystemHeader(clang_getCursorLocation(cursor))
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
  if (cursor_is_instantiated(cursor))
    return CXChildVisit_Continue;
  if (wants & WANT_DEFINITIONS)
    collect_definition(parse, cursor);
  if (wants & WANT_NAMES && map_has(parse->focus, file))
    collect_name(parse, cursor);
  if (wants & WANT_USES && map_has(parse->focus, file) && !cursor_is_scope(cursor) &&
      (cursor_is_scope(parent) || parent.kind == CXCursor_TranslationUnit))
    collect_uses(parse, cursor);
  /* A header that includes another inside extern "C" changes that one's symbols. */
  bool is_wrapped = parent.kind == CXCursor_LinkageSpec &&
                    map_has(parse->focus, cursor_place(parse, parent).file);
  if (wants & WANT_SYMBOLS && (map_has(parse->focus, file) || is_wrapped))
    collect_symbol(parse, cursor);
  if (wants & WANT_LAYOUTS && map_has(parse->focus, file))
    collect_layout(parse, cursor);
  bool has_members = cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
  return cursor_is_scope(cursor) || has_members ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

void collect_declarations(Parse *parse) {
  clang_visitChildren(clang_getTranslationUnitCursor(parse->unit), visit, parse);
}
