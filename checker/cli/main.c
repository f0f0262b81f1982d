#include "checker/clang/parse.h"
#include "checker/cli/arguments.h"
#include "checker/cli/options.h"
#include "checker/cli/terminal.h"
#include "checker/diagnose/old_names.h"
#include "checker/gate/baseline_file.h"
#include "checker/gate/fixes.h"
#include "checker/gate/init.h"
#include "checker/gate/verdict.h"
#include "checker/project/setup.h"
#include "checker/run/pool.h"
#include "checker/run/worker.h"
#include "checker/schedule/schedule.h"
#include "reports/formats.h"
#include "rules/rule.h"

#include <signal.h>

enum { EXIT_TROUBLE = 2 };

static int inform(const Invocation *invocation, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  if (invocation->action == ACTION_HELP)
    arguments_help(out);
  if (invocation->action == ACTION_VERSION)
    g_string_printf(out, "hdrcheck %s (libclang %s)\n", HDRCHECK_VERSION, parse_libclang_version());
  for (const Rule *const *rule = rules; *rule; rule++) {
    const RuleInfo *info = &(*rule)->info;
    if (invocation->action == ACTION_LIST_RULES)
      g_string_append_printf(out, "%-24s %-8s %s\n", info->id, severity_name(info->severity),
                             info->summary);
    else if (invocation->action == ACTION_EXPLAIN && str_in(invocation->subject, info->id))
      g_string_printf(out, "# %s\n\n%s Default: %s.\n\n%s", info->id, info->summary,
                      severity_name(info->severity), info->explanation);
  }
  return terminal_write(out, error) ? 0 : EXIT_TROUBLE;
}

static const Facts *probe(void *runner, const List *flags) { return runner_probe(runner, flags); }

static List *run_jobs(void *runner, const List *jobs) {
  List *tasks = list_new(), *facts = list_new();
  EACH (const Job *, job, jobs)
    list_add(tasks, runner_add(runner, job, NULL, 1));
  runner_finish(runner);
  EACH (const Task *, task, tasks)
    list_add(facts, task_facts(task));
  return facts;
}

static Evidence *gather(const Settings *settings, Runner *runner, GError **error) {
  const Project *project =
      setup_project(settings, (Parser){.probe = probe, .run = run_jobs, .data = runner}, error);
  if (!project ||
      (settings->digest && !runner_begin_shards(runner, project_digest(project), error)))
    return NULL;
  Evidence *evidence = evidence_new(project, verdict_needs(settings));
  if (rule_is_on(&rule_deprecated_backend, settings))
    old_names_find(evidence);
  return schedule_run(evidence, runner, terminal_say, error) ? evidence : NULL;
}

static Report *judge(const Settings *settings, Baseline *baseline, Runner *runner, GError **error) {
  Evidence *evidence = gather(settings, runner, error);
  return evidence ? verdict_reach(evidence, baseline) : NULL;
}

static Report *check(const Settings *settings, Baseline *baseline, GError **error) {
  Runner *runner = runner_new(settings, terminal_progress);
  Report *report = judge(settings, baseline, runner, error);
  runner_stop(runner);
  terminal_clear_progress();
  if (!report)
    return NULL;
  report->parses = runner_counts(runner).parses;
  report->traces = runner_counts(runner).traces;
  report->from_cache = runner_counts(runner).from_cache;
  report->longest_chain = runner_counts(runner).longest_chain;
  report->libclang = parse_libclang_version();
  return report;
}

/* Files come first, so that a closed pipe does not cost them. */
static bool write_reports(const Report *report, GString *to_stdout, GError **error) {
  bool written = true;
  EACH (const Output *, output, report->evidence->project->settings->outputs) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool colour = !output->file && str_in(output->format, "text") && terminal_wants_colour();
    (colour ? format_text_in_colour : format_find(output->format))(report,
                                                                   output->file ? text : to_stdout);
    if (output->file)
      written &= file_write(output->file, text->str, text->len, written ? error : NULL);
  }
  return terminal_write(to_stdout, written ? error : NULL) && written;
}

/* Shards hold parses of the files as they were, so they are of no use after an edit. */
static const Settings *without_shards(const Settings *settings) {
  Settings *copy = COPY(*settings);
  copy->merged = list_new();
  copy->digest = NULL;
  return copy;
}

/* Returns the settings for the run that follows, or NULL on failure. */
static const Settings *write_fixes(const Settings *settings, const Plan *plan, GError **error) {
  if (!draft_can_write(plan->draft, error))
    return NULL;
  List *paths = draft_paths(plan->draft);
  EACH (Str, path, paths) {
    if (!draft_write(plan->draft, path, error))
      return NULL;
    terminal_say(str_f("changed %s", path_relative(path, path_cwd())));
  }
  terminal_say(str_f("fixed %s%s in %s", str_count(plan->fixed, "finding"),
                     plan->partly_fixed ? str_f(", and %u in part,", plan->partly_fixed) : "",
                     str_count(paths->len, "file")));
  return paths->len ? without_shards(settings) : settings;
}

