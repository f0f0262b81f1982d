#include "checker/gate/baseline.h"

#include "checker/base/encode.h"
#include "checker/gate/covered.h"

#define VERSION_KEY "hdrcheck-baseline"

enum { FORMAT_VERSION = 1, LIMIT_MIB = 64 };

typedef struct {
  long line;
  Str text; /* as it is stored */
  Str file, rule, message;
  List *hashes;   /* the fingerprint, then the finding's other marks */
  List *involves; /* other files that it takes */
  List *defines, *with;
} Item;

struct Baseline {
  Str file;
  List *items;
  Map *hashes;
};

Baseline *baseline_new(Str file) {
  Baseline baseline = {file, list_new(), map_new()};
  return COPY(baseline);
}

guint baseline_size(const Baseline *baseline) { return baseline->items->len; }

static void add_item(Baseline *baseline, const Item *item) {
  list_add(baseline->items, item);
  EACH (Str, hash, item->hashes)
    map_add(baseline->hashes, hash);
}

static bool read_strings(const json_t *object, const char *key, List *into) {
  const json_t *array = json_object_get(object, key);
  for (size_t i = 0; i < json_array_size(array); i++) {
    if (!json_is_string(json_array_get(array, i)))
      return false;
    list_add(into, str(json_string_value(json_array_get(array, i))));
  }
  return !array || json_is_array(array);
}

static Str read_string(const json_t *object, const char *key) {
  return str(json_string_value(json_object_get(object, key)));
}

static Item *read_item(const json_t *object, const char *text, long line) {
  Item item = {line,
               str(text),
               read_string(object, "file"),
               read_string(object, "rule"),
               read_string(object, "message"),
               list_of(read_string(object, "fingerprint"), NULL),
               list_new(),
               list_new(),
               list_new()};
  bool whole =
      item.file && item.rule && item.hashes->len && read_strings(object, "also", item.hashes) &&
      read_strings(object, "involves", item.involves) &&
      read_strings(object, "defines", item.defines) && read_strings(object, "with", item.with);
  return whole ? COPY(item) : NULL;
}

/* Returns what is wrong with the line, or NULL. */
static Str read_line(Baseline *baseline, const char *text, long line, bool *has_version) {
  if (str_starts_with_any(text, "<<<<<<< ======= >>>>>>> |||||||"))
    return "a merge conflict; keep the lines of both sides and remove the markers";
  json_error_t problem;
  json_auto_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
  const json_t *version = json_object_get(object, VERSION_KEY);
  if (!version && !*has_version)
    return "not a baseline: it does not start with {\"" VERSION_KEY "\":1}";
  if (!object)
    return str_f("not valid JSON: %s", problem.text);
  *has_version = true;
  if (version && !json_is_integer(version))
    return "the format version must be a whole number";
  if (version)
    return json_integer_value(version) == FORMAT_VERSION
               ? NULL
               : "this format version needs a newer hdrcheck";
  const Item *item = read_item(object, text, line);
  if (item)
    add_item(baseline, item);
  return item ? NULL
              : "an entry needs the strings 'file', 'rule' and 'fingerprint', and lists of strings "
                "for the rest";
}

Baseline *baseline_parse(const char *text, Str file, GError **error) {
  Baseline *baseline = baseline_new(file);
  g_auto(GStrv) lines = g_strsplit(text + text_mark_length(text), "\n", -1);
  bool has_version = false;
  for (long i = 0; lines[i]; i++) {
    Str problem = *g_strstrip(lines[i]) ? read_line(baseline, lines[i], i + 1, &has_version) : NULL;
    if (problem) {
      fail(error, "%s:%ld: %s", path_relative(file, path_cwd()), i + 1, problem);
      return NULL;
    }
  }
  return baseline;
}

Baseline *baseline_read(Str file, GError **error) {
  g_autoptr(GString) text = file_read_text(file, LIMIT_MIB, error);
  if (!text)
    g_prefix_error(error, "the baseline %s ", path_relative(file, path_cwd()));
  return text ? baseline_parse(text->str, file, error) : NULL;
}

/* Accepting it would leave every header that needs the outside one unchecked for good. */
static bool can_be_accepted(const Finding *finding) {
  return !finding->fault || !finding->fault->outside_header_missing;
}

bool baseline_excuses(const Baseline *baseline, Finding *finding) {
  const Mark *fresh = NULL;
  bool partly = false;
  EACH (const Mark *, mark, finding->marks) {
    partly |= map_has(baseline->hashes, mark->hash);
    fresh = fresh || map_has(baseline->hashes, mark->hash) ? fresh : mark;
  }
  if (fresh && partly) {
    Place old = finding->at;
    finding->at = fresh->site.at;
    finding->fingerprint = fresh->hash;
    finding->message =
        str_f("%s; new since the baseline: %s", finding->message, fresh->site.message);
    finding_relate(finding, old, str("the baseline has this part"));
  }
  return !fresh && can_be_accepted(finding);
}

