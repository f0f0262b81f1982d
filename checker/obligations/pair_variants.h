/* The variants under which headers are to be paired. */
#ifndef HDRCHECK_OBLIGATIONS_PAIR_VARIANTS_H
#define HDRCHECK_OBLIGATIONS_PAIR_VARIANTS_H

#include "checker/ledger/evidence.h"

/* `compilations` are those of the headers that are paired in the language. */
List *pair_variants_declared(const Evidence *evidence, Language language, const List *compilations);
List *pair_variants_discovered(const Evidence *evidence, const List *compilations,
                               const List *declared);

#endif
