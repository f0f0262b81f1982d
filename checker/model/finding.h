/* What rules return and reports print. Places hold real paths; reports shorten them. */
#ifndef HDRCHECK_MODEL_FINDING_H
#define HDRCHECK_MODEL_FINDING_H

#include "checker/ledger/evidence.h"

/* Replaces `length` bytes on one line. */
typedef struct {
  Place at;
  long length;
  Str replacement;
} Fix;

/* One thing that is wrong, named so that the name outlives moved lines. A finding that folds
   several has a mark for each, so that a baseline can tell when one more has joined them. */
typedef struct {
  Site site;
  Str identity;
  Str hash; /* set by findings_finish */
} Mark;

typedef struct {
  Str rule;
  Severity severity;
  bool is_guess; /* caps the severity at a warning */
  Str message, help;
  Place at;
  List *related;            /* sites */
  List *includes, *defines; /* the trigger */
  List *affected;           /* paths */
  List *marks;
  List *words;        /* names whose change anywhere can give rise to it */
  List *chains;       /* for a clash: the #include sites that lead to each side */
  const Job *job;     /* the parse that a compiler rejects, or NULL */
  Str reproduce_flag; /* what plain clang needs to reject it too */
  const Fix *fix;
  const Fault *fault;
  Str fingerprint;
} Finding;

/* Adds a finding whose first mark is `identity`, in the file of `at`. */
Finding *finding_add(List *findings, Place at, Str identity, Str message);
void finding_mark(Finding *finding, Place at, Str identity, Str message);
/* Does nothing for no place, for the finding's own place, or for a place that it has. */
void finding_relate(Finding *finding, Place at, Str message);
void finding_trigger(Finding *finding, const Project *project, const Scene *scene);
List *findings_sort(List *findings);
/* Makes one finding, with all their marks, of those that have one cause and macro setting. */
void findings_fold(List *findings, bool (*have_one_cause)(const Fault *, const Fault *));
/* Folds repeats and the findings in copies of a file, sorts, and sets the fingerprints. */
List *findings_finish(const Project *project, const List *findings);

/* The outcome of a run. */
typedef struct {
  const Evidence *evidence;
  List *findings;
  List *unchecked; /* remarks */
  List *accepted;  /* findings that a comment or the baseline silenced */
  List *rules;     /* RuleInfo, for the rules that ran */
  guint parses, from_cache;
  Str libclang;
} Report;

typedef struct {
  const char *id;
  Severity severity;
  const char *summary;
  const char *explanation; /* Markdown */
} RuleInfo;

guint report_count(const Report *report, Severity severity);
/* The findings, the most severe first. */
List *report_by_severity(const Report *report);
guint report_count_units(const Report *report, UnitKind kind);

#endif
