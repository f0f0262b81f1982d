#include "checker/cli/terminal.h"

#include "checker/base/encode.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { PROGRESS_INTERVAL_MS = 100, LOG_INTERVAL_SECONDS = 30 };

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

void terminal_say(const char *message) {
  terminal_clear_progress();
  fprintf(stderr, "hdrcheck: %s\n", encode_line(message));
}

static Str describe_progress(const RunnerCounts *counts, gint64 now) {
  enum { SURE_AFTER_SECONDS = 2, MINUTE = 60 };
  double spent = (double)(now - counts->asked_at) / G_USEC_PER_SEC,
         done = (double)(counts->weight_asked - counts->weight_pending);
  double left =
      done > 0 && spent >= SURE_AFTER_SECONDS ? spent * (double)counts->weight_pending / done : 0;
  Str estimate = "";
  if (left >= 2 * MINUTE)
    estimate = str_f(", about %.0f minutes left", left / MINUTE);
  else if (left >= 1)
    estimate = str_f(", about %.0f s left", left);
  return str_f("hdrcheck: %s: %u of %u parses%s (%u so far)", counts->stage,
               counts->asked - counts->pending, counts->asked, estimate,
               counts->parses + counts->traces + counts->from_cache);
}

void terminal_progress(RunnerCounts *counts) {
  gint64 now = g_get_monotonic_time();
  bool is_live = is_terminal(STDERR_FILENO);
  gint64 interval = is_live ? PROGRESS_INTERVAL_MS * G_TIME_SPAN_MILLISECOND
                            : LOG_INTERVAL_SECONDS * G_TIME_SPAN_SECOND;
  /* A log gets no line for a run that is over soon. */
  if (!is_live && !counts->shown_at)
    counts->shown_at = now;
  if (now - counts->shown_at < interval)
    return;
  counts->shown_at = now;
  fprintf(stderr, is_live ? "\r\033[K%s" : "%s\n", describe_progress(counts, now));
}

void terminal_clear_progress(void) {
  if (is_terminal(STDERR_FILENO))
    fputs("\r\033[K", stderr);
}
