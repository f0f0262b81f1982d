/* The command line. */
#ifndef HDRCHECK_CLI_OPTIONS_H
#define HDRCHECK_CLI_OPTIONS_H

#include "checker/model/settings.h"

typedef enum {
  ACTION_CHECK,
  ACTION_FIX,
  ACTION_DIFF,
  ACTION_INIT,
  ACTION_HELP,
  ACTION_VERSION,
  ACTION_LIST_RULES,
  ACTION_EXPLAIN,
} Action;

typedef struct {
  Action action;
  Str subject;        /* the rule to explain, or the configuration to write */
  Settings *settings; /* for the actions that check files */
} Invocation;

/* Reads the configuration too, and lays the command line over it. */
bool options_parse(int argc, char **argv, Invocation *invocation, GError **error);

#endif
