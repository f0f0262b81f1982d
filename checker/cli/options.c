#include "checker/cli/options.h"

#include "checker/cli/arguments.h"
#include "checker/cli/config.h"
#include "checker/model/wire.h"
#include "checker/project/build/flags.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/cross_targets.h"
#include "checker/project/toolchain/standards.h"
#include "checker/source/text.h"
#include "reports/formats.h"
#include "rules/rule.h"

#include <sched.h>

enum { JOB_LIMIT = 512, SHARD_LIMIT = 1000 };

/* A container may be granted fewer cores than it can see. */
static guint usable_cores(void) {
  cpu_set_t set;
  guint64 cores =
      sched_getaffinity(0, sizeof set, &set) == 0 ? (guint)CPU_COUNT(&set) : g_get_num_processors();
  g_autofree char *limit = NULL;
  char *rest = NULL;
  guint64 quota = g_file_get_contents("/sys/fs/cgroup/cpu.max", &limit, NULL, NULL)
                      ? g_ascii_strtoull(limit, &rest, 10)
                      : 0;
  guint64 period = quota ? g_ascii_strtoull(rest, NULL, 10) : 0;
  return period ? MIN(cores, (quota + period - 1) / period) : cores;
}

static bool check_rule(Str id, GError **error) {
  return rule_find(id) ||
         fail(error, "unknown rule '%s'; did you mean '%s'? --list-rules lists them", id,
              str_nearest(id, rule_ids()));
}

static bool read_rules(const List *values, List *ids, GError **error) {
  EACH (Str, id, list_split(list_join(values, ","), ",")) {
    Str trimmed = str_take(g_strstrip(g_strdup(id)));
    if (!check_rule(trimmed, error))
      return false;
    list_add(ids, trimmed);
  }
  return true;
}

static bool choose_rules(const Arguments *arguments, Settings *settings, GError **error) {
  List *only = list_new(), *ignored = list_new();
  if (!read_rules(arguments->values[OPTION_ONLY], only, error) ||
      !read_rules(arguments->values[OPTION_IGNORE], ignored, error))
    return false;
  bool any = false;
  EACH (Str, id, rule_ids()) {
    Severity severity = rule_severity(rule_find(id), settings);
    if (list_has(ignored, id) || (arguments->values[OPTION_ONLY] && !list_has(only, id)))
      severity = SEVERITY_OFF;
    else if (list_has(only, id) && severity == SEVERITY_OFF)
      severity = rule_find(id)->info.severity;
    map_set(settings->severities, id, COPY(severity));
    any |= severity != SEVERITY_OFF;
  }
  return any || fail(error, "every rule is off, so there is nothing to check");
}

static bool read_features(const List *defines, Settings *settings, GError **error) {
  Map *seen = map_new();
  EACH (Str, define, defines) {
    if (!config_is_define(define))
      return fail(error, "--feature takes MACRO or MACRO=VALUE, not '%s'", define);
    Feature *feature = feature_ensure(settings->features, define_name(define));
    feature->declared = true;
    feature->fixed = false;
    if (define != feature->name && map_add(seen, feature))
      feature->choices = list_new();
    if (define != feature->name)
      list_add_once(feature->choices, choice_define(define));
  }
  return true;
}

static bool read_outputs(const Arguments *arguments, Action action, Settings *settings,
                         GError **error) {
  Map *targets = map_new();
  if (action == ACTION_DIFF)
    map_add(targets, NULL);
  EACH (Str, value, arguments->values[OPTION_FORMAT]) {
    const char *file = strchr(value, '=');
    Output output = {.format = define_name(value),
                     .file = file && strcmp(file, "=-") != 0 ? str(file + 1) : NULL};
    if (!format_find(output.format))
      return fail(error, "unknown format '%s'; the formats are %s", output.format,
                  list_join(format_names(), ", "));
    if (output.file && !*output.file)
      return fail(error, "--format %s needs a file after the =", value);
    if (!map_add(targets, output.file ? path_absolute(output.file, path_cwd()) : NULL))
      return fail(error,
                  "two reports would go to %s; give each a file of its own, as in --format %s=FILE",
                  output.file ? output.file : "standard output", output.format);
    list_add(settings->outputs, COPY(output));
  }
  Output text = {.format = str("text")};
  if (!settings->outputs->len && action != ACTION_DIFF)
    list_add(settings->outputs, COPY(text));
  return true;
}

