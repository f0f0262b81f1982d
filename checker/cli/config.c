#include "checker/cli/config.h"

#include "checker/cli/yaml.h"
#include "checker/project/build/flags.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/cross_targets.h"
#include "checker/project/toolchain/standards.h"
#include "checker/source/lexer.h"
#include "rules/rule.h"

enum { FORMAT_VERSION = 1, LIMIT_MIB = 1 };

Str config_find(const List *paths) {
  Str here = path_find_above(path_cwd(), CONFIG_NAME), first = list_first(paths);
  Str there = first
                  ? path_find_above(path_is_folder(first) ? first : path_folder(first), CONFIG_NAME)
                  : NULL;
  Str folder = !there || (here && path_below(here, there)) ? here : there;
  return folder ? path_join(folder, CONFIG_NAME) : NULL;
}

bool config_is_define(const char *text) {
  return lexer_is_identifier(define_name(str(text))) && !strpbrk(text, "\r\n");
}

static List *read_defines(Reader *reader, const Node *node, const char *what) {
  List *defines = list_new();
  EACH (const Node *, item, read_sequence(reader, node, what)) {
    Str define = read_text(reader, item, str_f("each item of %s", what));
    if (define && config_is_define(define))
      list_add(defines, define);
    else
      reader_fail(reader, item, "%s takes MACRO or MACRO=VALUE, not '%s'", what,
                  define ? define : "");
  }
  return defines;
}

static List *read_globs(Reader *reader, const Node *node, const char *what, Str home) {
  List *globs = list_new();
  EACH (Str, pattern, read_texts(reader, node, what))
    list_add(globs, glob_new(pattern, home));
  return globs;
}

static const Node *require(Reader *reader, const Node *node, const Map *mapping, const char *key) {
  if (!read_sequence(reader, mapping_get(mapping, key), str_f("'%s'", key)))
    reader_fail(reader, node, "this entry needs the key '%s'", key);
  return mapping_get(mapping, key);
}

static void read_feature(Reader *reader, const Node *node, Settings *settings) {
  Map *keys = node->type == YAML_SCALAR_NODE
                  ? NULL
                  : read_mapping(reader, node, "a feature", "name values needs changes-abi vary");
  const Node *name = keys ? require(reader, node, keys, "name") : node;
  Str define = read_text(reader, name, "a feature's name")
                   ? list_first(read_defines(reader, name, "a feature"))
                   : NULL;
  if (!define)
    return;
  Feature *feature = feature_ensure(settings->features, define_name(define));
  feature->declared = true;
  if (define != feature->name)
    list_add_once(feature->choices, choice_define(define));
  EACH (Str, value, read_texts(reader, mapping_get(keys, "values"), "'values'"))
    if (config_is_define(str_f("%s=%s", feature->name, value)))
      list_add_once(feature->choices, choice_define(str_f("%s=%s", feature->name, value)));
    else
      reader_fail(reader, node, "a feature's value must be on one line");
  list_add_all(feature->needs, read_defines(reader, mapping_get(keys, "needs"), "'needs'"));
  feature->changes_abi =
      read_truth(reader, mapping_get(keys, "changes-abi"), "'changes-abi'", feature->changes_abi);
  feature->fixed = !read_truth(reader, mapping_get(keys, "vary"), "'vary'", !feature->fixed);
  if (feature->fixed)
    feature->choices = list_new();
}

static void read_exclusive(Reader *reader, const Node *node, Settings *settings) {
  List *names = list_new();
  EACH (Str, define, read_defines(reader, node, "a group of 'exclusive-features'"))
    list_add_once(names, define_name(define));
  if (names->len < 2)
    reader_fail(reader, node,
                "each item of 'exclusive-features' must be a list of two or more macros");
  list_add(settings->exclusive, names);
}

static void read_header(Reader *reader, const Node *node, Settings *settings) {
  Map *keys = read_mapping(reader, node, "an entry of 'headers'",
                           "match requires after language never-with role");
  HeaderSettings header = {
      .globs = read_globs(reader, require(reader, node, keys, "match"), "'match'", settings->home),
      .required = read_defines(reader, mapping_get(keys, "requires"), "'requires'"),
      .after = read_texts(reader, mapping_get(keys, "after"), "'after'"),
      .never_with =
          read_globs(reader, mapping_get(keys, "never-with"), "'never-with'", settings->home),
      .language = LANGUAGE_NONE,
      .role = STATED_NOTHING};
  Str role = read_choice(reader, mapping_get(keys, "role"), "'role'", "public part");
  if (role)
    header.role = str_in(role, "public") ? STATED_PUBLIC : STATED_PART;
  EACH (Str, after, header.after)
    if (strpbrk(after, "\r\n") ||
        (strchr("<\"", *after) ? strpbrk(after + 1, ">\"") != after + strlen(after) - 1
                               : strpbrk(after, ">\"") != NULL))
      reader_fail(reader, mapping_get(keys, "after"),
                  "'after' takes headers as #include names them, not '%s'", after);
  Str language =
      read_choice(reader, mapping_get(keys, "language"), "'language'", "c c++ sycl cuda hip");
  for (Language each = LANGUAGE_C; each < LANGUAGE_COUNT; each++)
    header.language = str_in(language, language_id(each)) ? each : header.language;
  list_add(settings->headers, COPY(header));
}

