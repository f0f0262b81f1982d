/* The combinations of feature macros that are worth a parse. A setting is an interned list of
 * defines. */
#ifndef HDRCHECK_OBLIGATIONS_COMBINATIONS_H
#define HDRCHECK_OBLIGATIONS_COMBINATIONS_H

#include "checker/base/bits.h"
#include "checker/project/project.h"

/* Every combination of the features, if there are 16 at most; else each setting and each pair.
   NULL if those are more than the budget allows. */
const List *settings_combine(const Project *project, const List *features);
bool settings_are_few(const List *features);
/* The settings of three or more declared features that decide one branch of the file together. */
List *settings_deciding(const Project *project, const Map *features_by_macro, Str path);
/* The pairs of settings whose macros decide one branch of the file together. */
List *settings_deciding_in_pairs(const Project *project, const List *features, Str path);

/* Puts many defines into each of a few settings, until each two have been on together. */
typedef struct {
  const Project *project;
  const List *defines;
  Bits **open;    /* for each define: those that it has not yet been on with */
  Bits **allowed; /* those that it may be on with */
  List *bans;     /* settings that no later one may hold */
} Packer;

Packer *packer_new(const Project *project, const List *defines);
/* NULL once no pair that is allowed is open. */
const List *packer_next(Packer *packer);
/* Closes the pairs in the setting, and returns how many were open. */
guint64 packer_strike(Packer *packer, const List *setting);

#endif
