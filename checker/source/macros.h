/* Where a set of files defines and tests each macro, in all their branches. */
#ifndef HDRCHECK_SOURCE_MACROS_H
#define HDRCHECK_SOURCE_MACROS_H

#include "checker/source/text.h"

typedef struct {
  Text *text;
  const Directive *directive;
  const Token *token; /* the macro's name */
} MacroSite;

typedef struct {
  List *changes; /* sites: #define and #undef */
  List *tests;   /* sites */
  List *derived; /* the macros that are defined from it, or under a test of it */
} Macro;

typedef struct {
  Map *files;
  Map *by_name;
} MacroIndex;

MacroIndex *macros_new(void);
/* Does nothing for a file that it has. */
void macros_add_file(MacroIndex *index, Str path);
/* Never NULL; the lists of an unknown macro are. */
const Macro *macros_get(const MacroIndex *index, Str name);
/* The first #define of the macro, or NULL. */
const MacroSite *macros_definition(const MacroIndex *index, Str name);
/* The macro, and all whose definitions depend on it. */
List *macros_derived(const MacroIndex *index, Str name);
typedef bool DefineTest(const Directive *define);
/* Whether some definition of the macro passes the test, or names a macro of which one does. */
bool macros_lead_to(const MacroIndex *index, Str name, DefineTest *test);
/* 1 if the macro can open a brace, as __BEGIN_DECLS does; -1 if it can close one; else 0. */
int macros_brace_of(const MacroIndex *index, Str name);
/* Whether the directive stands inside a type, a function or a namespace, which a macro may open. */
bool macros_scope_holds(const MacroIndex *index, Text *text, const Directive *directive);
Place macro_site_place(const MacroSite *site);

#endif
