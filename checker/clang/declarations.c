/* Walks the declarations of the files in focus, and hands each to the collectors that want it. */
#include "checker/clang/cursor.h"

static void collect_name(Parse *parse, CXCursor cursor) {
  Name name = {cursor_name(cursor), cursor_place(parse, cursor).file,
               clang_isCursorDefinition(cursor)};
  const Name *last = list_last(parse->facts->names);
  bool repeats = last && last->name == name.name && last->is_definition >= name.is_definition;
  if (*name.name && !strchr(name.name, ' ') && !repeats)
    FACTS_ADD(parse->facts->names, name);
}

static bool is_at_namespace_scope(CXCursor cursor) {
  CXCursor parent = cursor_parent(cursor);
  if (parent.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(parent))
    parent = cursor_parent(parent);
  return parent.kind == CXCursor_TranslationUnit || parent.kind == CXCursor_Namespace;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                     CXClientData data) {
  Parse *parse = data;
  unsigned wants = parse->job->wants;
  if (!clang_isDeclaration(cursor.kind))
    return CXChildVisit_Continue;
  /* A macro from elsewhere may open the namespace, and so may the file that includes this one. */
  if (cursor_is_scope(cursor) && clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) &&
      !cursor_in_focus(parse, cursor))
    return CXChildVisit_Continue;
  if (!cursor_in_focus(parse, cursor) || cursor_is_instantiated(cursor))
    return cursor_is_scope(cursor) ? CXChildVisit_Recurse : CXChildVisit_Continue;
  if (wants & WANT_NAMES && is_at_namespace_scope(cursor))
    collect_name(parse, cursor);
  if (wants & WANT_DEFINITIONS)
    collect_definition(parse, cursor);
  if (wants & WANT_LAYOUTS)
    collect_layout(parse, cursor);
  bool has_members = cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
  return cursor_is_scope(cursor) || has_members ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

void collect_declarations(Parse *parse) {
  clang_visitChildren(clang_getTranslationUnitCursor(parse->unit), visit, parse);
}
