/* Splits the command line into options, paths and compiler flags. */
#ifndef HDRCHECK_CLI_ARGUMENTS_H
#define HDRCHECK_CLI_ARGUMENTS_H

#include "checker/base/base.h"

#define HEADING(text)
#define OPTION(id, name, value, help) OPTION_##id,
typedef enum {
#include "checker/cli/arguments.def"
  OPTION_COUNT
} Option;
#undef OPTION
#undef HEADING

typedef struct {
  List *values[OPTION_COUNT]; /* NULL for an option that was not given */
  List *paths, *flags;
} Arguments;

bool arguments_parse(int argc, char **argv, Arguments *arguments, GError **error);
const char *arguments_name(Option option);
void arguments_help(GString *out);

#endif
