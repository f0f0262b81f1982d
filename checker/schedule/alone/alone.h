/* Compilations of one unit alone: makes them, records their faults, and closes their obligations.
 */
#ifndef HDRCHECK_SCHEDULE_ALONE_ALONE_H
#define HDRCHECK_SCHEDULE_ALONE_ALONE_H

#include "checker/diagnose/compiler.h"

Compilation *alone_new(const Unit *unit, Language language, const Variant *variant);
/* Gives each its trace, focus and facts. */
void alone_compile(Compiler *compiler, const List *compilations);
/* Records the causes of the errors, and returns their entries. */
List *alone_record(Evidence *evidence, const Compilation *compilation, const List *errors);
/* One with errors must have its `blocker`. */
void alone_close(Evidence *evidence, const Compilation *compilation);
/* Keeps compilations under no macro. A fault that can be worked around is, to see what is behind.
 */
void alone_examine(Evidence *evidence, Compiler *compiler, const List *compilations);

#endif
