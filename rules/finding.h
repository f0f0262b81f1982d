/* What rules return and reports print. Places hold real paths; reports shorten them. */
#ifndef HDRCHECK_RULES_FINDING_H
#define HDRCHECK_RULES_FINDING_H

#include "checker/ledger/evidence.h"

/* Replaces `length` bytes on one line, or puts whole lines before one. */
typedef struct {
  Place at;
  long length;
  Str replacement;
  Str definition; /* the name that it is to make inline, or NULL */
} Fix;

/* What a fingerprint is made from: a name that outlives moved lines. A finding that folds several
   things has a mark for each. Stored baselines hold their hashes, so these must not change. */
typedef struct {
  Place at;
  Str identity;
  guint ordinal; /* among equal marks of a file; set by findings_finish, as is the hash */
  Str hash;
} Mark;

/* One thing that a comment or a baseline can accept: an entity, in a file, under conditions. */
typedef struct {
  Place at;
  Str name, message;
  Str headline;     /* the message of a finding with only this part; may be NULL */
  Str after;        /* the file that brings it about, or NULL */
  List *conditions; /* the least variants under which it shows */
  Place also;       /* a comment there accepts it too */
  Str entity;       /* for a side of a clash: a comment on any side of that entity accepts it */
} Part;

typedef struct {
  Str rule;
  Severity severity;
  bool is_guess; /* caps the severity at a warning */
  bool is_note;  /* no parse can tell whether it is a fault; this caps the severity at a note */
  bool is_beyond_git; /* --changed-since cannot tell whether a change has brought it about */
  bool breaks_build;  /* raises a warning to an error */
  Str waiver;         /* why it is no finding after all, if a guess excuses it */
  Str message, help;
  Place at;
  List *related;  /* sites */
  List *includes; /* the trigger, with `variant` */
  const Variant *variant;
  List *affected;  /* paths */
  List *platforms; /* variants: each platform that it is known to break */
  List *marks;
  List *parts;        /* by default, one for each mark */
  List *lacked;       /* parts: for a header that lacks includes, all the names that it misses */
  List *causes;       /* what it answers for in the ledger */
  List *words;        /* names whose change anywhere can give rise to it */
  List *chains;       /* for a clash: the #include sites that lead to each side */
  const Job *job;     /* the parse that a compiler rejects, or NULL */
  Str reproduce_flag; /* what plain clang needs to reject it too */
  const Fix *fix;     /* safe as it is */
  List *edits;        /* fixes that are safe only once a parse of the result has shown it */
  Str no_fix;         /* if it is of a kind that --fix can mend: why not this one */
  const Fault *fault;
  Str fingerprint;
} Finding;

/* Adds a finding whose first mark is `identity`, in the file of `at`; with NULL it has none yet. */
Finding *finding_add(List *findings, Place at, Str identity, Str message);
/* Does nothing if it has that mark in that file. */
void finding_mark(Finding *finding, Place at, Str identity);
/* Adds the part, or the condition to an equal one. */
void finding_part(Finding *finding, Part part, const Variant *variant);
/* Does nothing for no place, for the finding's own place, or for a place that it has. */
void finding_relate(Finding *finding, Place at, Str message);
/* Takes all its edits away, and says why. */
void finding_refuse_fix(Finding *finding, Str reason);
void finding_trigger(Finding *finding, const Project *project, const Compilation *compilation);

List *findings_sort(List *findings);
/* Makes one finding, with all their parts, of those that have one cause and macro setting. */
void findings_fold(List *findings, bool (*have_one_cause)(const Fault *, const Fault *));
/* Folds repeats and the findings in copies of a file, sorts, and sets the fingerprints. */
List *findings_finish(const Project *project, const List *findings);
Str mark_hash(Str rule, Str stable_path, Str identity, guint ordinal);

#endif
