/* libclang gives its diagnostics no ids, so this is where its English is read. */
#ifndef HDRCHECK_CLANG_WORDING_H
#define HDRCHECK_CLANG_WORDING_H

#include "checker/model/facts.h"

/* Sets the diagnostic's kind, detail, name and scope from its text. */
void wording_read(Diag *diag);
/* NULL if it quotes nothing. */
Str wording_first_quotation(const char *text);
/* An assertion's own words say more than a screenful of template arguments. */
Str wording_shorten(Str text);
/* The folders in what clang prints under -v. */
void wording_read_search_path(const char *log, Facts *facts);

#endif
