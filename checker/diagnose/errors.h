/* Sorts clang's diagnostics into those that count, and says what each is about. */
#ifndef HDRCHECK_DIAGNOSE_ERRORS_H
#define HDRCHECK_DIAGNOSE_ERRORS_H

#include "checker/schedule/explorer.h"

typedef struct {
  const Diag *diag;
  List *notes; /* diags */
  FaultKind kind;
  Str name;    /* what it is about, or NULL */
  Place other; /* the earlier declaration that it speaks of */
} Error;

/* Without those that an old backend name accounts for. */
const List *errors_of(Explorer *explorer, const Facts *facts);
/* Redefinitions of a macro between two files, of which one is the project's. */
const List *macro_clashes_of(Explorer *explorer, const Facts *facts);
bool facts_are_clean(Explorer *explorer, const Facts *facts);
/* Call before any of the above, once the text has been searched for old names. */
void errors_index_old_names(Explorer *explorer);
/* Notes which old names break the unit. */
void errors_note_old_names(Explorer *explorer, const Trial *trial);

#endif
