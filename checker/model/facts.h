/* What one parse saw. Records hold only Str, long and lists of members, so that wire.c can pack
 * them. */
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
  Str skipped; /* in a trace: the first and last line of each part left out, as "3 9 12 20" */
} Entry;

typedef enum { DIAG_NOTE, DIAG_WARNING, DIAG_ERROR } DiagLevel;

typedef enum {
  FAULT_OTHER,
  FAULT_REDEFINITION,
  FAULT_MACRO_REDEFINITION,
  FAULT_MISSING_NAME,
  FAULT_MISSING_INCLUDE,
  FAULT_ERROR_DIRECTIVE, /* #error, or its pragma */
  FAULT_DEVICE_CALL,     /* device code uses what only the host has */
  /* No diagnostic has these. They are worked out from the files that were read. */
  FAULT_REENTRY,  /* a file without a guard was read twice */
  FAULT_VANISHED, /* a header was skipped for the guard of another */
} FaultKind;

/* What more a diagnostic says than its kind. */
typedef enum {
  DETAIL_NONE,
  DETAIL_ASSERTION,
  DETAIL_OTHER_KIND, /* redefined as another kind of entity */
  DETAIL_MISSING_TAG,
  DETAIL_UNTYPED, /* in `int f(size_t);`, C takes an unknown type for the parameter's name */
  DETAIL_LATE_SPECIALIZATION,
  DETAIL_UNREADABLE_FILE,
  DETAIL_UNKNOWN_FLAG,
  DETAIL_PACKING_LEFT, /* in force at the end of the header */
  DETAIL_NVCC_ACCEPTS,
  DETAIL_LAUNCH_ON_DEVICE, /* which older clang does not know */
  DETAIL_NVCC_DEFERS,      /* until the template is instantiated */
  DETAIL_MISSING_BUILTIN,  /* one that only the vendor's compiler has */
  DETAIL_NO_MATCH,
  DETAIL_FOREIGN_KEYWORD,  /* syntax that only Microsoft's compiler or GCC has */
  DETAIL_HOST_USES_DEVICE, /* also as a note */
  /* For notes. */
  DETAIL_INSTANTIATION,
  DETAIL_HOST_CANDIDATE,
  DETAIL_SPOILT_CANDIDATE, /* an earlier error in its body has made it invalid */
  DETAIL_KERNEL_TRAIT,     /* DPC++ answers it, in a header of its own making */
  DETAIL_PREVIOUS,
  DETAIL_DECLARED_HERE,
  DETAIL_READ_TWICE,
  DETAIL_MACRO_EXPANSION,
  DETAIL_INCLUDE_STACK,
} Detail;

/* Notes follow the diagnostic that they belong to. */
typedef struct {
  long level, kind, detail;
  Str text;   /* for people only */
  Str option; /* "-Wname" for a warning, also one that is an error by default; else NULL */
  Place at;
  long in_system_header;
  long is_syntax; /* the lexer or the parser gave it, whatever the names in the code mean */
  Str name;       /* what is missing or redefined, where clang says so */
  Str scope;      /* where a member was looked for */
} Diag;

typedef enum {
  NAME_NAMESPACE,
  NAME_TYPE,
  NAME_ALIAS,
  NAME_VALUE,
  NAME_C_FUNCTION,
  NAME_FUNCTION, /* one that can be overloaded */
  NAME_FUNCTION_TEMPLATE,
  NAME_TEMPLATE,
  NAME_SPECIALIZATION,
  NAME_USING_DECLARATION,
  NAME_USING_DIRECTIVE, /* its name is the qualified name of the namespace */
} NameKind;

/* A name declared at namespace scope. */
typedef struct {
  long kind;
  Str name, scope; /* the global scope is "" */
  Place at;
  long arguments; /* a hash of a function's parameters or a specialization's arguments */
  long arity;     /* of a function */
  long form;      /* a hash of all that two declarations of it must agree on */
  long is_definition;
} Name;

/* A name in the code that stands for something at namespace scope. Equal ones in a file are one. */
typedef struct {
  Str name;
  Str from,
      found; /* the namespace in which the search for it began, and the one that declares it */
  Place at;
  long arity;             /* of the function that a call was resolved to; else -1 */
  long follows_arguments; /* their types lead to it, whatever other functions the search meets */
} NameUse;

/* What one of the job's words stands for at one place. */
typedef struct {
  Place at;
  Str entity; /* qualified; a local or a parameter has its function in the name */
  long declares, is_enumerator;
} Reference;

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
  Place at, start; /* of its name, and of the declaration */
  long is_function;
} Definition;

