/* Tells from the tokens around a name whether it is being declared, in branches that no parse
 * takes. */
#ifndef HDRCHECK_SOURCE_DECLARATORS_H
#define HDRCHECK_SOURCE_DECLARATORS_H

#include "checker/source/text.h"

typedef enum { DECLARES_NOTHING, DECLARES_PERHAPS, DECLARES_SURELY } Declares;

/* For the qualified name from `first` to `last`, among the tokens from `begin` up to `end`. */
Declares declarator_judge(const Token *begin, const Token *first, const Token *last,
                          const Token *end);
/* The tokens of the file's code at which the word may be declared. */
List *declarators_of(Text *text, Str word);
bool declarator_is_parameter(Text *text, const Token *declarator);
/* The token that ends its declaration, or its body. */
const Token *declarator_end(const Token *declarator);

#endif
