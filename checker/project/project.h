/* The files under check, and what is known of them before any is parsed. It does not change once
 * setup_project has returned it. */
#ifndef HDRCHECK_PROJECT_PROJECT_H
#define HDRCHECK_PROJECT_PROJECT_H

#include "checker/model/settings.h"
#include "checker/source/macros.h"

typedef enum { UNIT_HEADER, UNIT_SOURCE, UNIT_VENDOR } UnitKind;

typedef struct {
  Str path;
  bool is_executable; /* as far as the build's files show */
} Target;

/* A file that can get parses of its own. A source is one unit for each way that it is built. */
typedef struct {
  guint index;
  UnitKind kind;
  Str path;                /* real */
  Str spelling;            /* as a user would include it, without brackets */
  Str operand;             /* what follows #include; NULL if no #include can name it */
  Str set;                 /* for a vendor header: the --with name that brought it */
  Language language;       /* if the configuration gives it */
  const List *flags;       /* from the compilation database, or NULL; interned */
  const List *search_path; /* clang's under those flags, with every toolkit; interned */
  const Variant *required; /* the macros that it needs to compile at all */
  List *after, *never_with;
  const List *own_files; /* itself and the shipped files that it can include, under any setting */
  unsigned toolkits;     /* the signs of the toolkits in any branch that it reaches */
  /* For a header: a bit for the language of each source that always includes it. */
  unsigned includers;
  /* For a header: choices for the standards, and the parts of C++, that its own files test for. */
  const List *tested_platforms;
  List *targets; /* for a source: the build targets that it is in */

  bool is_for_another_sycl; /* it is included only in branches for another implementation */
  StatedRole stated_role;

  /* The define that its own #error asks for, which is then among `required`. */
  const Choice *opt_in;
} Unit;

typedef struct {
  Str file, reason;
} Remark;

typedef struct {
  const Settings *settings;
  struct Toolchain *toolchain;
  const struct LanguageUsers *language_users;
  List *checked_paths; /* real */
  List *roots;
  List *late_roots; /* those of them that <...> searches only after the system's folders */
  List *units;      /* sorted by path, vendor headers last */
  Map *unit_by_path;
  Map *files;        /* real path to the path by which it was found, for all below checked_paths */
  Map *original;     /* a byte-for-byte copy of a header to the first file with those bytes */
  List *own_folders; /* files below these are the project's... */
  List *foreign_folders;      /* ...unless they are below these */
  List *skipped, *unreadable; /* remarks */
  MacroIndex *macros;         /* of the checked files and all their `own_files` */
  List *features; /* the declared ones; a part of the platform is one if any value is stated */
  List *judges;   /* other compilers */
  const struct Install *install; /* NULL without --installed */
  Map *build_defines; /* the names of the macros that the database defines for some header */
  List *lost_flags;   /* those that may matter, and are not applied */
  List *flag_files;   /* the database and the response files */
  Map *ownership;     /* remembers project_ships and project_owns */
} Project;

Unit *project_unit(const Project *project, Str path);
/* Whether the file is below a checked path, and not excluded. */
bool project_checks(const Project *project, Str path);
/* Whether the file is the project's and no system's or toolkit's, even if it is excluded. */
bool project_ships(const Project *project, Str path);
/* Whether it ships the file and has not excluded it: a compiler's error is then placed there. */
bool project_owns(const Project *project, Str path);
bool project_excludes(const Project *project, Str path);
/* The file and the shipped files that it can include. */
List *project_reach(const Project *project, Str path, const List *search_path);
/* Those of them that it includes under no condition. */
List *project_sure_reach(const Project *project, Str path, const List *search_path);
/* Relative to the working directory if the file is below it. */
Str project_show(const Project *project, Str path);
/* The same in every checkout. */
Str project_stable_path(const Project *project, Str path);
/* The file as an #include would name it. */
Str project_spell(const Project *project, Str path);
Str project_original(const Project *project, Str path);
/* How many of the choices were discovered rather than declared. */
guint project_guesses(const Project *project, const Variant *variant);
/* Whether a choice of the platform was guessed. */
bool project_guesses_platform(const Project *project, const Variant *variant);
/* The variant with all that its macros need; NULL if they may not be set together. */
const Variant *project_complete(const Project *project, const Variant *variant);
/* Whether the configuration says that the header is only a part of its includers. */
bool unit_is_internal(const Unit *unit);
/* By the path at which it was found, or as an #include would name it. */
bool unit_matches(const Project *project, const Unit *unit, const List *globs);
/* The variant, with the macros that the unit requires. Any value will do for a bare name. */
const Variant *unit_variant(const Unit *unit, const Variant *variant);
/* Whether either is never to be combined with the other. False if one is NULL. */
bool units_kept_apart(const Project *project, const Unit *a, const Unit *b);
/* Of the names and the contents of its files, the same in every checkout. */
Str project_digest(const Project *project);
Remark *remark_new(Str file, Str reason);

#endif