static bool read_count(const Arguments *arguments, Option option, guint most, guint *into,
                       GError **error) {
  Str text = list_last(arguments->values[option]);
  guint64 number = *into;
  if (text && !g_ascii_string_to_unsigned(text, 10, 1, most, &number, NULL))
    return fail(error, "%s takes a whole number from 1 to %u, not '%s'", arguments_name(option),
                most, text);
  *into = number;
  return true;
}

static Str path_option(const Arguments *arguments, Option option, Str otherwise) {
  Str path = list_last(arguments->values[option]);
  return path ? path_absolute(path, path_cwd()) : otherwise;
}

/* The first folder on the search path wins, and the last of most other flags. */
static bool read_flags(const Arguments *arguments, Settings *settings, GError **error) {
  FlagSource source = {.folder = path_cwd(),
                       .is_from_user = true,
                       .response_files = settings->flag_files,
                       .lost = settings->lost_flags};
  List *given = flags_translate(arguments->flags, &source, error), *folders = list_new();
  EACH (Str, flag, given)
    list_add(str_starts_with_any(flag, "-I -isystem -iquote") ? folders : settings->flags, flag);
  settings->flags = list_concat(folders, settings->flags);
  return given != NULL;
}

/* `otherwise` if the option was not given. */
static List *list_option(const Arguments *arguments, Option option, List *otherwise) {
  return arguments->values[option] ? list_split(list_join(arguments->values[option], ","), ",")
                                   : otherwise;
}

static bool read_platforms(const Arguments *arguments, Settings *settings, GError **error) {
  EACH (Str, name,
        settings->architectures = list_option(arguments, OPTION_GPU_ARCH, settings->architectures))
    if (!architecture_language(name))
      return fail(error, "--gpu-arch takes names such as sm_90 or gfx90a, not '%s'", name);
  EACH (Str, name, settings->standards = list_option(arguments, OPTION_STD, settings->standards))
    if (!standard_number(name))
      return fail(error, "--std takes names such as c99, c++17 or gnu++20, not '%s'", name);
  List *targets = list_new();
  EACH (Str, name, list_option(arguments, OPTION_TARGET, NULL)) {
    CrossTarget preset = {.name = name};
    if (!cross_target_find(settings, name) && !str_in(name, CROSS_TARGET_PRESETS))
      return fail(error,
                  "--target takes %s, or a name under 'targets' in " CONFIG_NAME ", not '%s'",
                  list_join(list_split(CROSS_TARGET_PRESETS, " "), ", "), name);
    list_add(targets,
             cross_target_find(settings, name) ? cross_target_find(settings, name) : COPY(preset));
  }
  settings->cross_targets = targets->len ? targets : settings->cross_targets;
  EACH (Str, name, arguments->values[OPTION_COMPILER])
    list_add_once(settings->compilers, name);
  settings->installed = path_option(arguments, OPTION_INSTALLED, settings->installed);
  return true;
}