/* The reverse of project_stable_path. */
static Str locate(const Project *project, Str stable) {
  Str path = path_absolute(stable, project->settings->home);
  EACH (Str, root, path_real(path) ? NULL : project->roots)
    if (!path_below(root, project->settings->home))
      return path_absolute(stable, root);
  return path;
}

static bool is_covered(const Evidence *evidence, const Item *item) {
  const Project *project = evidence->project;
  Str path = locate(project, item->file);
  bool covered = covered_rule(evidence, item->rule) && covered_file(evidence, path) &&
                 list_has_all(project->settings->with, item->with);
  bool changed = covered_by_changes(project, path_real(path) ? path_real(path) : path);
  EACH (Str, other, item->involves)
    covered = covered && covered_file(evidence, locate(project, other));
  EACH (Str, define, item->defines)
    covered = covered && covered_macro(evidence, define);
  return covered && changed;
}

static Map *hashes_of(const List *findings) {
  Map *hashes = map_new();
  EACH (const Finding *, finding, findings)
    EACH (const Mark *, mark, finding->marks)
      map_add(hashes, mark->hash);
  return hashes;
}

static bool matches(const Item *item, const Map *hashes) {
  EACH (Str, hash, item->hashes)
    if (map_has(hashes, hash))
      return true;
  return false;
}

List *baseline_stale(const Baseline *baseline, const Evidence *evidence, const List *findings) {
  Map *hashes = hashes_of(findings);
  List *stale = list_new();
  EACH (const Item *, item, baseline->items) {
    if (matches(item, hashes) || !is_covered(evidence, item))
      continue;
    Site site = {
        {baseline->file, item->line, 1},
        str_f("the baseline's entry for %s in %s matches no finding", item->rule, item->file),
        list_first(item->hashes),
        false};
    list_add(stale, COPY(site));
  }
  return stale;
}

static void set_if_any(json_t *object, const char *key, const List *values) {
  if (list_length(values))
    json_object_set_new(object, key, encode_texts(values));
}

static Item *item_for(const Project *project, const Finding *finding) {
  const Mark *first = list_first(finding->marks);
  Item item = {0,
               NULL,
               project_stable_path(project, first->site.at.file),
               finding->rule,
               finding->message,
               list_new(),
               list_new(),
               finding->defines,
               list_new()};
  EACH (const Mark *, mark, finding->marks)
    if (mark != first)
      list_add(item.hashes, mark->hash);
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_VENDOR && list_has(finding->includes, unit->spelling))
      list_add_once(item.with, unit->set);
    else if (unit->path != first->site.at.file && list_has(finding->affected, unit->path) &&
             list_has(finding->includes, project_spell(project, unit->path)))
      list_add(item.involves, project_stable_path(project, unit->path));
  json_auto_t *object =
      json_pack("{s:o, s:s, s:s, s:o}", "file", encode_text(item.file), "rule", item.rule,
                "fingerprint", first->hash, "message", encode_text(item.message));
  set_if_any(object, "also", list_sort_text(item.hashes));
  set_if_any(object, "involves", item.involves);
  set_if_any(object, "defines", item.defines);
  set_if_any(object, "with", item.with);
  list_add(item.hashes, first->hash);
  g_autoptr(GString) text = g_string_new(NULL);
  encode_json(text, object, JSON_COMPACT);
  item.text = str(text->str);
  return COPY(item);
}

void baseline_update(Baseline *baseline, const Evidence *evidence, const List *findings) {
  const List *old = baseline->items;
  Map *current = hashes_of(findings);
  baseline->items = list_new();
  baseline->hashes = map_new();
  EACH (const Item *, item, old)
    if (!matches(item, current) && !is_covered(evidence, item))
      add_item(baseline, item);
  EACH (Finding *, finding, findings)
    if (can_be_accepted(finding))
      add_item(baseline, item_for(evidence->project, finding));
    else
      finding->help = str_f("this is not written to the baseline, since the header would stay "
                            "unchecked for good: fix the flags or exclude the file; %s",
                            finding->help);
}

bool baseline_write(const Baseline *baseline, GError **error) {
  Map *lines = map_new();
  EACH (const Item *, item, baseline->items)
    map_add(lines, item->text);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "{\"" VERSION_KEY "\":%d}\n", FORMAT_VERSION);
  EACH (Str, line, map_keys(lines))
    g_string_append_printf(text, "%s\n", line);
  return file_write(baseline->file, text->str, text->len, error);
}
