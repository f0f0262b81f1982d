/* Standard output and standard error. */
#ifndef HDRCHECK_CLI_TERMINAL_H
#define HDRCHECK_CLI_TERMINAL_H

#include "checker/run/runner.h"

bool terminal_wants_colour(void);
/* A closed pipe fails without a message: its reader has what it wanted. */
bool terminal_write(const GString *text, GError **error);
/* One line on standard error, after the program's name. */
void terminal_say(const char *message);
/* Shows a line of progress, if standard error is a terminal. */
void terminal_progress(RunnerCounts *counts);
void terminal_clear_progress(void);

#endif
