/* Narrows what a large parse shows to its least trigger. */
#ifndef HDRCHECK_DIAGNOSE_NARROW_H
#define HDRCHECK_DIAGNOSE_NARROW_H

#include "checker/diagnose/errors.h"

/* With neither a clash nor a layout, the symptom is any error. */
typedef struct {
  const Error *clash;
  const Layout *usual;  /* the symptom is another layout than this... */
  const Unit *owner;    /* ...which this unit has alone */
  const Error *error;   /* a lead to follow; may be NULL */
  const List *suspects; /* units, as a further lead; may be NULL */
} Symptom;

/* For each symptom of the scene, a least part of the scene that shows it. A symptom that no lead
   explains costs a bisection; that is spent on one at most, and the others then get NULL. */
List *narrow(Explorer *explorer, const Scene *scene, const List *symptoms);

#endif
