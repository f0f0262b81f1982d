/* What the shape of a file's text says about how it is meant to be included. */
#ifndef HDRCHECK_PROJECT_ROLES_SHAPES_H
#define HDRCHECK_PROJECT_ROLES_SHAPES_H

#include "checker/source/text.h"

/* No code, and it takes back macros or pragmas while it defines none. */
bool shape_only_undoes(const Text *text);
/* It opens a brace that it does not close, or the reverse, whichever way its conditionals fall. */
bool shape_is_unbalanced(Text *text);
/* The names that it calls, if all its code is two or more calls such as `ERROR(full, 1)`; else
 * NULL. */
List *shape_called_names(Text *text);
/* Those that a comment lists as `#define NAME` or `#undef NAME`. */
List *shape_commented_macros(const Text *text);
/* The macros of an `#ifndef M` or `#if !defined(M) && !defined(N)` that holds the #error, or those
 * of them that it names; else NULL. */
List *shape_demanded_macros(const Text *text, const Directive *error);

#endif
