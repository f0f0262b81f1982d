/* Takes each unit's flags from compile_commands.json. */
#ifndef HDRCHECK_PROJECT_COMPDB_H
#define HDRCHECK_PROJECT_COMPDB_H

#include "checker/project/project.h"

typedef struct {
  Str file; /* real */
  const List *flags;
  List *flag_files; /* the database, and the response files */
  Str problem;      /* why the flags cannot be had */
  Str target;       /* the build target, where the output's name shows it */
} Command;

/* `where` is the file or its folder. Returns the commands, in the file's order. */
List *compdb_read(Str where, GError **error);
List *compdb_parse(const char *json, Str file, GError **error);
/* A source gets its own flags, and a header those of a source that includes it. */
void compdb_apply(Project *project, const List *commands);

#endif
