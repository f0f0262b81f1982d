/* The scopes, types and aliases of a file, read from its tokens so that inactive branches count.
   A scope is its qualified name, without inline namespaces; the global scope is "". */
#ifndef HDRCHECK_SOURCE_OUTLINE_H
#define HDRCHECK_SOURCE_OUTLINE_H

#include "checker/source/text.h"

typedef enum {
  OUTLINE_NAMESPACE,
  OUTLINE_TYPE,
  OUTLINE_ENUMERATOR,
  OUTLINE_ALIAS,           /* of a type or a namespace, or a using-declaration */
  OUTLINE_USING_DIRECTIVE, /* using namespace, using enum */
} OutlineKind;

typedef struct {
  OutlineKind kind;
  Text *text;
  Str scope;
  const Token *name;   /* NULL for a using-directive */
  Str qualified;       /* of `name` */
  const Token *target; /* the first token of what an alias or a using-directive names */
  const List *marks;   /* the words of its head and of those around it, attributes among them */
} Declaration;

typedef struct Outline {
  List *declarations;
  List *scopes; /* of each token of text_code */
  Map *directive_scopes;
  bool is_cut; /* something was too deep or too long to be read */
} Outline;

const Outline *outline_get(Text *text);
/* The scope of the code at the place. */
Str outline_scope_at(Place at);
Str scope_join(Str scope, Str name);
/* NULL above the global scope. */
Str scope_parent(Str scope);
/* No scope encloses itself. */
bool scope_encloses(Str outer, Str inner);
Str scope_leaf(Str scope);

#endif