static bool read_values(const Arguments *arguments, Settings *settings, GError **error) {
  EACH (Str, pattern, arguments->values[OPTION_EXCLUDE])
    list_add(settings->excludes, glob_new(pattern, path_cwd()));
  EACH (Str, pattern, arguments->values[OPTION_INTERNAL])
    list_add(settings->internal, glob_new(pattern, path_cwd()));
  EACH (Str, name, arguments->values[OPTION_WITH])
    list_add_once(settings->with, name);
  settings->discover &= !arguments->values[OPTION_NO_DISCOVER];
  settings->share = !arguments->values[OPTION_NO_SHARE];
  settings->compile_commands = path_option(arguments, OPTION_DATABASE, settings->compile_commands);
  settings->write_baseline = path_option(arguments, OPTION_WRITE_BASELINE, NULL);
  settings->baseline = settings->write_baseline
                           ? settings->write_baseline
                           : path_option(arguments, OPTION_BASELINE, settings->baseline);
  settings->changed_since = list_last(arguments->values[OPTION_CHANGED_SINCE]);
  if (!arguments->values[OPTION_NO_CACHE])
    settings->cache_dir =
        path_option(arguments, OPTION_CACHE_DIR, path_join(g_get_user_cache_dir(), "hdrcheck"));
  Str fail_on = list_last(arguments->values[OPTION_FAIL_ON]);
  if (fail_on &&
      (!severity_parse(fail_on, &settings->fail_on) || settings->fail_on == SEVERITY_OFF))
    return fail(error, "--fail-on takes error, warning or note, not '%s'", fail_on);
  settings->jobs = usable_cores();
  return read_count(arguments, OPTION_JOBS, JOB_LIMIT, &settings->jobs, error) &&
         read_count(arguments, OPTION_TIMEOUT, G_MAXINT32, &settings->timeout_seconds, error) &&
         read_count(arguments, OPTION_MAX_MEMORY, G_MAXINT32, &settings->max_memory_mb, error);
}

/* All that decides what is checked. Where a run's own files go does not. */
static Str digest_options(const Arguments *arguments, const Settings *settings) {
  g_autoptr(GString) all =
      g_string_new(settings->config_file ? text_get(settings->config_file)->bytes : "");
  static const Option deciding[] = {OPTION_FEATURE,  OPTION_NO_DISCOVER, OPTION_WITH,
                                    OPTION_GPU_ARCH, OPTION_STD,         OPTION_TARGET,
                                    OPTION_COMPILER, OPTION_EXCLUDE,     OPTION_INTERNAL,
                                    OPTION_ONLY,     OPTION_IGNORE,      OPTION_CHANGED_SINCE};
  List *words = list_concat(settings->paths, settings->flags);
  list_add_all(words, list_of(settings->compile_commands, NULL));
  list_add_all(words, list_of(settings->installed, NULL));
  for (size_t i = 0; i < G_N_ELEMENTS(deciding); i++)
    list_add_all(words, arguments->values[deciding[i]]
                            ? list_concat(list_of(arguments_name(deciding[i]), NULL),
                                          arguments->values[deciding[i]])
                            : NULL);
  EACH (Str, word, words)
    wire_append_text(all, word, settings->home);
  return str_digest(all->str, all->len, 32);
}

static bool read_shards(const Arguments *arguments, Action action, Settings *settings,
                        GError **error) {
  Str shard = list_last(arguments->values[OPTION_SHARD]);
  EACH (Str, path, arguments->values[OPTION_MERGE])
    list_add(settings->merged, path_absolute(path, path_cwd()));
  settings->digest = shard || settings->merged->len ? digest_options(arguments, settings) : NULL;
  if (!shard)
    return true;
  const List *numbers = list_split(define_name(shard), "/");
  guint64 index = 0, count = 0;
  if (numbers->len != 2 || !strchr(shard, '=') || !strchr(shard, '=')[1] ||
      !g_ascii_string_to_unsigned(list_last(numbers), 10, 1, SHARD_LIMIT, &count, NULL) ||
      !g_ascii_string_to_unsigned(list_first(numbers), 10, 1, count, &index, NULL))
    return fail(error, "--shard takes I/N=FILE, with I from 1 to N and N up to %d, not '%s'",
                SHARD_LIMIT, shard);
  if (action || settings->merged->len || settings->write_baseline)
    return fail(error, "a shard only writes its file; give --merge, --write-baseline, --fix, "
                       "--diff or --init to the run that merges");
  settings->shard = index;
  settings->shards = count;
  settings->shard_file = path_absolute(strchr(shard, '=') + 1, path_cwd());
  return true;
}

