#include "checker/cli/terminal.h"

#include "checker/base/encode.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { PROGRESS_INTERVAL_MS = 100 };

static gint64 last_progress;

static bool is_terminal(int descriptor) {
  return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool terminal_wants_colour(void) {
  const char *refusal = g_getenv("NO_COLOR");
  return is_terminal(STDOUT_FILENO) && !(refusal && *refusal);
}

bool terminal_write(const GString *text, GError **error) {
  if (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0)
    return true;
  return errno != EPIPE && fail(error, "cannot write to standard output: %s", g_strerror(errno));
}

void terminal_say(const char *message) { fprintf(stderr, "hdrcheck: %s\n", encode_line(message)); }

void terminal_progress(const RunnerCounts *counts) {
  gint64 now = g_get_monotonic_time();
  if (now - last_progress < PROGRESS_INTERVAL_MS * G_TIME_SPAN_MILLISECOND ||
      !is_terminal(STDERR_FILENO))
    return;
  last_progress = now;
  fprintf(stderr, "\r\033[Khdrcheck: %u parses done, %u waiting",
          counts->parses + counts->traces + counts->from_cache, counts->pending);
}

void terminal_clear_progress(void) {
  if (last_progress)
    fputs("\r\033[K", stderr);
}
