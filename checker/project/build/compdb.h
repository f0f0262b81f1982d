/* Reads compile_commands.json. */
#ifndef HDRCHECK_PROJECT_BUILD_COMPDB_H
#define HDRCHECK_PROJECT_BUILD_COMPDB_H

#include "checker/project/project.h"

typedef struct {
  Str file; /* real */
  const List *flags;
  List *flag_files; /* the database, and the response files */
  List *lost_flags;
  Str problem; /* why the flags cannot be had */
  Str output;
  const Target *target; /* where the output's name shows it */
} Command;

/* `where` is the file or its folder. Returns the commands, in the file's order. */
List *compdb_read(Str where, GError **error);
List *compdb_parse(const char *json, Str file, GError **error);

#endif
