/* Finds the project's own line behind an error. */
#ifndef HDRCHECK_DIAGNOSE_BLAME_H
#define HDRCHECK_DIAGNOSE_BLAME_H

#include "checker/diagnose/errors.h"

/* The place itself if it is the project's; else the project's #include that leads to it. */
Place blame_place(const Explorer *explorer, const Scene *scene, Place at);
/* The same, but a line of the project's that the notes name comes before an #include. */
Place blame_error(const Explorer *explorer, const Scene *scene, const Error *error);
/* The project's #define or #undef of a word on the line, in a file that the line's own does not
   include. Its name is the macro. NULL if there is none. */
const Site *blame_macro(Explorer *explorer, const Scene *scene, const Error *error);
/* The project's #define and #undef sites for the macro; each message is the keyword. */
const List *blame_macro_sites(Explorer *explorer, Str name);
/* The header that was read twice, if that is what the error is about. */
Str blame_reentry(const Explorer *explorer, const Scene *scene, const Error *error);
/* The header that would have declared the name, had another not taken its guard. */
Str blame_vanished(const Explorer *explorer, const Scene *scene, const Error *error);

#endif