/* With --diff there may be no report to say these things. */
static void say_what_is_left(const Report *report) {
  const Project *project = report->evidence->project;
  EACH (const Finding *, finding, report->findings)
    if (map_has(report->not_fixed, finding->fingerprint))
      terminal_say(str_f("%s:%ld: not fixed: %s [%s]", project_show(project, finding->at.file),
                         finding->at.line, (Str)map_get(report->not_fixed, finding->fingerprint),
                         finding->rule));
  EACH (const Remark *, remark, report->unchecked)
    terminal_say(
        str_f("%s was not checked: %s", project_show(project, remark->file), remark->reason));
}

static bool write_baseline(const Settings *settings, const Baseline *baseline, GError **error) {
  if (baseline && settings->write_baseline) {
    if (!baseline_file_write(baseline->file, baseline->entries, error))
      return false;
    terminal_say(str_f("wrote %s to %s", str_count(baseline->entries->len, "finding"),
                       path_relative(settings->write_baseline, path_cwd())));
  }
  return true;
}

/* Prints what was found, writes no baseline, and ends as the signal asks. */
static int stop_early(const Report *report) {
  g_autoptr(GString) to_stdout = g_string_new(NULL);
  if (report && report->evidence->is_interrupted)
    write_reports(report, to_stdout, NULL);
  terminal_say("interrupted");
  signal(pool_interruption(), SIG_DFL);
  raise(pool_interruption());
  return EXIT_TROUBLE;
}

/* A shard has no verdict. */
static int run_shard(const Settings *settings, GError **error) {
  Runner *runner = runner_new(settings, terminal_progress);
  bool is_written =
      gather(settings, runner, error) && !pool_interruption() && runner_write_shard(runner, error);
  runner_stop(runner);
  if (is_written)
    terminal_say(str_f("wrote shard %u of %u to %s; --merge gives the verdict", settings->shard,
                       settings->shards, path_relative(settings->shard_file, path_cwd())));
  if (pool_interruption())
    return stop_early(NULL);
  return is_written ? 0 : EXIT_TROUBLE;
}

static int run(const Invocation *invocation, GError **error) {
  const Settings *settings = invocation->settings;
  if (settings->shard_file)
    return run_shard(settings, error);
  bool is_stored =
      settings->baseline && (!settings->write_baseline || path_is_file(settings->write_baseline));
  List *entries = is_stored ? baseline_file_read(settings->baseline, error) : list_new();
  if (!entries)
    return EXIT_TROUBLE;
  Baseline *baseline = settings->baseline ? baseline_new(settings->baseline, entries) : NULL;
  if (invocation->action == ACTION_INIT && !init_may_write(invocation->subject, error))
    return EXIT_TROUBLE;
  Plan plan = {0};
  if (invocation->action == ACTION_FIX || invocation->action == ACTION_DIFF) {
    Checker checker = {.settings = without_shards(settings),
                       .baseline = baseline,
                       .judge = judge,
                       .progress = terminal_progress};
    if (!fixes_plan(&checker, &plan, error))
      return EXIT_TROUBLE;
  }
  if (invocation->action == ACTION_FIX && !(settings = write_fixes(settings, &plan, error)))
    return EXIT_TROUBLE;
  Report *report = check(settings, baseline, error);
  if (pool_interruption())
    return stop_early(report);
  if (!report)
    return EXIT_TROUBLE;
  if (invocation->action == ACTION_INIT) {
    if (!init_write(report, invocation->subject, error))
      return EXIT_TROUBLE;
    terminal_say(str_f("wrote %s; read it, then run hdrcheck",
                       path_relative(invocation->subject, path_cwd())));
    return 0;
  }
  g_autoptr(GString) to_stdout = g_string_new(NULL);
  report->not_fixed = plan.not_fixed;
  if (invocation->action == ACTION_DIFF)
    draft_diff(plan.draft, to_stdout);
  if (!settings->outputs->len)
    say_what_is_left(report);
  bool done = write_baseline(settings, baseline, error) && write_reports(report, to_stdout, error);
  return done ? report_exit_status(report) : EXIT_TROUBLE;
}

int main(int argc, char **argv) {
  /* Both then show as a write that failed. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  if (argc == 2 && strcmp(argv[1], POOL_WORKER_ARGUMENT) == 0)
    return worker_main();
  g_autoptr(GError) error = NULL;
  Invocation invocation;
  int status = EXIT_TROUBLE;
  if (options_parse(argc, argv, &invocation, &error))
    status =
        invocation.action >= ACTION_HELP ? inform(&invocation, &error) : run(&invocation, &error);
  if (error)
    terminal_say(error->message);
  return status;
}
