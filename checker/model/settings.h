/* What the user asked for: the configuration file with the command line laid over it. */
#ifndef HDRCHECK_MODEL_SETTINGS_H
#define HDRCHECK_MODEL_SETTINGS_H

#include "checker/base/path.h"
#include "checker/model/configuration.h"

typedef enum { SEVERITY_OFF, SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

const char *severity_name(Severity severity);
bool severity_parse(const char *name, Severity *severity);

/* One thing that can be varied: a macro, or a part of the platform. */
typedef struct {
  ChoiceKind kind; /* CHOICE_DEFINE for a macro */
  Str name;        /* that of its choices */
  List *choices;   /* those to try */
  List *needs;     /* the defines that go with it */
  List *macros;    /* for a part of the platform: the macros that show it */
  bool declared, changes_abi;
  bool fixed; /* never varied */
} Feature;

typedef enum { STATED_NOTHING, STATED_PUBLIC, STATED_PART } StatedRole;

typedef struct {
  List *globs;
  List *required;   /* defines */
  List *after;      /* headers, as written in #include */
  List *never_with; /* globs */
  Language language;
  StatedRole role;
} HeaderSettings;

typedef struct {
  Str name;
  List *globs;
} Program;

typedef struct {
  Str old_name;
  Str new_name; /* NULL if there is no successor; headers are in <brackets> */
  Str advice;
  bool fixable;
  bool builtin;
  bool is_of_dpcpp; /* holds only for a SYCL implementation that has made the rename */
  bool still_works; /* its use is a warning */
} Rename;

/* A preset, or a name for some flags. */
typedef struct {
  Str name;
  const List *flags; /* NULL for a preset */
} CrossTarget;

typedef struct {
  Str format, file; /* `file` is NULL for standard output */
} Output;

typedef struct {
  Str config_file;           /* NULL if there is none */
  Str home;                  /* the folder that baselines and fingerprints are relative to */
  List *paths;               /* absolute */
  List *excludes, *internal; /* globs */
  List *flags;               /* as flags_translate gives them */
  List *lost_flags;          /* those that were given, and cannot be applied */
  List *flag_files;          /* the response files that `flags` came from */
  List *with;
  List *architectures, *standards, *cross_targets;
  List *compilers; /* programs that judge the headers too */
  List *features;
  List *exclusive; /* lists of macro names, of which at most one is set */
  List *headers, *programs, *renames, *outputs;
  Map *severities; /* rule id to the Severity* that the user gave it */
  Str compile_commands, installed, baseline, write_baseline, changed_since, cache_dir;
  Severity fail_on;
  bool discover, share;
  bool paths_are_configured; /* they hold all that the configuration lists */
  Str shard_file;            /* to write; NULL for a whole run */
  guint shard, shards;       /* from 1 */
  List *merged;              /* shard files to read */
  Str digest;                /* of all that two runs must agree on to be parts of one */
  guint jobs, timeout_seconds, max_memory_mb;
} Settings;

enum { DEFAULT_TIMEOUT_SECONDS = 300, DEFAULT_MAX_MEMORY_MB = 4096 };

Settings *settings_new(void);
Feature *feature_find(const List *features, Str name);
/* A feature for that part of the platform, with a choice for each value. */
Feature *feature_of_platform(ChoiceKind kind, const List *values, bool is_declared);
/* Whether it is the standard, or a part of C++ to do without, and nobody has stated its values. */
bool feature_is_guessed_standard(const Feature *feature);
/* Finds the macro's feature, or adds one that has no choices yet. */
Feature *feature_ensure(List *features, Str name);

#endif
