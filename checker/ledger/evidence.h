/* All that the parses of a run showed. Rules read it and nothing else that was parsed. */
#ifndef HDRCHECK_LEDGER_EVIDENCE_H
#define HDRCHECK_LEDGER_EVIDENCE_H

#include "checker/model/facts.h"
#include "checker/project/project.h"

/* Kinds of work that a rule can ask for. */
typedef enum {
  NEED_ALONE = 1 << 0, /* the rule is blind in a header that does not parse */
  NEED_TWICE = 1 << 1,
  NEED_PAIRS = 1 << 2,
  NEED_FEATURES = 1 << 3,
  NEED_SOURCES = 1 << 4,
  NEED_DEFINITIONS = 1 << 5,
  NEED_LAYOUTS = 1 << 6,
  NEED_LAUNCHES = 1 << 7,
  NEED_MACRO_PAIRS = 1 << 8,
  NEED_BACKENDS = 1 << 9,
} Need;

/* Units included in order under a macro setting, with the parse that resulted. */
typedef struct {
  Language language;
  const List *units;
  const List *defines; /* sorted; what the units require is not among them */
  const Job *job;
  const Facts *facts;
} Scene;

/* One unit alone. */
typedef struct {
  Scene scene;
  Unit *unit;
  bool clean;
} Trial;

typedef enum {
  FAULT_REDEFINITION,
  FAULT_MACRO_REDEFINITION,
  FAULT_REENTRY,  /* a file without a guard was read twice */
  FAULT_VANISHED, /* a header was skipped for the guard of another */
  FAULT_MISSING_NAME,
  FAULT_MISSING_INCLUDE,
  FAULT_ERROR_DIRECTIVE,
  FAULT_OTHER,
} FaultKind;

/* A place with a word about it. */
typedef struct {
  Place at;
  Str message;
  Str name;     /* for an error: the entity that it is about, else the text of its line */
  bool follows; /* for an error: it may be no more than a result of an earlier one */
} Site;

/* One cause of compiler errors. */
typedef struct {
  FaultKind kind;
  Scene scene;      /* the least that shows it */
  Place at;         /* the project's line to blame */
  Place other;      /* for a clash: the other side */
  Str other_owner;  /* the project's file that holds or includes `other`, if it has a part in it */
  List *sides;      /* sites: for a clash, one in each file that takes part */
  const Diag *diag; /* the first error */
  Str name;         /* what is redefined, undeclared or not found */
  Str macro;        /* the macro, defined at `at`, that breaks other code */
  List *errors;     /* sites: all errors of this cause, the first included */
  List *notes;      /* sites */
  List *affected;   /* units */
  bool outside_header_missing;
  List *blocked; /* the units that cannot be checked at all because of it */
  Str provider;  /* the operand of a header that cures it when it comes first */
  Str cure;      /* a define under which the scene has no error */
} Fault;

/* A type that has another layout in `scene` than in its own header alone. */
typedef struct {
  Scene scene;
  const Layout *usual, *changed;
} Drift;

/* A macro setting that cannot be had here. */
typedef struct {
  const List *defines;
  const Fault *fault;
} Unavailable;

/* A use of a name or header that was renamed. */
typedef struct {
  const Rename *rename;
  Place at;
  long length;     /* of what `replacement` replaces at `at` */
  Str replacement; /* NULL if no edit is safe */
  List *breaks;    /* the units that do not compile because of it */
  const Trial *rejected_in;
} OldUse;

typedef struct {
  Project *project;
  List *trials, *faults, *drifts, *unavailable;
  List *unchecked; /* remarks */
  List *old_uses;
  List *guard_groups;        /* lists of different files that have one guard */
  bool sycl_is_unknown;      /* old names were seen, but no SYCL headers to judge them by */
  Map *reached;              /* every file that some unit reaches */
  const List *sycl_backends; /* the enumerators of sycl::backend */
  guint64 pairs_possible, pairs_covered;
  guint orders, macro_pairs_possible, macro_pairs_covered;
  Map *partly_varied; /* discovered macros that some headers saw only in whole-set parses */
  List *suggested_sets, *installed_sets;
  List *stale; /* sites: comments and baseline entries that excuse nothing */
  unsigned needs;
} Evidence;

Trial *trial_find(const Unit *unit, Language language, const List *defines);
/* The unit's trial under the most of these defines, or NULL. */
Trial *trial_nearest(const Unit *unit, Language language, const List *defines);
/* In the unit's own language under no macro; NULL if it was not parsed. */
Trial *trial_default(const Unit *unit);
/* The id of the rule that reports the fault. */
const char *fault_rule(const Fault *fault);
Site *site_new(Place at, Str message);
/* Orders scenes from least to most: declared before guessed, fewer macros, fewer includes. */
int scene_compare(const Project *project, const Scene *a, const Scene *b);
/* How many of the defines were discovered rather than declared. */
guint scene_guesses(const Project *project, const Scene *scene);
bool defines_equal(const List *a, const List *b);
/* Sorted, and without repeats. */
List *defines_union(const List *a, const List *b);

#endif
