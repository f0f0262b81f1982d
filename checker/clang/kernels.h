/* What the collectors of kernel launches share. */
#ifndef HDRCHECK_CLANG_KERNELS_H
#define HDRCHECK_CLANG_KERNELS_H

#include "checker/clang/cursor.h"

typedef enum {
  KEY_NAME,   /* as the device compiler names it: which file it is in does not count */
  KEY_KERNEL, /* what it is: two definitions differ */
  KEY_SHOWN,  /* for people */
} KeyMode;

Str key_of_type(Parse *parse, CXType type, KeyMode mode);
Str key_of_declaration(Parse *parse, CXCursor cursor, KeyMode mode);
/* The same for a place in any copy of its file. */
Str key_of_place(Parse *parse, CXCursor cursor);
/* The template arguments of a class, as clang prints them. */
List *key_arguments(CXType type);

/* Sets the launch's `invalid` or `unportable` if the type earns it as a kernel name. */
void name_judge(Parse *parse, CXType type, Launch *launch);
/* The same for a kernel's own type, which needs no forward declaration. */
void name_judge_unnamed(Parse *parse, CXType type, Launch *launch);
void name_judge_template(Parse *parse, CXCursor template, Launch *launch);
/* Sets all that the launch says about its name. */
void name_describe(Parse *parse, CXType type, Launch *launch);
bool name_is_local_class(CXCursor record);
/* A class that `<class K>` introduces inside a function. */
bool name_is_declared_at_call(CXCursor record);

/* The function in which the name, or a part of it, is so introduced; else a null cursor. */
CXCursor name_declarer(CXType name);

bool launch_is_function(CXCursor callee);
bool launch_is_member_name(Str name);
/* Adds the launch that an unresolved call in a template makes, if it is one. */
void collect_pattern(Parse *parse, CXCursor call, CXCursor function);

bool cursor_is_lambda(CXCursor cursor);
/* Whether a namespace of that name is around it. */
bool cursor_is_within(CXCursor cursor, const char *name);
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

#endif
