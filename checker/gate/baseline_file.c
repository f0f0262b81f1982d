#include "checker/gate/baseline_file.h"

#include "checker/base/encode.h"
#include "checker/base/path.h"

#define VERSION_KEY "hdrcheck-baseline"
enum { FORMAT_VERSION = 1, LIMIT_MIB = 64 };

/* An absent array is empty. */
static bool read_strings(const json_t *array, List *into) {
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

static bool read_part(const json_t *object, Str file, List *parts) {
  StoredPart part = {.file = json_object_get(object, "file") ? read_string(object, "file") : file,
                     .name = read_string(object, "name"),
                     .after = read_string(object, "after"),
                     .line = read_string(object, "line"),
                     .conditions = list_new()};
  const json_t *when = json_object_get(object, "when");
  bool whole = part.file && part.name && (!when || json_is_array(when));
  for (size_t i = 0; i < MAX(json_array_size(when), 1); i++) {
    List *spellings = list_new();
    whole &= read_strings(json_array_get(when, i), spellings);
    list_add(part.conditions, variant_from_spellings(spellings));
  }
  list_add(parts, COPY(part));
  return whole;
}

static BaselineEntry *read_entry(const json_t *object, const char *text, long line) {
  List *defines = list_new();
  BaselineEntry entry = {.line = line,
                         .text = str(text),
                         .file = read_string(object, "file"),
                         .rule = read_string(object, "rule"),
                         .message = read_string(object, "message"),
                         .hashes = list_of(read_string(object, "fingerprint"), NULL),
                         .involves = list_new(),
                         .defines = defines,
                         .with = list_new(),
                         .parts = list_new(),
                         .lacked = json_object_get(object, "lacks") ? list_new() : NULL};
  const json_t *parts = json_object_get(object, "parts");
  bool whole = entry.file && entry.rule && entry.hashes->len &&
               read_strings(json_object_get(object, "also"), entry.hashes) &&
               read_strings(json_object_get(object, "involves"), entry.involves) &&
               read_strings(json_object_get(object, "defines"), defines) &&
               read_strings(json_object_get(object, "with"), entry.with) &&
               read_strings(json_object_get(object, "lacks"), entry.lacked) &&
               (!parts || json_is_array(parts));
  for (size_t i = 0; i < json_array_size(parts); i++)
    whole &= read_part(json_array_get(parts, i), entry.file, entry.parts);
  return whole ? COPY(entry) : NULL;
}

/* Returns what is wrong with the line, or NULL. */
static Str read_line(List *entries, const char *text, long line, bool *has_version) {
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
  const BaselineEntry *entry = read_entry(object, text, line);
  if (entry)
    list_add(entries, entry);
  return entry ? NULL
               : "an entry needs the strings 'file', 'rule' and 'fingerprint', and lists "
                 "for the rest";
}

List *baseline_file_parse(const char *text, Str file, GError **error) {
  List *entries = list_new();
  g_auto(GStrv) lines = g_strsplit(text + text_mark_length(text), "\n", -1);
  bool has_version = false;
  for (long i = 0; lines[i]; i++) {
    Str problem = *g_strstrip(lines[i]) ? read_line(entries, lines[i], i + 1, &has_version) : NULL;
    if (problem) {
      fail(error, "%s:%ld: %s", path_relative(file, path_cwd()), i + 1, problem);
      return NULL;
    }
  }
  return entries;
}

List *baseline_file_read(Str file, GError **error) {
  g_autoptr(GString) text = file_read_text(file, LIMIT_MIB, error);
  if (!text)
    g_prefix_error(error, "the baseline %s ", path_relative(file, path_cwd()));
  return text ? baseline_file_parse(text->str, file, error) : NULL;
}

static void set_if_any(json_t *object, const char *key, const List *values) {
  if (list_length(values))
    json_object_set_new(object, key, encode_texts(values));
}

static json_t *part_json(const StoredPart *part, Str file) {
  json_t *when = variant_is_default(list_first(part->conditions)) ? NULL : json_array();
  if (when)
    EACH (const Variant *, variant, part->conditions)
      json_array_append_new(when, encode_texts(variant_spellings(variant)));
  return json_pack("{s:o*, s:o, s:o*, s:o*, s:s}", "file",
                   part->file == file ? NULL : encode_text(part->file), "name",
                   encode_text(part->name), "after", part->after ? encode_text(part->after) : NULL,
                   "when", when, "line", part->line);
}

void baseline_entry_pack(BaselineEntry *entry) {
  json_auto_t *object =
      json_pack("{s:o, s:s, s:s, s:o}", "file", encode_text(entry->file), "rule", entry->rule,
                "fingerprint", list_first(entry->hashes), "message", encode_text(entry->message));
  set_if_any(object, "also",
             list_sort_text(g_ptr_array_remove_range(list_copy(entry->hashes), 0, 1)));
  set_if_any(object, "involves", entry->involves);
  set_if_any(object, "defines", entry->defines);
  set_if_any(object, "with", entry->with);
  set_if_any(object, "lacks", entry->lacked);
  json_t *parts = json_array();
  EACH (const StoredPart *, part, entry->parts)
    json_array_append_new(parts, part_json(part, entry->file));
  json_object_set_new(object, "parts", parts);
  g_autoptr(GString) text = g_string_new(NULL);
  encode_json(text, object, JSON_COMPACT);
  entry->text = str(text->str);
}

bool baseline_file_write(Str file, const List *entries, GError **error) {
  Map *lines = map_new();
  EACH (const BaselineEntry *, entry, entries)
    map_add(lines, entry->text);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "{\"" VERSION_KEY "\":%d}\n", FORMAT_VERSION);
  EACH (Str, line, map_keys(lines))
    g_string_append_printf(text, "%s\n", line);
  return file_write(file, text->str, text->len, error);
}
