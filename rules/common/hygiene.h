/* What the rules share that judge headers which compile. */
#ifndef HDRCHECK_RULES_COMMON_HYGIENE_H
#define HDRCHECK_RULES_COMMON_HYGIENE_H

#include "checker/ledger/evidence.h"
#include "rules/finding.h"

/* The clean compilations of headers by default and under what is declared, the least first. */
const List *hygiene_compilations(const Evidence *evidence);
/* Whether the file is a checked one that this compilation accounts for. */
bool hygiene_is_subject(const Evidence *evidence, const Compilation *compilation, Str file);

/* As macros_lead_to, for the project's macros and the outside ones. */
bool hygiene_macro_leads_to(const Evidence *evidence, Str name, DefineTest *test);

/* One thing to mend. */
typedef struct {
  const Compilation *compilation; /* NULL if the text alone shows it */
  Place at;
  Str name; /* by which a baseline knows it */
  Str message, help;
  const void *detail; /* for the rule's own use */
} Blemish;

Blemish *blemish_add(List *blemishes, const Compilation *compilation, Place at, Str name,
                     Str message, const char *help);
/* Lists of Blemish, one for each file, without repeats and in the order of their lines. */
List *hygiene_by_file(const List *blemishes);
/* One finding for them all. */
Finding *hygiene_report(const Evidence *evidence, List *findings, const List *blemishes);
void hygiene_report_all(const Evidence *evidence, List *findings, const List *blemishes);
/* For those that a convention excuses: the report lists their files under the reason. */
void hygiene_waive_all(const Evidence *evidence, List *findings, const List *blemishes,
                       const char *reason);

#endif
