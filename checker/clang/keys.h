/* Text that is equal exactly where two types are, in one translation unit or in two. */
#ifndef HDRCHECK_CLANG_KEYS_H
#define HDRCHECK_CLANG_KEYS_H

#include "checker/clang/scopes.h"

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

#endif
