/* What a file adds to the scopes in which system headers look up names. */
#ifndef HDRCHECK_SOURCE_INTRUSIONS_H
#define HDRCHECK_SOURCE_INTRUSIONS_H

#include "checker/source/text.h"

/* The names of the functions that it declares globally or in std, and the keyword of each such
   operator, using-declaration or using-directive and of each namespace in std. These can break a
   system header just by coming first. Types are left out, as they clash in either order. */
List *intrusions_find(Text *text);

#endif
