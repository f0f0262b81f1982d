/* Narrows what a large parse shows to its least trigger. */
#ifndef HDRCHECK_DIAGNOSE_NARROW_H
#define HDRCHECK_DIAGNOSE_NARROW_H

#include "checker/diagnose/compiler.h"

/* With neither a clash nor a layout, the symptom is any error. */
typedef struct {
  const Error *clash;
  const Layout *usual;      /* the symptom is another layout than this... */
  const Compilation *owner; /* ...which this one has */
  const Error *error;       /* a lead to follow; may be NULL */

} Symptom;

/* For each symptom of the compilation, a least part of the compilation that shows it. A symptom
   that no lead explains costs a bisection; that is spent on one at most, and the others then get
   NULL. */
List *narrow(Compiler *compiler, const Compilation *compilation, const List *symptoms);

/* The least parts of a failing compilation that fail. */
List *narrow_errors(Compiler *compiler, const Compilation *compilation);

#endif
