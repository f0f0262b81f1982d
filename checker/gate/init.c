#include "checker/gate/init.h"

#include "checker/base/encode.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/tree/units.h"
#include "rules/common/faults.h"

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
  List *paths = list_new(), *flags = list_new();
  EACH (Str, path, settings->paths)
    list_add(paths, relative(path, home));

  EACH (Str, flag, settings->flags) {
    const char *path = g_str_has_prefix(flag, "-D") ? NULL : strchr(flag, '/');
    list_add(flags,
             path ? str_f("%.*s%s", (int)(path - flag), flag, relative(str(path), home)) : flag);
  }
  g_string_append_printf(out, "\n# What `hdrcheck` checks when it is given no path.\npaths: %s\n",
                         flow(paths));

  g_string_append_printf(out, "\n# Compiler flags for every file.\n%sflags: %s\n",
                         flags->len ? "" : "# ",
                         flags->len ? flow(flags) : "[\"-Ibuild/include\"]");
  if (settings->compile_commands)
    g_string_append_printf(out, "\ncompile-commands: %s\n",
                           quote(relative(settings->compile_commands, home)));
  if (!settings->discover)
    g_string_append(out, "\ndiscover: false\n");
}

static void write_platforms(GString *out, const Settings *settings) {
  List *targets = list_new();
  EACH (const CrossTarget *, target, settings->cross_targets)
    list_add(targets, target->name);
  g_string_append_printf(out,
                         "\n# Standards and targets under which every header must "
                         "compile.\n%sstandards: %s\n%stargets: %s\n",
                         settings->standards->len ? "" : "# ",
                         settings->standards->len ? flow(settings->standards)
                                                  : "[c99, c23, c++17, c++23]",
                         targets->len ? "" : "# ", targets->len ? flow(targets) : "[i686, mingw]");
  if (settings->architectures->len)
    g_string_append_printf(out,
                           "\n# The GPUs that device code is checked for.\ngpu-architectures: %s\n",
                           flow(settings->architectures));
  if (settings->installed)
    g_string_append_printf(out, "\ninstalled: %s\n",
                           quote(relative(settings->installed, settings->home)));
}

/* Without a slash, it would match at any depth. */
static Str pattern_for(const Project *project, Str path) {
  Str found = map_get(project->files, path),
      name = relative(found ? found : path, project->settings->home);
  return quote(strchr(name, '/') ? name : str_f("./%s", name));
}

static Str comment(Str text) { return str_f("  # %s", encode_line(text)); }

/* By file: why no gate could pass with it. A baseline takes neither kind. */
static Map *find_unusable(const Report *report) {
  Map *reasons = map_new();
  EACH (const Remark *, remark, report->unchecked)
    map_set(reasons, remark->file, remark->reason);
  EACH (const Finding *, finding, report->findings) {
    if (finding->is_note || !finding->fault || !finding->fault->outside_header_missing)
      continue;
    EACH (Str, path, list_concat(list_of(finding->at.file, NULL), finding->affected))
      if (project_checks(report->evidence->project, path))
        map_set(reasons, path,
                str_f("needs <%s>, which is not installed here, or not yet generated",
                      finding->fault->name));
  }
  return reasons;
}

static void write_excludes(GString *out, const Report *report) {
  const Project *project = report->evidence->project;
  const Map *unusable = find_unusable(report);
  bool leaves_any = false;
  EACH (const Unit *, unit, project->units)
    leaves_any |= unit->kind != UNIT_VENDOR && !map_has(unusable, unit->path) &&
                  subject_of(report->evidence, unit)->role == ROLE_PUBLIC;
  bool has_any = project->settings->excludes->len || map_keys(unusable)->len;
  g_string_append_printf(
      out, "\n# Files to leave out.%s\n%s\n",
      leaves_any ? "" : " Nothing would be left to check without those below: give their flags.",
      has_any ? "exclude:" : "# exclude: [\"*_win32.h\"]");
  EACH (const Glob *, glob, project->settings->excludes)
    g_string_append_printf(out, "  - %s\n", quote(glob->pattern));
  EACH (Str, path, map_keys(unusable))
    g_string_append_printf(out, "  %s- %s%s\n", leaves_any ? "" : "# ", pattern_for(project, path),
                           comment(map_get(unusable, path)));
}

static void write_internal(GString *out, const Project *project) {
  List *patterns = list_new();
  EACH (const Glob *, glob, project->settings->internal)
    list_add(patterns, glob->pattern);
  bool is_stated = patterns->len;
  EACH (const Unit *, unit, project->units) {
    if (is_stated || unit->kind != UNIT_HEADER)
      continue;
    EACH (Str, part, list_split(path_folder(unit->spelling), "/"))
      if (convention_matches(CONVENTION_PRIVATE_SCOPE, part))
        list_add_once(patterns, part);
  }
  if (patterns->len)
    g_string_append_printf(out,
                           "\n# Headers that users never include themselves. They are checked only "
                           "through those that do.\n%sinternal: %s\n",
                           is_stated ? "" : "# ", flow(patterns));
}

static bool is_unavailable(const Evidence *evidence, const Feature *feature) {
  EACH (const Fault *, fault, faults_unavailable(evidence)) {
    const Choice *only = variant_only(fault->compilation->configuration->variant);
    if (only && only->name == feature->name)
      return true;
  }
  return false;
}

static Str feature_entry(const Feature *feature) {
  List *values = list_new();
  EACH (const Choice *, choice, feature->choices)
    if (choice->value)
      list_add(values, choice->value);
  return values->len ? str_f("{name: %s, values: %s}", quote(feature->name), flow(values))
                     : quote(feature->name);
}

