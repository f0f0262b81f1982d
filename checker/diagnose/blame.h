/* Finds the project's own line behind an error. */
#ifndef HDRCHECK_DIAGNOSE_BLAME_H
#define HDRCHECK_DIAGNOSE_BLAME_H

#include "checker/ledger/evidence.h"

/* The place itself if it is the project's; else the project's #include that leads to it. */
Place blame_place(const Evidence *evidence, const Compilation *compilation, Place at);
/* The same, but a line of the project's that the notes name comes before an #include. */
Place blame_error(const Evidence *evidence, const Compilation *compilation, const Error *error);
/* The project's #define or #undef of a word on the line, in a file that the line's own does not
   include. NULL if there is none. */
const MacroSite *blame_macro(const Evidence *evidence, const Compilation *compilation,
                             const Error *error);
/* A macro in the error's statement that only headers which were not read define; else no place. */
Place blame_absent_macro(const Evidence *evidence, const Compilation *compilation,
                         const Error *error);
/* The project's #define and #undef sites for the macro. */
List *blame_macro_sites(const Project *project, Str name);
/* The header that was read twice, if that is what the error is about. */
Str blame_reentry(const Evidence *evidence, const Compilation *compilation, const Error *error);
/* The header that would have declared the name, had another not taken its guard. */
Str blame_vanished(const Evidence *evidence, const Compilation *compilation, const Error *error);

#endif
