/* All that a run is to check, and what became of each part. Nothing counts as checked until a stage
 * closes it, so whatever a stage forgets stays open. */
#ifndef HDRCHECK_LEDGER_LEDGER_H
#define HDRCHECK_LEDGER_LEDGER_H

#include "checker/base/bits.h"
#include "checker/model/configuration.h"

typedef enum {
  CHECK_ALONE,    /* the file compiles by itself */
  CHECK_CONTENTS, /* its definitions, layouts and kernels were read from a sound parse */
  CHECK_TWICE,
  CHECK_SETTINGS, /* it was tried under the feature macros that reach it */
  CHECK_PAIRS,
  CHECK_INSTALLED, /* its installed copy compiles */
  CHECK_TEXT,      /* its branches were read as text */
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

typedef struct {
  State state;
  Str reason;        /* why it is blocked or waived */
  const void *cause; /* the Fault or OldUse that fails or blocks it; NULL for a crash or a limit */
  Waiver waiver;
  const char *budget; /* its name, if one waives it */
} Outcome;

#define PASSED ((Outcome){STATE_PASSED, NULL, NULL, WAIVER_NONE, NULL})
#define FAILED(cause) ((Outcome){STATE_FAILED, NULL, cause, WAIVER_NONE, NULL})
#define BLOCKED(reason, cause) ((Outcome){STATE_BLOCKED, reason, cause, WAIVER_NONE, NULL})
#define WAIVED(waiver, reason) ((Outcome){STATE_WAIVED, reason, NULL, waiver, NULL})

typedef struct {
  Check check;
  Str file;
  /* NULL for the file as a whole. That obligation passes once those of its configurations are
   * listed. */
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
} PairSheet;

typedef struct {
  List *obligations, *sheets;
  Map *by_file;
  guint64 pairs[STATE_COUNT];
} Ledger;

Ledger *ledger_new(void);
/* Finds the obligation, or adds it as open. */
Obligation *ledger_list(Ledger *ledger, Check check, Str file, const Configuration *configuration,
                        bool required);
/* Closes it if it is listed. Nothing passes that has failed or is blocked. */
void ledger_close(Ledger *ledger, Check check, Str file, const Configuration *configuration,
                  Outcome outcome);
/* Adds an obligation whose outcome is known, unless an equal one is there. */
void ledger_note(Ledger *ledger, Obligation obligation);

/* Blocks the obligations that are open. */
void ledger_block_open(Ledger *ledger, Str reason);

PairSheet *ledger_new_sheet(Ledger *ledger, const Configuration *configuration, bool required,
                            const List *files);
void ledger_list_pairs(Ledger *ledger, PairSheet *sheet, guint first, const Bits *later);
/* Closes those of the pairs that are open. */
void ledger_close_pairs(Ledger *ledger, PairSheet *sheet, guint first, const Bits *later,
                        Outcome outcome);
/* The files that are still to be tried after this one. */
Bits *sheet_open(const PairSheet *sheet, guint first);

/* What makes a run incomplete: obligations that are open or that a crash or a limit blocks, and
   required ones that are blocked by a cause which is not among the `answered`. */
List *ledger_gaps(const Ledger *ledger, const Map *answered);
/* Whether the file was checked to its end, by default and under each of the defines. */
bool ledger_covers(const Ledger *ledger, Str file, const List *defines);

#endif
