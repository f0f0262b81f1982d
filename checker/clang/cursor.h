/* What the collectors share: the parse under way, and libclang's values turned into ours. */
#ifndef HDRCHECK_CLANG_CURSOR_H
#define HDRCHECK_CLANG_CURSOR_H

#include "checker/clang/known_files.h"
#include "checker/model/facts.h"
#include "checker/model/job.h"
#include <clang-c/Index.h>

typedef struct Parse {
  const Job *job;
  KnownFiles *known;
  CXTranslationUnit unit;
  Facts *facts;
  Map *paths; /* CXFile to real path; NULL for a file of our own making */
  Map *own, *focus;
  Map *digests; /* by CXFile */
  Map *scopes;  /* the qualified names of namespaces, by declaration */
  Map *uses;    /* by file: those that are collected */
  /* The precompiled header alone, with an index of its own; made on first use. */
  struct Parse *base;
  CXIndex base_index;
} Parse;

/* Disposes of `string`. */
Str clang_text(CXString string);
Str parse_path(Parse *parse, CXFile file);
/* Where a macro is expanded, or where its argument is written. */
Place parse_place(Parse *parse, CXSourceLocation location);
/* The token there, also if it stands in a macro's body; empty if there is none. */
Str parse_token(const Parse *parse, CXSourceLocation location);
Place cursor_place(Parse *parse, CXCursor cursor);
/* NULL for a file of our own making. */
Str cursor_file(Parse *parse, CXCursor cursor);

Str cursor_name(CXCursor cursor);
bool cursor_is_null(CXCursor cursor);
bool cursor_is_record(CXCursor cursor);
bool cursor_is_function(CXCursor cursor);
bool cursor_is_template(CXCursor cursor);
/* A namespace or an extern "C" block. */
bool cursor_is_scope(CXCursor cursor);
/* The semantic parent, past extern "C" blocks; a null cursor above the translation unit. */
CXCursor cursor_parent(CXCursor cursor);
/* With its named scopes, but without inline namespaces. */
Str cursor_qualified_name(CXCursor cursor);
/* The declaration as clang prints it, without body and initializer. */
Str cursor_declaration(CXCursor cursor);
bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind);
/* One of the space-separated names, among those that libclang has no cursor kind for. */
bool cursor_has_attribute(const Parse *parse, CXCursor cursor, const char *names);
/* Made by the compiler from a template, rather than written out. */
bool cursor_is_instantiated(CXCursor cursor);
/* A list of CXCursor*. */
List *cursor_children(CXCursor cursor);
/* The children of its definition. libclang may give a type by an earlier declaration. */
List *cursor_members(CXCursor record);
Str type_spelling(CXType type);

#endif
