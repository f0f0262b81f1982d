/* Where a cursor stands, and what stands in it. */
#ifndef HDRCHECK_CLANG_SCOPES_H
#define HDRCHECK_CLANG_SCOPES_H

#include "checker/clang/cursor.h"

bool cursor_is_lambda(CXCursor cursor);
bool cursor_is_in_template(CXCursor cursor);
/* Whether a namespace of that name is around it, at any depth. */
bool cursor_is_within(CXCursor cursor, const char *name);
/* In the namespace of the standard library or of SYCL, or that namespace itself. A project's own
   `lib::sycl` is neither. */
bool cursor_is_of_std(CXCursor cursor);
bool cursor_is_of_sycl(CXCursor cursor);
/* The function that holds it and is in no other; a null cursor if there is none. */
CXCursor cursor_outermost_function(CXCursor cursor);
CXCursor cursor_nearest_namespace(CXCursor cursor);
/* All of that kind below the cursor, as a list of CXCursor*. */
List *cursor_descendants(CXCursor cursor, enum CXCursorKind kind);
List *cursor_member_names(CXCursor record);
/* The class template whose pattern the class is; else the class. */
CXCursor cursor_template_of(CXCursor record);
bool cursor_is_template_parameter(CXCursor cursor);
/* A list of CXCursor*; empty for what is no template. */
List *cursor_template_parameters(CXCursor template);
/* libclang gives a member function's template arguments only once it passes for a free one. */
CXCursor cursor_as_free_function(CXCursor function);
List *cursor_tokens(const Parse *parse, CXCursor cursor);
/* The tokens from the start of a declaration up to its name, with those of the macros in it. */
List *cursor_head(const Parse *parse, CXCursor cursor);
bool cursor_is_local_class(CXCursor record);
/* A class that `<class K>` introduces inside a function. */
bool cursor_is_declared_at_call(CXCursor record);
/* One of SYCL's functions that launch a kernel. */
bool cursor_is_launcher(CXCursor callee);
/* Whether that is the name of such a member of a queue or a handler, or of such a free function. */
bool is_launching_member(Str name);
bool is_launching_function(Str name);

#endif
