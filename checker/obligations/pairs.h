/* Lists the ordered pairs of headers that are to be tried, in each language and under each setting.
 */
#ifndef HDRCHECK_OBLIGATIONS_PAIRS_H
#define HDRCHECK_OBLIGATIONS_PAIRS_H

#include "checker/diagnose/compiler.h"

/* The pairs that are to be tried under one configuration. */
typedef struct {
  const Configuration *configuration;
  bool required;
  Str set;       /* the vendor set whose headers the project's are paired with; or NULL */
  List *members; /* compilations of one unit each, that are clean */
  List *broken;  /* those that are not */
  /* A pair is wanted if it has a unit of each. */
  Map *focus, *partners;
  PairMatrix *matrix;
  Obligation *contacts; /* that those among its members are sought */
} PairGroup;

/* The groups of one language. */
typedef struct {
  Language language;
  List *compilations;               /* of all their members */
  List *usual, *declared, *guessed; /* groups: under no macro, declared ones and discovered ones */
  Obligation *macro_pairs;          /* NULL if they are not to be tried */
} LanguagePairs;

/* Lists each header of --with in each language that the project's headers have, as a list of
   compilations that are yet to be made. */
List *pairs_list_vendors(Evidence *evidence);
/* Returns a list of LanguagePairs. It traces the headers that visit a richer language. */
List *pairs_list(Evidence *evidence, Compiler *compiler);
/* By file: the members that read it, as Bits. Two copies with one guard count as one file. */
Map *pairs_readers(const Project *project, const List *members);
/* Whether `member` reads under the defines what it read under its own. */
bool pairs_is_exact(const Evidence *evidence, const Compilation *member, const Variant *variant);

#endif
