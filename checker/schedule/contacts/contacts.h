/* A contact is a place where what one header leaves behind can change how another is read. A
 * whole-set parse cannot vouch for it, since a third header may undo or make up for the effect. */
#ifndef HDRCHECK_SCHEDULE_CONTACTS_CONTACTS_H
#define HDRCHECK_SCHEDULE_CONTACTS_CONTACTS_H

#include "checker/ledger/evidence.h"

typedef struct {
  Bits *firsts;  /* the members that have the effect */
  Bits *seconds; /* those that it reaches when they come next */
  const void
      *key;     /* equal for one contact under different macros; NULL if there is no such other */
  Str files[2]; /* of the effect, or NULL, and of what it reaches */
  Str name;     /* for two declarations of one name */
  Str removed;  /* a macro of the first that the second undefines */
  /* It can change which lines are read, and so harm files further on. */
  bool spreads;
  /* It rests on a file that both include, and so needs both to be read under the same macros. */
  bool is_shared;
  /* It leaves a macro's name in the code, where only a template's use in some includer may fail. */
  bool is_latent;
  bool first_is_outside, second_is_outside;
} Contact;

typedef struct {
  const Project *project;
  const List *members; /* compilations of one unit each, with traces; the lightest first */
  guint count;
  List *readings;            /* all that they read */
  Map *by_reading, *by_file; /* the members that read it, as Bits */
  Map *standard;             /* the files that come with standard headers, which go in any order */
  Map *numbers;
  List *list;
  bool has_macro_contacts; /* they have been sought */
  Map *names; /* lists of Name, by reading; NULL until contacts through names have been sought */
} Contacts;

/* With none found yet. */
Contacts *contacts_new(const Project *project, const List *compilations);
/* A set of members that lives as long as the run. */
Bits *contacts_new_set(const Contacts *contacts);
/* The members that read the file; empty if there are none. */
const Bits *contacts_readers(const Contacts *contacts, Str path);
/* Keeps a copy, unless one of its sides is empty. */
void contacts_add(Contacts *contacts, const Contact *contact);
/* Its place among the members, or -1. */
long contacts_number(const Contacts *contacts, const Compilation *member);
/* The members that have a contact when this one comes after them. */
Bits *contacts_firsts_for(const Contacts *contacts, const Compilation *second);

#endif
