#include "checker/run/external.h"

#include "checker/base/path.h"
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

/* As `a.h:3:5: error: text`, nvcc's `a.h(3): error: text`, and `from a.h:3,`. */
#define PLACED_LINE                                                                                \
  "^(?:In file included from | +from )?(\\S.*?)(?::(\\d+)(?::(\\d+))?|\\((\\d+)\\))[:,] "          \
  "*(?:(fatal error|catastrophic error|error|warning|note)[^:]*: )?(.*)$"

static Str group(const GMatchInfo *match, int number) {
  Str text = str_take(g_match_info_fetch(match, number));
  return text ? text : str("");
}

/* Compilers print what leads to an error ahead of it. Here that becomes its notes. */
static void read_diagnostics(const char *output, Facts *facts) {
  g_autoptr(GRegex) placed = g_regex_new(PLACED_LINE, G_REGEX_RAW, 0, NULL);
  List *context = list_new();
  bool is_in_error = false;
  EACH (Str, line, list_split(output, "\n")) {
    g_autoptr(GMatchInfo) match = NULL;
    Str file = g_regex_match(placed, line, 0, &match) ? path_real(group(match, 1)) : NULL;
    if (!file || !path_is_file(file))
      continue;
    Str level = group(match, 5);
    Diag diag = {.level = strstr(level, "error") ? DIAG_ERROR : DIAG_NOTE,
                 .text = *group(match, 6) ? group(match, 6) : str("included from here"),
                 .at = {file, strtol(group(match, *group(match, 2) ? 2 : 4), NULL, 10),
                        MAX(strtol(group(match, 3), NULL, 10), 1)}};
    is_in_error = str_in(level, "note") || !*level ? is_in_error : diag.level == DIAG_ERROR;
    if (!*level) {
      list_add(context, COPY(diag));
      continue;
    }
    if (is_in_error) {
      FACTS_ADD(facts->diags, diag);
      list_add_all(facts->diags, diag.level == DIAG_ERROR ? context : NULL);
    }
    context = list_new();
  }
}

/* From a rule for make. One name that cannot be made out leaves none, and so nothing is cached. */
static void read_entries(const char *rule, Facts *facts) {
  g_auto(GStrv) names = NULL;
  const char *colon = strchr(rule, ':');
  if (!colon || !g_shell_parse_argv(colon + 1, NULL, &names, NULL))
    return;
  for (guint i = 0; names[i]; i++) {
    Entry entry = {.path = path_real(names[i]), .parent = -1};
    if (!entry.path) {
      facts->entries = NULL;
      return;
    }
    if (path_is_file(entry.path))
      FACTS_ADD(facts->entries, entry);
  }
}

static void end_with_worker(void *data G_GNUC_UNUSED) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

Facts *external_run(const Job *job) {
  int descriptor = memfd_create("rule", MFD_CLOEXEC), status = 0;
  Str rule_file = str_f("/proc/%d/fd/%d", getpid(), descriptor);
  List *command = list_concat(job->command, list_of("-MD", "-MF", rule_file, NULL));
  list_add(command, NULL);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
  g_autofree char *output = NULL, *rule = NULL;
  g_autoptr(GError) error = NULL;
  Facts *facts = NEW(Facts);
  const char *name = path_name(list_first(command));
  if (g_spawn_sync(NULL, (char **)command->pdata, environment, G_SPAWN_STDOUT_TO_DEV_NULL,
                   end_with_worker, NULL, NULL, &output, &status, &error)) {
    read_diagnostics(status ? output : "", facts);
    if (g_file_get_contents(rule_file, &rule, NULL, NULL))
      read_entries(status ? "" : rule, facts);
  }
  close(descriptor);
  if (error)
    return facts_failed(str_f("%s failed: %s", name, error->message));
  if (status && !facts->diags)
    return facts_failed(str_f("%s failed: %s", name,
                              *output ? str_n(output, strcspn(output, "\n")) : "it said nothing"));
  return facts;
}
