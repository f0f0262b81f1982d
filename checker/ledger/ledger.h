/* All that a run is to check, and what became of each part. checker/obligations lists the checks,
 * and one stays open until a parse or a named inference closes it. */
#ifndef HDRCHECK_LEDGER_LEDGER_H
#define HDRCHECK_LEDGER_LEDGER_H

#include "checker/base/bits.h"
#include "checker/model/configuration.h"
#include "checker/model/facts.h"

typedef enum {
  CHECK_ALONE,    /* the file compiles by itself */
  CHECK_CONTENTS, /* its definitions, layouts and kernels were read from a sound parse */
  CHECK_TWICE,
  CHECK_SYSTEM,   /* a header for another system was tried for a stated target */
  CHECK_SETTINGS, /* it was tried under the feature macros that reach it */
  CHECK_PAIRS,
  CHECK_CONTACTS,    /* a pair in which one header can change the other had a parse of its own */
  CHECK_MACRO_PAIRS, /* the headers were parsed with discovered macros on together */
  CHECK_WARNINGS,    /* clang was asked which of its warnings the flags make errors */
  CHECK_INSTALLED,   /* its installed copy compiles */
  CHECK_TEXT,        /* its branches were read as text */
  CHECK_COUNT
} Check;

typedef enum {
  STATE_OPEN,
  STATE_PASSED,
  STATE_FAILED,
  STATE_BLOCKED,
  STATE_WAIVED,
  STATE_COUNT
} State;

typedef enum {
  WAIVER_NONE,
  WAIVER_CONFIGURATION,
  WAIVER_ROLE, /* a guess at what a file or a macro is for */
  WAIVER_BUDGET,
  WAIVER_UNCHANGED,
} Waiver;

/* The ways in which a check can pass without a parse that was made for it. */
typedef enum {
  INFERENCE_NONE,
  INFERENCE_SAME_TEXT,      /* it reads what a parse under fewer macros has read */
  INFERENCE_GUARD_HOLDS,    /* its trace shows that a second #include reads nothing */
  INFERENCE_ALREADY_BROKEN, /* a second #include adds nothing to the errors of the first */
  INFERENCE_IN_INCLUDER,    /* it is a part, and a clean parse of an includer has entered it */
  INFERENCE_ROLE_SETTLED, /* its parse has made it public, or shown it to be for yet another system
                           */
  INFERENCE_IN_WHOLE_SET, /* a clean parse of many headers holds it */
  INFERENCE_CONTACTS_LISTED, /* each contact that was found is an obligation of its own */
  INFERENCE_NO_MACROS_LEFT,  /* each two macros that may be on together have been */
} Inference;

typedef struct {
  State state;
  const Facts *proof; /* the parse that passes it, unless an inference does */
  Inference inference;
  Str reason;        /* why it is blocked or waived */
  const void *cause; /* the Fault or OldUse that fails or blocks it; NULL for a crash or a limit */
  Waiver waiver;
  const char *budget; /* its name, if one waives it */
} Outcome;

#define PROVED(facts) ((Outcome){.state = STATE_PASSED, .proof = (facts)})
#define INFERRED(how) ((Outcome){.state = STATE_PASSED, .inference = (how)})
#define FAILED(by) ((Outcome){.state = STATE_FAILED, .cause = (by)})
#define BLOCKED(why, by) ((Outcome){.state = STATE_BLOCKED, .reason = (why), .cause = (by)})
#define WAIVED(kind, why) ((Outcome){.state = STATE_WAIVED, .reason = (why), .waiver = (kind)})

typedef struct {
  Check check;
  Str file;
  /* NULL for the file as a whole. */
  const Configuration *configuration;
  bool required; /* by default or by declaration, not by a guess */
  Outcome outcome;
} Obligation;

/* The ordered pairs of some headers under one configuration. */
typedef struct {
  const Configuration *configuration;
  bool required;
  const List *files;
  Bits *open; /* a row for each file */
} PairMatrix;

typedef struct {
  List *obligations, *matrices;
  Map *by_file;
  guint64 pairs[STATE_COUNT];
} Ledger;

/* As in "it was never tried twice". */
const char *check_title(Check check);

Ledger *ledger_new(void);
/* Returns the copy that is on record. */
Obligation *ledger_add(Ledger *ledger, Obligation obligation);
/* Nothing passes without a proof or an inference, nor once it has failed or is blocked. */
void obligation_close(Obligation *obligation, Outcome outcome);
/* Closes the file's first obligation of that kind, if there is one. */
void ledger_close(Ledger *ledger, Check check, Str file, const Configuration *configuration,
                  Outcome outcome);
/* Adds an obligation whose outcome is known, unless an equal one is there. */
void ledger_note(Ledger *ledger, Obligation obligation);

/* Blocks the obligations that are open. */
void ledger_block_open(Ledger *ledger, Str reason);

PairMatrix *ledger_new_matrix(Ledger *ledger, const Configuration *configuration, bool required,
                              const List *files);
/* Call once the open pairs of a new matrix have been filled in. */
void ledger_count_pairs(Ledger *ledger, const PairMatrix *matrix);
/* Closes those of the pairs that are open. */
void ledger_close_pairs(Ledger *ledger, PairMatrix *matrix, guint first, const Bits *later,
                        Outcome outcome);
/* The files that are still to be tried after this one. */
Bits *matrix_open_after(const PairMatrix *matrix, guint first);

/* What makes a run incomplete: obligations that are open or that a crash or a limit blocks, and
   required ones that are blocked by a cause which is not among the `answered`. */
List *ledger_gaps(const Ledger *ledger, const Map *answered);
/* Whether the file was checked to its end, by default and under each of the defines. */
bool ledger_covers(const Ledger *ledger, Str file, const Variant *variant);

#endif