static bool read_action(const Arguments *arguments, Invocation *invocation, GError **error) {
  static const Option options[] = {
      [ACTION_FIX] = OPTION_FIX,         [ACTION_DIFF] = OPTION_DIFF,
      [ACTION_INIT] = OPTION_INIT,       [ACTION_HELP] = OPTION_HELP,
      [ACTION_VERSION] = OPTION_VERSION, [ACTION_LIST_RULES] = OPTION_LIST_RULES,
      [ACTION_EXPLAIN] = OPTION_EXPLAIN};
  for (Action action = ACTION_FIX; action < G_N_ELEMENTS(options); action++) {
    if (!arguments->values[options[action]] || invocation->action == ACTION_HELP)
      continue;
    if (invocation->action && action != ACTION_HELP)
      return fail(error, "%s and %s do not go together",
                  arguments_name(options[invocation->action]), arguments_name(options[action]));
    invocation->action = action;
  }
  if (invocation->action && invocation->action < ACTION_HELP &&
      arguments->values[OPTION_WRITE_BASELINE])
    return fail(error, "%s and --write-baseline do not go together; run one after the other",
                arguments_name(options[invocation->action]));
  invocation->subject = list_last(arguments->values[OPTION_EXPLAIN]);
  return !invocation->subject || check_rule(invocation->subject, error);
}

static bool read_paths_and_config(const Arguments *arguments, Invocation *invocation,
                                  GError **error) {
  Settings *settings = invocation->settings;
  List *paths = list_new();
  EACH (Str, path, arguments->paths) {
    if (!*path)
      return fail(error, "a PATH is empty");
    list_add(paths, path_absolute(path, path_cwd()));
  }
  Str repository = path_find_above(path_cwd(), ".git"),
      config = path_option(arguments, OPTION_CONFIG, config_find(paths));
  settings->home = repository ? repository : path_cwd();
  if (invocation->action == ACTION_INIT) {
    invocation->subject = path_option(arguments, OPTION_CONFIG, path_join(path_cwd(), CONFIG_NAME));
    settings->home = path_folder(invocation->subject);
    if (!paths->len && path_is_folder("include"))
      list_add(paths, path_join(path_cwd(), "include"));
  } else if (config && !config_read(settings, config, error)) {
    return false;
  }
  settings->paths_are_configured =
      settings->paths->len && (!paths->len || list_has_all(paths, settings->paths));
  settings->paths = paths->len ? paths : settings->paths;
  return settings->paths->len ||
         fail(
             error,
             "nothing to check: give a PATH, as in 'hdrcheck include', or 'paths' in " CONFIG_NAME);
}

bool options_parse(int argc, char **argv, Invocation *invocation, GError **error) {
  Arguments arguments;
  *invocation = (Invocation){.action = ACTION_CHECK, .settings = settings_new()};
  Settings *settings = invocation->settings;
  if (!arguments_parse(argc, argv, &arguments, error) ||
      !read_action(&arguments, invocation, error))
    return false;
  if (invocation->action >= ACTION_HELP)
    return true;
  if (!read_paths_and_config(&arguments, invocation, error))
    return false;
  list_add_all(settings->renames, rule_builtin_renames());
  return read_values(&arguments, settings, error) && read_platforms(&arguments, settings, error) &&
         read_flags(&arguments, settings, error) &&
         read_features(arguments.values[OPTION_FEATURE], settings, error) &&
         choose_rules(&arguments, settings, error) &&
         read_shards(&arguments, invocation->action, settings, error) &&
         read_outputs(&arguments, invocation->action, settings, error);
}
