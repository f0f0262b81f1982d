/* What the shape of a file's text says about how it is meant to be included. */
#ifndef HDRCHECK_PROJECT_ROLES_SHAPES_H
#define HDRCHECK_PROJECT_ROLES_SHAPES_H

#include "checker/source/text.h"

/* Those that a comment lists as `#define NAME` or `#undef NAME`. */
List *shape_commented_macros(const Text *text);

#endif