static void read_program(Reader *reader, const Node *node, Settings *settings) {
  Map *keys = read_mapping(reader, node, "an entry of 'programs'", "sources name");
  Program program = {.name = read_text(reader, mapping_get(keys, "name"), "'name'"),
                     .globs = read_globs(reader, require(reader, node, keys, "sources"),
                                         "'sources'", settings->home)};
  list_add(settings->programs, COPY(program));
}

static bool can_be_renamed(Str name) {
  size_t length = strlen(name);
  if (*name == '<')
    return length > 2 && strchr(name, '>') == name + length - 1 && !strpbrk(name, "\r\n");
  Str qualified = g_str_has_suffix(name, "<>") ? str_n(name, length - 2) : name;
  EACH (Str, part, list_split(qualified, "::"))
    if (!lexer_is_identifier(part))
      return false;
  return length > 1 && !g_str_has_suffix(name, ":");
}

static Str read_renamed(Reader *reader, const Node *node, const char *what) {
  Str name = read_text(reader, node, what);
  if (!name)
    return NULL;
  if (!can_be_renamed(name))
    reader_fail(reader, node, "%s must be a qualified name or a <header>, not '%s'", what, name);
  return g_str_has_prefix(name, "::") ? str(name + 2) : name;
}

static void read_rename(Reader *reader, const Node *node, Settings *settings) {
  Map *keys = read_mapping(reader, node, "an entry of 'renames'", "old new advice fix");
  Rename rename = {.old_name = read_renamed(reader, require(reader, node, keys, "old"), "'old'"),
                   .new_name = read_renamed(reader, mapping_get(keys, "new"), "'new'"),
                   .advice = read_text(reader, mapping_get(keys, "advice"), "'advice'"),
                   .fixable = read_truth(reader, mapping_get(keys, "fix"), "'fix'", true),
                   .builtin = false};
  rename.fixable &= rename.new_name != NULL;
  if (rename.old_name && rename.new_name &&
      ((*rename.old_name == '<') != (*rename.new_name == '<') ||
       rename.old_name == rename.new_name))
    reader_fail(reader, node,
                "'old' and 'new' must be two different names, or two different <headers>");
  list_add(settings->renames, COPY(rename));
}

static void read_severities(Reader *reader, const Node *node, Settings *settings) {
  Map *by_rule = read_mapping(reader, node, "'rules'", list_join(rule_ids(), " "));
  EACH (Str, id, map_keys(by_rule)) {
    Str name = read_choice(reader, map_get(by_rule, id), "a severity", "error warning note off");
    Severity severity = SEVERITY_OFF;
    if (name && severity_parse(name, &severity))
      map_set(settings->severities, id, COPY(severity));
  }
}

static Str read_path(Reader *reader, const Map *keys, const char *key, Str home) {
  Str path = read_text(reader, mapping_get(keys, key), str_f("'%s'", key));
  return path ? path_absolute(path, home) : NULL;
}

static List *read_flags(Reader *reader, const Node *node, Settings *settings) {
  if (node && node->type == YAML_SCALAR_NODE && strchr((const char *)node->data.scalar.value, ' '))
    reader_fail(reader, node, "'flags' must be a list, with one item for each word");
  g_autoptr(GError) error = NULL;
  FlagSource source = {.folder = settings->home,
                       .is_from_user = true,
                       .response_files = settings->flag_files,
                       .lost = settings->lost_flags};
  List *flags = flags_translate(read_texts(reader, node, "'flags'"), &source, &error);
  if (node && error)
    reader_fail(reader, node, "%s", error->message);
  return flags;
}

static void read_target(Reader *reader, const Node *node, Settings *settings) {
  Map *keys = node->type == YAML_SCALAR_NODE
                  ? NULL
                  : read_mapping(reader, node, "an entry of 'targets'", "name flags");
  CrossTarget target = {
      .name = keys ? read_text(reader, require(reader, node, keys, "name"), "'name'")
                   : read_choice(reader, node, "a target without flags", CROSS_TARGET_PRESETS),
      .flags = keys ? read_flags(reader, require(reader, node, keys, "flags"), settings) : NULL};
  if (cross_target_find(settings, target.name))
    reader_fail(reader, node, "there are two targets of this name");
  list_add(settings->cross_targets, COPY(target));
}

