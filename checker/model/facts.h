/* What one parse saw. Records hold only Str and long fields, so that wire.c can pack them. */
#ifndef HDRCHECK_MODEL_FACTS_H
#define HDRCHECK_MODEL_FACTS_H

#include "checker/base/base.h"

/* `file` is a real path, or NULL for no place. Columns count bytes. */
typedef struct {
  Str file;
  long line, column;
} Place;

int place_compare(const Place *a, const Place *b);
Str place_key(const Place *place);

/* A file that the preprocessor entered, in order of entry. */
typedef struct {
  Str path;
  Str name;    /* as clang opened it, if that is not `path` */
  long parent; /* index of the including entry, or -1 */
  long line;   /* of the #include in the parent */
} Entry;

typedef enum { DIAG_NOTE, DIAG_WARNING, DIAG_ERROR } DiagLevel;

/* Notes follow the diagnostic that they belong to. */
typedef struct {
  long level;
  Str text;
  Str option; /* "-Wname" for a warning, also one that is an error by default; else NULL */
  Place at;
  long in_system_header;
} Diag;

/* Lines that a conditional left out. */
typedef struct {
  Str file;
  long first, last;
} Skip;

/* A name declared at namespace scope. */
typedef struct {
  Str name;
  Str file;
  long is_definition;
} Name;

typedef enum {
  DEFINES_FUNCTION,
  DEFINES_VARIABLE,
  DEFINES_TENTATIVELY,
  DEFINES_STATIC_MEMBER,
  DEFINES_SPECIALIZATION,
  DEFINES_KERNEL,
} DefinitionKind;

/* A definition that every object file would emit as a strong symbol. */
typedef struct {
  long kind;
  Str name;
  Place at;
} Definition;

typedef struct {
  Str name;
  Place at;
  Str shape; /* in words: "size 8, alignment 4: a at 0, b at 4" */
} Layout;

typedef enum {
  LAUNCH_NAMED,
  LAUNCH_UNNAMED, /* the lambda's or functor's own type is the name */
  LAUNCH_PATTERN, /* in a template, as written */
  LAUNCH_GLOBAL,  /* the definition of a __global__ function */
} LaunchKind;

/* In a kernel_key: what follows is the function that declares the name at the call. */
#define LAUNCH_DECLARER " declared by "

typedef struct {
  long kind;
  Str name_key;          /* equal where the device compiler sees one name; NULL if not known */
  Str kernel_key;        /* equal where it is one kernel */
  Str name;              /* for people, qualified */
  Str short_name, scope; /* of a name that is a plain class */
  long declared_at_call, is_lambda;
  long is_constrained; /* for a pattern: it may be left out of an instantiation */
  Place at, kernel_at;
  Str function; /* the short name of the function around the launch */
  Str instance; /* the instantiation around the launch, or NULL */
  Place instance_at;
  Str invalid;    /* why the name cannot be forward declared */
  Str unportable; /* why SYCL 2020 forbids it */
  Str clash;      /* the entity beside which it cannot be declared */
  Place other_at; /* what `invalid`, `unportable` or `clash` speaks of */
  Str omitted;    /* for a pattern: the template parameters that the name lacks */
} Launch;

typedef struct Facts {
  Str failure; /* why the parse did not finish; then there is nothing else */
  Str log;     /* clang's account of its search path */
  long has_main;
  long saved; /* the precompiled header was written */
  List *entries, *diags, *skips, *names, *definitions, *layouts, *launches; /* NULL if empty */
  /* For a parse that began from a precompiled header: that header's facts. `entries` and
     `launches` then hold only what came after it. */
  const struct Facts *base;
} Facts;

/* Appends a copy of `record` to a list in the facts. */
#define FACTS_ADD(list, record) list_add((list) ? (list) : ((list) = list_new()), COPY(record))

Facts *facts_failed(Str failure);
/* The first entry of the file in this parse itself, or NULL. */
const Entry *facts_entry(const Facts *facts, Str path);
const Entry *facts_parent(const Facts *facts, const Entry *entry);
bool facts_reach(const Facts *facts, Str path);
/* Each entered file once, in no useful order. */
List *facts_files(const Facts *facts);

/* Loops over the entered files, those of the bases included, in no useful order. */
// NOLINTBEGIN(bugprone-macro-parentheses): `entry` is declared here. `break` ends only one base.
#define EACH_ENTRY(entry, facts)                                                                   \
  for (const Facts *entry##_part = (facts); entry##_part; entry##_part = entry##_part->base)       \
    EACH (const Entry *, entry, entry##_part->entries)
// NOLINTEND(bugprone-macro-parentheses)

#endif
