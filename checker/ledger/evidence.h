/* All that the parses of a run showed. Rules read it and nothing else that was parsed. */
#ifndef HDRCHECK_LEDGER_EVIDENCE_H
#define HDRCHECK_LEDGER_EVIDENCE_H

#include "checker/ledger/ledger.h"
#include "checker/model/job.h"
#include "checker/project/roles/reach.h"

/* Kinds of work that a rule can ask for. */
typedef enum {
  NEED_ALONE = 1 << 0,
  NEED_CONTENTS = 1 << 1, /* the rule is blind in a header that does not compile */
  NEED_TWICE = 1 << 2,
  NEED_PAIRS = 1 << 3,
  NEED_FEATURES = 1 << 4,
  NEED_SOURCES = 1 << 5,
  NEED_DEFINITIONS = 1 << 6,
  NEED_LAYOUTS = 1 << 7,
  NEED_LAUNCHES = 1 << 8,
  NEED_MACRO_PAIRS = 1 << 9,
  NEED_SYMBOLS = 1 << 10,
  NEED_WARNINGS = 1 << 11,
  NEED_PLATFORMS = 1 << 12, /* guessed standards, and other compilers */
  NEED_INSTALL = 1 << 13,
} Need;

/* A diagnostic that counts, with its notes. */
typedef struct {
  const Diag *diag;
  List *notes; /* diags */
  Str name;    /* what it is about, or NULL */
  Place other; /* the earlier declaration that it speaks of */
} Error;

/* Units included in order under a configuration, and what that showed. */
typedef struct Compilation {
  const Configuration *configuration; /* what the units require is not in its variant */
  const List *units;
  const Unit *unit; /* the last of them */
  const Job *job;
  const Facts *facts;
  const Facts *trace; /* for a unit alone: what the preprocessor read, in the written order */
  guint64 weight;     /* the bytes of that */
  guint64 cost;       /* compilations_cost of it */
  const List *focus;  /* the shipped files that no included header's own compilation accounts for */
  List *errors;       /* without those that an old name accounts for */
  List *clashes;      /* errors: a macro of the project's is redefined in another file */
  List *old_uses;     /* those that clang rejects */
  bool clean;
  struct Fault *blocker; /* for a header alone: what keeps it from compiling */
  Outcome excuse;        /* where that is no fault of the header's */
  /* It has no parse of its own, since it reads the same text as this one, which has fewer macros.
   */
  const struct Compilation *same_as;
} Compilation;

typedef enum {
  ROLE_PUBLIC,
  ROLE_PART,         /* checked through its includers */
  ROLE_OTHER_SYSTEM, /* it does not compile here, and is checked only for a stated target */
} Role;

/* What the parses have settled about a unit. */
typedef struct {
  Language language;
  Role role;
  Str role_reason;   /* the evidence, for a role other than public */
  bool out_of_scope; /* --changed-since: no change can affect it */
  /* The standard, the GPU or the target that it needs, where the default will not do. */
  const Variant *platform;
  List *added;        /* operands of headers that it lacks, put first so that checking can go on */
  List *compilations; /* of it alone */
  Map *obligations;   /* lists, by configuration */

} Subject;

/* A place with a word about it. */
typedef struct {
  Place at;
  Str message;
  /* For an error. */
  Str name;     /* the entity that it is about, else the text of its line */
  Place other;  /* the other side of a clash; where a macro breaks other code, that code */
  bool follows; /* it may be no more than a result of an earlier one */
} Site;

/* One cause of compiler errors. */
typedef struct Fault {
  FaultKind kind;
  Str key;                        /* equal for two faults that are one */
  const Compilation *compilation; /* the least that shows it */
  Place at;                       /* the project's line to blame */
  Place other;                    /* for a clash: the other side */
  Str other_owner;  /* the project's file that holds or includes `other`, if it has a part in it */
  List *sides;      /* sites: for a clash, one in each file that takes part */
  const Diag *diag; /* the first error */
  Str text;         /* what is wrong: its words, or plainer ones */
  Str name;         /* what is redefined, undeclared or not found */
  Str macro;        /* the macro, defined at `at`, that breaks other code */
  List *errors;     /* sites: all errors of this cause, the first included */
  List *notes;      /* sites */
  List *affected;   /* units */
  List *sightings;  /* faults: the cause as each compilation showed it */
  bool outside_header_missing;
  bool blocks;          /* some unit cannot be checked past it */
  Str provider;         /* the operand of a header that mends it when it comes first */
  const Choice *remedy; /* a macro under which the compilation has no error */
} Fault;

/* A type that has another layout in `compilation` than it usually has. */
typedef struct {
  const Compilation *compilation;
  const Layout *usual, *changed;
  const Choice *choice;       /* the one that causes it; NULL if the order of includes does */
  bool is_on_device;          /* it is the pass that causes it, and `usual` is the host's */
  const Choice *usual_choice; /* the other value of that macro, if `usual` is there only with it */
} Drift;

/* What goes wrong in the installed copy of a header. */
typedef struct {
  const Compilation *compilation; /* of the source tree's header */
  Place at;                       /* in the source tree */
  Str missing;                    /* the name of a file that is not installed; else NULL */
  Str text;
} StagedFault;

