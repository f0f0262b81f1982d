/* One file changes another's result by being included in it, or through this record. It holds all
   that setup and the roles decide from the project's text as a whole. Each value is a description
   that serves only for comparing, so that --changed-since can tell what a change has altered. */
#ifndef HDRCHECK_PROJECT_DECISIONS_H
#define HDRCHECK_PROJECT_DECISIONS_H

#include "checker/project/project.h"

typedef struct {
  Str for_all;     /* the include roots, the stand-ins' includes, and SYCL's backends */
  Map *by_feature; /* by macro: the settings that are tried for it */
  Map *defined;    /* the macros that some file defines, which are no user's to give */
  Map *by_file;    /* how other files include it, which decides its role, language and flags */
} Decisions;

/* Decides as if the project had these `files`, with the texts that text_get now gives. `outside`
   indexes the other files that parses enter. */
Decisions decisions_make(const Project *project, Map *files, const MacroIndex *outside);

#endif