static void write_features(GString *out, const Evidence *evidence) {
  List *features = list_copy(evidence->features);
  EACH (Feature *, feature, evidence->features)
    if (feature->kind != CHOICE_DEFINE)
      g_ptr_array_remove(features, feature);
  g_string_append(out, "\n# Feature macros. Those listed here are tried in combination, and a "
                       "fault under them is an\n"
                       "# error. Others are still discovered and tried, and what only fails to "
                       "compile under them\n# is a warning or a note.\nfeatures:\n");
  EACH (const Feature *, feature, features) {
    bool unavailable = is_unavailable(evidence, feature);
    bool declares = feature->declared;
    g_string_append_printf(out, "  %s- %s%s\n", declares ? "" : "# ", feature_entry(feature),
                           unavailable ? "  # cannot be set here" : "");
  }
  if (!list_length(features))
    g_string_append(out, "  # - MYLIB_WITH_GPU\n");
  const char *heading =
      "\n# Macros that stop with an error when they are set together.\nexclusive-features:\n";
  EACH (const Fault *, fault, faults_unavailable(evidence)) {
    List *names = list_new();
    EACH (const Choice *, choice, fault->compilation->configuration->variant->choices)
      list_add(names, choice->name);
    if (names->len == 2 && fault->kind == FAULT_ERROR_DIRECTIVE) {
      g_string_append_printf(out, "%s  - %s\n", heading, flow(names));
      heading = "";
    }
  }
}

/* The lines of the header's entry after `match`, or NULL. */
static Str header_entry(const Evidence *evidence, const Unit *unit) {
  const Subject *subject = subject_of(evidence, unit);
  if (unit->opt_in)
    return str_f("requires: %s%s", flow(list_of(unit->opt_in->spelling, NULL)),
                 comment("its #error asks for this"));
  if (subject->role == ROLE_PART && !unit->stated_role)
    return str_f("role: part%s", comment(subject->role_reason));
  const Compilation *usual = alone_default(evidence, unit);
  const Choice *remedy = usual && usual->blocker ? usual->blocker->remedy : NULL;
  const Compilation *mended = remedy ? alone_find(evidence, unit, usual->configuration->language,
                                                  variant_plus(NULL, remedy))
                                     : NULL;
  return mended && mended->clean ? str_f("requires: %s%s", flow(list_of(remedy->spelling, NULL)),
                                         comment("they compile only with it"))
                                 : NULL;
}

static void write_headers(GString *out, const Evidence *evidence) {
  Map *by_entry = map_new();
  EACH (const Unit *, unit, evidence->project->units) {
    Str entry = unit->kind == UNIT_HEADER ? header_entry(evidence, unit) : NULL;
    if (entry)
      list_add(map_list(by_entry, entry), pattern_for(evidence->project, unit->path));
  }
  if (g_hash_table_size(by_entry))
    g_string_append(out, "\n# What hdrcheck has guessed about some headers. `role: public` has one "
                         "checked alone.\nheaders:\n");
  EACH (Str, entry, map_keys(by_entry))
    g_string_append_printf(out, "  - %s\n    match:\n      - %s\n", entry,
                           list_join(map_get(by_entry, entry), "\n      - "));
}

/* No role is written for them, since `targets` would then pass over them too. */
static void write_other_systems(GString *out, const Evidence *evidence) {
  const char *heading = "\n# Taken to be for other systems. With `targets: [mingw]`, those for "
                        "Windows are checked.\n";
  EACH (const Unit *, unit, evidence->project->units)
    if (subject_of(evidence, unit)->role == ROLE_OTHER_SYSTEM &&
        !subject_of(evidence, unit)->compilations->len) {
      g_string_append_printf(out, "%s#   %s\n", heading,
                             pattern_for(evidence->project, unit->path));
      heading = "";
    }
}

static void write_sets(GString *out, const Evidence *evidence) {
  List *on = evidence->project->settings->with, *used = list_new(), *absent = list_new();
  EACH (Str, name, units_suggest_sets(evidence->project))
    list_add(list_has(units_installed_sets(evidence->project), name) ? used : absent, name);
  g_string_append(out, "\n# Outside headers to combine each header with: std, cuda, hip, opencl, "
                       "level-zero, windows, x11, or a name.\n");
  if (absent->len)
    g_string_append_printf(out, "# The headers also use %s, which is not installed here.\n",
                           list_join(absent, " and "));
  if (on->len)
    g_string_append_printf(out, "with: %s\n", flow(on));
  else
    g_string_append_printf(out, "# with: %s\n", used->len ? flow(used) : "[std]");
}

bool init_write(const Report *report, Str file, GError **error) {
  const Evidence *evidence = report->evidence;
  g_autoptr(GString) out = g_string_new(
      "# The configuration of hdrcheck. Paths are relative to this file.\nversion: 1\n");
  write_inputs(out, evidence->project->settings, path_folder(file));
  write_platforms(out, evidence->project->settings);
  write_excludes(out, report);
  write_internal(out, evidence->project);
  write_features(out, evidence);
  write_headers(out, evidence);
  write_other_systems(out, evidence);
  write_sets(out, evidence);
  g_string_append(
      out, "\n# Severities: error, warning, note or off. `hdrcheck --list-rules` lists the rules.\n"
           "# rules:\n#   layout-drift: error\n"
           "\n# To fail on new findings only, run `hdrcheck --write-baseline "
           ".hdrcheck-baseline.jsonl`.\n"
           "# baseline: .hdrcheck-baseline.jsonl\n");
  return init_may_write(file, error) && file_write(file, out->str, out->len, error);
}