static void read_standard(Reader *reader, const Node *node, Settings *settings) {
  Str name = read_text(reader, node, "each item of 'standards'");
  if (name && !standard_number(name))
    reader_fail(reader, node, "'standards' takes names such as c99, c++17 or gnu++20, not '%s'",
                name);
  list_add_once(settings->standards, name);
}

static void read_architectures(Reader *reader, const Node *node, Settings *settings) {
  settings->architectures = read_texts(reader, node, "'gpu-architectures'");
  EACH (Str, name, settings->architectures)
    if (!architecture_language(name))
      reader_fail(reader, node, "'gpu-architectures' takes names such as sm_90 or gfx90a, not '%s'",
                  name);
}

static void read_lists(Reader *reader, const Map *keys, Settings *settings) {
  static const struct {
    const char *key;
    void (*read)(Reader *, const Node *, Settings *);
  } lists[] = {{"features", read_feature}, {"exclusive-features", read_exclusive},
               {"headers", read_header},   {"programs", read_program},
               {"renames", read_rename},   {"standards", read_standard},
               {"targets", read_target}};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    EACH (const Node *, item,
          read_sequence(reader, mapping_get(keys, lists[i].key), str_f("'%s'", lists[i].key)))
      lists[i].read(reader, item, settings);
}

/* A later format may have keys that this one does not know, so its version is the thing to say. */
static void check_version(Reader *reader, const Node *root) {
  for (yaml_node_pair_t *pair = root->data.mapping.pairs.start; pair < root->data.mapping.pairs.top;
       pair++) {
    const Node *value = yaml_document_get_node(&reader->document, pair->value);
    if (str_in(read_text(reader, yaml_document_get_node(&reader->document, pair->key), "a key"),
               "version") &&
        read_number(reader, value, "'version'", FORMAT_VERSION) != FORMAT_VERSION)
      reader_fail(reader, value,
                  "this format version needs a newer hdrcheck; this one reads version %d",
                  FORMAT_VERSION);
  }
}

bool config_parse(Settings *settings, const char *text, Str file, GError **error) {
  Reader reader;
  const Node *root = reader_open(&reader, text, path_relative(file, path_cwd()));
  if (root && root->type == YAML_MAPPING_NODE)
    check_version(&reader, root);
  Map *keys = read_mapping(
      &reader, root, "the configuration",
      "paths version exclude flags compile-commands with discover fail-on "
      "baseline timeout max-memory gpu-architectures internal standards targets installed "
      "rules features exclusive-features headers programs renames");
  Str home = settings->home = path_folder(file);
  EACH (Str, path, read_texts(&reader, mapping_get(keys, "paths"), "'paths'"))
    list_add(settings->paths, path_absolute(path, home));
  settings->excludes = read_globs(&reader, mapping_get(keys, "exclude"), "'exclude'", home);
  settings->internal = read_globs(&reader, mapping_get(keys, "internal"), "'internal'", home);
  list_add_all(settings->flags, read_flags(&reader, mapping_get(keys, "flags"), settings));
  settings->installed = read_path(&reader, keys, "installed", home);
  settings->compile_commands = read_path(&reader, keys, "compile-commands", home);
  settings->baseline = read_path(&reader, keys, "baseline", home);
  settings->with = read_texts(&reader, mapping_get(keys, "with"), "'with'");
  read_architectures(&reader, mapping_get(keys, "gpu-architectures"), settings);
  settings->discover =
      read_truth(&reader, mapping_get(keys, "discover"), "'discover'", settings->discover);
  Str fail_on =
      read_choice(&reader, mapping_get(keys, "fail-on"), "'fail-on'", "error warning note");
  if (fail_on)
    severity_parse(fail_on, &settings->fail_on);
  settings->timeout_seconds =
      read_number(&reader, mapping_get(keys, "timeout"), "'timeout'", settings->timeout_seconds);
  settings->max_memory_mb = read_number(&reader, mapping_get(keys, "max-memory"), "'max-memory'",
                                        settings->max_memory_mb);
  read_severities(&reader, mapping_get(keys, "rules"), settings);
  read_lists(&reader, keys, settings);
  return reader_close(&reader, error);
}

bool config_read(Settings *settings, Str file, GError **error) {
  g_autoptr(GString) text = file_read_text(file, LIMIT_MIB, error);
  if (!text) {
    g_prefix_error(error, "the configuration %s ", path_relative(file, path_cwd()));
    return false;
  }
  settings->config_file = path_real(file);
  return config_parse(settings, text->str, path_join(path_real(path_folder(file)), path_name(file)),
                      error);
}
