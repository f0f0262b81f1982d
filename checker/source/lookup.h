/* C++ name lookup over outlines: through aliases, using and macros that stand for a name. */
#ifndef HDRCHECK_SOURCE_LOOKUP_H
#define HDRCHECK_SOURCE_LOOKUP_H

#include "checker/source/macros.h"
#include "checker/source/outline.h"

typedef struct Lookup Lookup;

/* `texts` are those whose declarations are visible. `known` holds more qualified names that are
   to count as declared, with their scopes. */
Lookup *lookup_new(const List *texts, const MacroIndex *macros, const Map *known);
/* Whether some name was given up for taking too many steps. */
bool lookup_is_cut(const Lookup *lookup);
/* The qualified name that the tokens from `first` to `last` stand for in `scope`, or NULL. */
Str lookup_name(Lookup *lookup, Str scope, const Token *first, const Token *last);
/* The last word of the qualified name that starts at `first` and ends before `end`, or NULL. */
const Token *lookup_name_end(const Token *first, const Token *end);

#endif