/* A declaration of a function or a variable that users link to, unless some header defines it. */
typedef struct {
  Str name, id;
  Place at, class_at; /* no place for what is no member */
  long is_definition, is_function, is_virtual;
  long is_mangled; /* for a function: it has C++ linkage */
} Symbol;

/* A field or a base class. */
typedef struct {
  Str name, type;
  long offset, width; /* in bits; -1 for the offset of a base, and for no bit-field */
  long form;          /* a hash of how its type is represented */
  long is_view;       /* it is one of the alternatives in a union */
} Member;

typedef struct {
  Str name;
  Place at;
  long size, alignment;
  Str type;       /* for an alias: what it stands for */
  long own_form;  /* a hash of its layout, to which the outside types in it add nothing */
  long may_cross; /* its bytes can be copied to a device */
  List *members;
} Layout;

typedef enum {
  LAUNCH_NAMED,
  LAUNCH_UNNAMED, /* the lambda's or functor's own type is the name */
  LAUNCH_PATTERN, /* in a template, as written */
  LAUNCH_GLOBAL,  /* the definition of a __global__ function */
} LaunchKind;

typedef enum { FLAW_OTHER, FLAW_UNFIXED_ENUM, FLAW_LOCAL } NameFlaw;

typedef struct {
  long kind;
  Str name_key;          /* equal where the device compiler sees one name; NULL if not known */
  Str kernel_key;        /* equal where it is one kernel */
  Str functor_key;       /* the same but for who declares the name at the call; else NULL */
  Str name;              /* for people, qualified */
  Str short_name, scope; /* of a name that is a plain class */
  long declared_at_call, is_lambda;
  long is_dependent;   /* for a pattern: the name holds template parameters */
  long is_constrained; /* for a pattern: it may be left out of an instantiation */
  Place at, kernel_at;
  Str function; /* the short name of the function around the launch */
  Str instance; /* the instantiation around the launch, or NULL */
  long instance_holds_lambda;
  Place instance_at;
  Place chosen_at; /* for a launch in an outside template: the project's call that leads to it */
  Str invalid;     /* why the name cannot be forward declared */
  long flaw;       /* the kind of `invalid` */
  Str unportable;  /* why SYCL 2020 forbids it */
  Str clash;       /* the entity beside which it cannot be declared */
  Place other_at;  /* what `invalid`, `unportable` or `clash` speaks of */
  Str omitted;     /* for a pattern: the template parameters that the name lacks */
  long is_named_by_caller; /* for a pattern: by convention, the name holds one that is passed in */
} Launch;

/* SYCL device code calls a function that the device does not have. */
typedef struct {
  Str name;
  Place at, declared_at;
  Place kernel_at; /* of the device code that it is reached from */
} DeviceCall;

typedef struct {
  Str path;
} Folder;

typedef struct Facts {
  Str failure; /* why the parse did not finish; then there is nothing else */
  long has_main;
  long saved;             /* the precompiled header was written */
  long judges_later_code; /* its launches would be judged otherwise if more code followed */
  /* NULL if empty. Once they are unpacked, the layouts are sorted by name. */
  List *entries, *diags, *names, *uses, *references, *definitions, *symbols, *layouts, *launches,
      *device_calls, *search_path;
  /* For a parse that began from a precompiled header: that header's facts. The lists then hold
     only what came after it. */
  const struct Facts *base;
  List *readings; /* made on first use, by readings_of */
} Facts;

/* Appends a copy of `record` to a list in the facts. */
#define FACTS_ADD(list, record) list_add((list) ? (list) : ((list) = list_new()), COPY(record))

Facts *facts_failed(Str failure);
/* The first entry of the file in this parse itself, or NULL. */
const Entry *facts_entry(const Facts *facts, Str path);
const Entry *facts_parent(const Facts *facts, const Entry *entry);
bool facts_reach(const Facts *facts, Str path);
/* The paths of its folders, interned. */
const List *facts_search_path(const Facts *facts);

/* Loops over one of the lists, those of the bases included, in no useful order. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here. `break` ends only one base.
#define EACH_FACT(type, item, facts, list)                                                         \
  for (const Facts *item##_part = (facts); item##_part; item##_part = item##_part->base)           \
    EACH (const type *, item, item##_part->list)
// NOLINTEND(bugprone-macro-parentheses)

#endif
