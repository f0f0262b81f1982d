/* Compares layouts between compilations. */
#ifndef HDRCHECK_LEDGER_LAYOUTS_H
#define HDRCHECK_LEDGER_LAYOUTS_H

#include "checker/ledger/evidence.h"

/* Whether the two are in one place and have one type, whatever their names. */
bool members_agree(const Member *a, const Member *b);
/* The type's layout in the compilation, if it is not the usual one; else NULL. */
const Layout *layouts_changed(const Compilation *compilation, const Layout *usual);
/* Drifts, not on record, for the types of `usual` that `compilation` lays out otherwise. */
List *layouts_compare(const Compilation *compilation, const Compilation *usual);
/* The type of that name and file in the compilation, or NULL. */
const Layout *layouts_find(const Compilation *compilation, const Layout *like);

#endif
