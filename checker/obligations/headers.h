/* Lists the further checks of a unit that has been parsed alone. */
#ifndef HDRCHECK_OBLIGATIONS_HEADERS_H
#define HDRCHECK_OBLIGATIONS_HEADERS_H

#include "checker/obligations/due.h"

/* Each of these lists what follows from one compilation, and adds to `due` what needs a parse. */

/* Its errors and contents are to be read, and a header is to be included twice. */
void headers_list_basics(Evidence *evidence, const Compilation *from);
/* Warnings are to be tried as errors, if the flags ask for that. `seen` holds those that will be.
 */
void headers_list_warnings(Evidence *evidence, const Compilation *from, Map *seen, List *due);
/* The compilers of --compiler are to judge it. */
void headers_list_judges(Evidence *evidence, const Compilation *from, List *due);
/* Its installed copy is to be compiled. */
void headers_list_installed(Evidence *evidence, const Compilation *from, List *due);
/* Puts on record the installed headers that the checked tree does not have. */
void headers_note_only_installed(Evidence *evidence);

#endif
