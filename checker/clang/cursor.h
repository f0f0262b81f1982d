/* What the collectors share: the parse under way, and libclang's values turned into ours. */
#ifndef HDRCHECK_CLANG_CURSOR_H
#define HDRCHECK_CLANG_CURSOR_H

#include "checker/model/facts.h"
#include "checker/model/job.h"

#include <clang-c/Index.h>

typedef struct Parse {
  const Job *job;
  CXTranslationUnit unit;
  Facts *facts;
  Map *paths; /* CXFile to real path; NULL for a file of our own making */
  Map *focus;
  Map *digests; /* by CXFile */
                /* The precompiled header alone, with an index of its own; made on first use. */
  struct Parse *base;
  CXIndex base_index;
} Parse;

/* A walk of the translation unit leaves out what a precompiled header holds. This parse has that;
   NULL if there is none. */
Parse *parse_base(Parse *parse);

/* Disposes of `string`. */
Str clang_text(CXString string);
Str parse_path(Parse *parse, CXFile file);
/* Where a macro is expanded, or where its argument is written. */
Place parse_place(Parse *parse, CXSourceLocation location);
Place cursor_place(Parse *parse, CXCursor cursor);
bool cursor_in_focus(Parse *parse, CXCursor cursor);

Str cursor_name(CXCursor cursor);
bool cursor_is_null(CXCursor cursor);
bool cursor_is_record(CXCursor cursor);
bool cursor_is_function(CXCursor cursor);
bool cursor_is_template(CXCursor cursor);
bool cursor_is_in_template(CXCursor cursor);
/* A namespace or an extern "C" block. */
bool cursor_is_scope(CXCursor cursor);
/* The semantic parent, past extern "C" blocks; a null cursor above the translation unit. */
CXCursor cursor_parent(CXCursor cursor);
/* With its named scopes, but without inline namespaces. */
Str cursor_qualified_name(CXCursor cursor);
/* The declaration as clang prints it, without body and initializer. */
Str cursor_declaration(CXCursor cursor);
/* The tokens from the start of a declaration up to its name, with those of the macros in it. */
List *cursor_head(const Parse *parse, CXCursor cursor);
bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind);
/* Made by the compiler from a template, rather than written out. */
bool cursor_is_instantiated(CXCursor cursor);
/* A list of CXCursor*. */
List *cursor_children(CXCursor cursor);
Str type_spelling(CXType type);

void collect_diagnostics(Parse *parse);
void collect_declarations(Parse *parse);
void collect_definition(Parse *parse, CXCursor cursor);
void collect_layout(Parse *parse, CXCursor cursor);
void collect_launches(Parse *parse);

#endif
