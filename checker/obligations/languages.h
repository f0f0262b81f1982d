/* Lists the further languages and device passes in which a unit is to be parsed alone. */
#ifndef HDRCHECK_OBLIGATIONS_LANGUAGES_H
#define HDRCHECK_OBLIGATIONS_LANGUAGES_H

#include "checker/obligations/due.h"

typedef struct LanguageLister LanguageLister;

/* Each unit has its own language by then. */
LanguageLister *language_lister_new(Evidence *evidence);
/* Lists what follows from one compilation, and adds it to `due`. */
void languages_list(LanguageLister *lister, const Compilation *from, List *due);

#endif
