#include "checker/gate/init.h"

#include "checker/base/encode.h"
#include "checker/project/units.h"
#include "rules/common/faults.h"

/* Declared macros are tried in combination, which many of them would make slow. */
enum { DECLARED_LIMIT = 8 };

bool init_may_write(Str file, GError **error) {
  return !(g_file_test(file, G_FILE_TEST_EXISTS) || g_file_test(file, G_FILE_TEST_IS_SYMLINK)) ||
         fail(error, "%s exists already; --init never overwrites it",
              path_relative(file, path_cwd()));
}

/* A JSON string is a YAML string. */
static Str quote(Str text) {
  bool plain = (g_ascii_isalpha(*text) || *text == '_') &&
               !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./=+-")] &&
               !str_in(text, "true false null yes no on off");
  json_auto_t *string = encode_text(text);
  g_autoptr(GString) out = g_string_new(NULL);
  encode_json(out, string, JSON_ENCODE_ANY);
  return plain ? text : str(out->str);
}

static Str flow(const List *texts) {
  List *quoted = list_new();
  EACH (Str, text, texts)
    list_add(quoted, quote(text));
  return str_f("[%s]", list_join(quoted, ", "));
}

static Str relative(Str path, Str home) {
  return path == home ? str(".") : path_relative(path, home);
}

static void write_inputs(GString *out, const Settings *settings, Str home) {
  List *paths = list_new(), *excludes = list_new(), *flags = list_new();
  EACH (Str, path, settings->paths)
    list_add(paths, relative(path, home));
  EACH (const Glob *, glob, settings->excludes)
    list_add(excludes, glob->pattern);
  EACH (Str, flag, settings->flags) {
    const char *path = g_str_has_prefix(flag, "-D") ? NULL : strchr(flag, '/');
    list_add(flags,
             path ? str_f("%.*s%s", (int)(path - flag), flag, relative(str(path), home)) : flag);
  }
  g_string_append_printf(out, "\n# What `hdrcheck` checks when it is given no path.\npaths: %s\n",
                         flow(paths));
  g_string_append_printf(out, "\n# Files to leave out.\n%sexclude: %s\n", excludes->len ? "" : "# ",
                         excludes->len ? flow(excludes) : "[\"*_win32.h\"]");
  g_string_append_printf(out, "\n# Compiler flags for every file.\n%sflags: %s\n",
                         flags->len ? "" : "# ",
                         flags->len ? flow(flags) : "[\"-Ibuild/include\"]");
  if (settings->compile_commands)
    g_string_append_printf(out, "\ncompile-commands: %s\n",
                           quote(relative(settings->compile_commands, home)));
  if (!settings->discover)
    g_string_append(out, "\ndiscover: false\n");
}

static bool is_unavailable(const Evidence *evidence, const Feature *feature) {
  EACH (const Fault *, fault, faults_unavailable(evidence)) {
    const List *defines = fault->compilation->configuration->defines;
    if (defines->len == 1 && define_name(list_first(defines)) == feature->name)
      return true;
  }
  return false;
}

static Str feature_entry(const Feature *feature) {
  List *values = list_new();
  EACH (Str, define, defines_set(feature->defines))
    if (define != feature->name)
      list_add(values, str(define + strlen(feature->name) + 1));
  return values->len ? str_f("{name: %s, values: %s}", quote(feature->name), flow(values))
                     : quote(feature->name);
}

static void write_features(GString *out, const Evidence *evidence) {
  List *features = list_copy(evidence->features);
  g_ptr_array_remove(features, feature_find(features, str(ARCHITECTURE_SWITCH)));
  g_string_append(out, "\n# Feature macros. Those listed here are tried in combination, and a "
                       "fault under them is an\n"
                       "# error. Others are still discovered and tried, and a fault under them is "
                       "a warning.\nfeatures:\n");
  EACH (const Feature *, feature, features) {
    bool unavailable = is_unavailable(evidence, feature);
    bool declares = feature->declared || (list_length(features) <= DECLARED_LIMIT && !unavailable);
    g_string_append_printf(out, "  %s- %s%s\n", declares ? "" : "# ", feature_entry(feature),
                           unavailable ? "  # cannot be set here" : "");
  }
  if (!list_length(features))
    g_string_append(out, "  # - MYLIB_WITH_GPU\n");
  const char *heading =
      "\n# Macros that stop with an error when they are set together.\nexclusive-features:\n";
  EACH (const Fault *, fault, faults_unavailable(evidence)) {
    const List *defines = fault->compilation->configuration->defines;
    if (defines->len == 2 && fault->kind == FAULT_ERROR_DIRECTIVE) {
      List *names =
          list_of(define_name(list_first(defines)), define_name(list_last(defines)), NULL);
      g_string_append_printf(out, "%s  - %s\n", heading, flow(names));
      heading = "";
    }
  }
}

static void write_requirements(GString *out, const Evidence *evidence) {
  const char *heading = "\n# Headers that compile only with a macro defined.\nheaders:\n";
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *usual = alone_default(evidence, unit);
    Str remedy = usual && usual->blocker ? usual->blocker->remedy : NULL;
    const Compilation *mended =
        remedy ? alone_find(evidence, unit, usual->configuration->language, list_of(remedy, NULL))
               : NULL;
    if (!mended || !mended->clean)
      continue;
    g_string_append_printf(out, "%s  - match: %s\n    requires: %s\n", heading,
                           quote(project_stable_path(evidence->project, unit->path)),
                           flow(list_of(remedy, NULL)));
    heading = "";
  }
}

static void write_sets(GString *out, const Evidence *evidence) {
  List *on = list_copy(evidence->project->settings->with), *absent = list_new();
  EACH (Str, name, units_suggest_sets(evidence->project))
    list_add(list_has(units_installed_sets(evidence->project), name) ? on : absent, name);
  g_string_append(out, "\n# Outside headers to combine each header with: std, cuda, hip, opencl, "
                       "level-zero, or a name.\n");
  if (absent->len)
    g_string_append_printf(out, "# The headers also use %s, which is not installed here.\n",
                           list_join(absent, " and "));
  g_string_append_printf(out, "%swith: %s\n", on->len ? "" : "# ", on->len ? flow(on) : "[std]");
}

bool init_write(const Evidence *evidence, Str file, GError **error) {
  g_autoptr(GString) out = g_string_new(
      "# The configuration of hdrcheck. Paths are relative to this file.\nversion: 1\n");
  write_inputs(out, evidence->project->settings, path_folder(file));
  if (evidence->project->settings->architectures->len)
    g_string_append_printf(out,
                           "\n# The GPUs that device code is checked for.\ngpu-architectures: %s\n",
                           flow(evidence->project->settings->architectures));
  write_features(out, evidence);
  write_requirements(out, evidence);
  write_sets(out, evidence);
  g_string_append(
      out, "\n# Severities: error, warning, note or off. `hdrcheck --list-rules` lists the rules.\n"
           "# rules:\n#   layout-drift: error\n"
           "\n# To fail on new findings only, run `hdrcheck --write-baseline "
           ".hdrcheck-baseline.jsonl`.\n"
           "# baseline: .hdrcheck-baseline.jsonl\n");
  return init_may_write(file, error) && file_write(file, out->str, out->len, error);
}