/* A use of a name or header that was renamed. */
typedef struct {
  const Rename *rename;
  Place at;          /* of what is to be replaced */
  Place word;        /* of the old name's last part */
  long length;       /* of what `replacement` replaces at `at` */
  Str replacement;   /* NULL if no edit is safe */
  bool is_certain;   /* the text alone shows that it names the old entity */
  bool is_fallback;  /* the new name stands beside it, for newer releases */
  bool may_be_other; /* the file declares something else of that name */
} OldUse;

typedef struct {
  const Project *project;
  unsigned needs;
  Ledger *ledger;
  const Map *inclusions; /* lists of Inclusion, by the included file */
  Map *subjects;
  Subject no_subject;
  List *compilations; /* of one unit each */
  List *faults;
  Map *faults_by_key;
  List *drifts;        /* those that the order of includes causes */
  List *clean_pairs;   /* compilations */
  MacroIndex *outside; /* of the files that parses entered and that the project's index lacks */
  List *guard_groups;  /* lists of different files that have one guard */
  List *unguarded;     /* headers that lack a guard, and are then read as if they had one */
  const List *features;
  List *platforms;                  /* the choices of platform that were tried */
  List *judged;                     /* compilations by other compilers */
  List *staged;                     /* StagedFault */
  Map *fatal_warnings;              /* the places of those that the flags make errors */
  List *unvaried;                   /* Unvaried: tested macros that were not taken for features */
  const struct Fault *main_blocker; /* the one fault that blocks most headers, or NULL */
  bool is_interrupted;

  Reach *reach;
  Map *declarers; /* lists of compilations and of what they declare, by name */

  const List *renames; /* those that hold for the implementation in use */
  List *old_uses;
  Map *old_uses_by_line;
  bool sycl_is_unknown; /* old names were seen, but no SYCL headers to judge them by */

  /* --changed-since: the changed files and the words on changed lines. Else NULL. */
  Map *touched_files, *touched_words;
  guint64 weight; /* what it costs to parse each header once, in the measure of the budgets */
  guint orders;
  guint64 macro_pairs_possible, macro_pairs_covered;
} Evidence;

Evidence *evidence_new(const Project *project, unsigned needs);
/* For NULL, or a unit that is not the project's, a subject about which nothing is known. */
const Subject *subject_of(const Evidence *evidence, const Unit *unit);
Subject *subject_edit(Evidence *evidence, const Unit *unit);
/* The header's platform, if it is for one target only; else NULL. */
const Variant *subject_target(const Evidence *evidence, const Unit *unit);
/* Finds the unit's obligation, or adds it as open. Two builds of one source each have their own. */
Obligation *evidence_obligation(Evidence *evidence, Check check, const Unit *unit,
                                const Configuration *configuration);
/* Closes the check of the compilation's unit under its configuration. */
void evidence_close(Evidence *evidence, Check check, const Compilation *compilation,
                    Outcome outcome);
/* In place of an earlier one of that unit and configuration. */
void evidence_add_compilation(Evidence *evidence, const Compilation *compilation);
/* Puts on record that something was parsed for the variant's platform. */
void evidence_add_platform(Evidence *evidence, const Variant *variant);
void evidence_remove_compilations(Evidence *evidence, const Unit *unit);
/* Indexes the file's macros, if it is an outside one. */
void evidence_add_file(Evidence *evidence, Str path);
void evidence_add_old_use(Evidence *evidence, const OldUse *use);
/* The old uses on the line of the place. */
const List *evidence_old_uses_at(const Evidence *evidence, Place at);
/* The headers that declare the name at namespace scope, those that define it first; or NULL. */
const List *evidence_declarers(const Evidence *evidence, Str name);
/* Whether the changes since the merge base can affect the file. True without --changed-since. */
bool evidence_in_scope(const Evidence *evidence, Str path);

/* Each returns NULL if there is none. */
const Compilation *alone_find(const Evidence *evidence, const Unit *unit, Language language,
                              const Variant *variant);
/* The one under the most of these choices. */
const Compilation *alone_nearest(const Evidence *evidence, const Unit *unit, Language language,
                                 const Variant *variant);
/* The nearest to one of several units, for that unit; NULL if it is in a plainer language. */
const Compilation *alone_in(const Evidence *evidence, const Compilation *compilation,
                            const Unit *unit);
/* In the unit's own language under no macro. */
const Compilation *alone_default(const Evidence *evidence, const Unit *unit);

Compilation *compilation_new(Language language, const Variant *variant, const List *units);
/* Orders them from least to most: declared before guessed, fewer macros, fewer includes. */
int compilation_compare(const Project *project, const Compilation *a, const Compilation *b);
/* The standard of a default compilation. */
Str compilation_standard(const Evidence *evidence, const Compilation *usual);
/* Whether its trace holds that line. */
bool compilation_reads(const Compilation *compilation, Place at);
/* A guess, in bytes of text, at what it costs to parse those units together. They have traces. */
guint64 compilations_cost(const Project *project, const List *compilations);
Site *site_new(Place at, Str message);

#endif
