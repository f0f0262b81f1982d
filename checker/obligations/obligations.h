/* The one place that says what a run must check. A stage asks here for its work, and the end of the
 * run asks for whatever no stage did. So a stage that is left out leaves open obligations. */
#ifndef HDRCHECK_OBLIGATIONS_OBLIGATIONS_H
#define HDRCHECK_OBLIGATIONS_OBLIGATIONS_H

#include "checker/diagnose/compiler.h"
#include "checker/obligations/due.h"

/* The kinds of obligation that follow from a compilation of one unit alone. */
typedef enum {
  TOPIC_BASICS,
  TOPIC_LANGUAGES,
  TOPIC_DECLARED,
  TOPIC_DISCOVERED,
  TOPIC_NESTED,
  TOPIC_BRANCH_PAIRS,
  TOPIC_STANDARDS,
  TOPIC_WARNINGS,
  TOPIC_JUDGES,
  TOPIC_INSTALLED,
  TOPIC_COUNT
} Topic;

typedef struct Obligations Obligations;

/* Lists the files. */
Obligations *obligations_new(Evidence *evidence, Compiler *compiler);
/* Lists what follows from the compilations that are new since the last call for the topic. Returns
   a list of Due, which is empty if no rule needs the topic. */
List *obligations_list(Obligations *obligations, Topic topic);
/* Lists the pairs, on the first call. Returns a list of LanguagePairs. */
const List *obligations_list_pairs(Obligations *obligations);
/* Lists all that has not been asked for, and closes the obligations of the files. */
void obligations_finish(Obligations *obligations);

#endif
