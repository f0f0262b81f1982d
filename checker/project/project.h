/* The files under check, and what is known of them before any rule runs. */
#ifndef HDRCHECK_PROJECT_PROJECT_H
#define HDRCHECK_PROJECT_PROJECT_H

#include "checker/model/settings.h"

typedef enum { UNIT_HEADER, UNIT_SOURCE, UNIT_VENDOR } UnitKind;

/* A file that gets parses of its own. */
typedef struct {
  guint index;
  UnitKind kind;
  Str path;     /* real */
  Str spelling; /* as a user would include it, without brackets */
  Str operand;  /* what follows #include; NULL if no #include can name it */
  Str set;      /* for a vendor header: the --with name that brought it */
  Language language;
  bool language_is_given;
  const List *flags; /* from the compilation database, or NULL; shared between units */
  List *required, *after, *never_with;
  List *aids;  /* operands of headers that it lacks, put first so that checking can go on */
  List *focus; /* itself, and the files that are checked as part of it */
  const List *own_files; /* the project's files that it can include, under any setting */
  List *targets;         /* for a source: the build targets that it is in */
  bool is_private;
  bool is_for_another_system; /* checked alone, but not with others */
  bool out_of_scope;          /* --changed-since: no change can affect it */
  List *trials;
} Unit;

typedef struct {
  Str file, reason;
} Remark;

typedef struct {
  const Settings *settings;
  List *checked_paths; /* real */
  List *roots;
  List *units; /* sorted by path, vendor headers last */
  Map *unit_by_path;
  Map *files;        /* real path to the path by which it was found, for all below checked_paths */
  Map *original;     /* a byte-for-byte copy of a header to the first file with those bytes */
  List *own_folders; /* files below these are the project's... */
  List *foreign_folders;      /* ...unless they are below these */
  List *skipped, *unreadable; /* remarks */
  List *features;
  /* --changed-since: the changed files and the words on changed lines. Else NULL. */
  Map *touched_files, *touched_words;
  Map *owned; /* remembers project_owns */
} Project;

Unit *project_unit(const Project *project, Str path);
/* Whether the file is below a checked path, and not excluded. */
bool project_checks(const Project *project, Str path);
/* Whether the file is the project's to mend, checked or not. */
bool project_owns(const Project *project, Str path);
bool project_excludes(const Project *project, Str path);
/* Relative to the working directory if the file is below it. */
Str project_show(const Project *project, Str path);
/* The same in every checkout. */
Str project_stable_path(const Project *project, Str path);
/* The file as an #include would name it. */
Str project_spell(const Project *project, Str path);
Str project_original(const Project *project, Str path);
bool project_declares(const Project *project, Str define);
/* Whether the defines may be set together. */
bool project_allows(const Project *project, const List *defines);
/* By the path at which it was found, or as an #include would name it. */
bool unit_matches(const Project *project, const Unit *unit, const List *globs);
/* Whether either is never to be combined with the other. False if one is NULL. */
bool units_kept_apart(const Project *project, const Unit *a, const Unit *b);

Remark *remark_new(Str file, Str reason);

#endif
