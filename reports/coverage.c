#include "reports/coverage.h"

#include "checker/base/encode.h"
#include "reports/describe.h"

#define SYCL_LIMIT "SYCL's device-only branches (__SYCL_DEVICE_ONLY__) were not compiled"
#define SYCL_UNKNOWN "old SYCL names were seen but not judged, since no SYCL headers were found"

enum { NAMES_SHOWN = 3 };

static guint count_language(const Report *report, Language language) {
  guint count = 0;
  EACH (const Unit *, unit, report->evidence->project->units)
    count += unit->kind != UNIT_VENDOR && !unit->out_of_scope && trial_find(unit, language, NULL);
  return count;
}

static List *settings_tried(const Report *report) {
  Map *settings = map_new();
  EACH (const Trial *, trial, report->evidence->trials)
    if (list_length(trial->scene.defines))
      map_add(settings, list_join(trial->scene.defines, " "));
  return map_keys(settings);
}

static List *private_headers(const Report *report) {
  List *paths = list_new();
  EACH (const Unit *, unit, report->evidence->project->units)
    if (unit->is_private)
      list_add(paths, describe_path(report, unit->path));
  return paths;
}

static List *for_other_systems(const Report *report) {
  List *paths = list_new();
  EACH (const Unit *, unit, report->evidence->project->units)
    if (unit->is_for_another_system)
      list_add(paths, describe_path(report, unit->path));
  return paths;
}

/* Files that no rule could see into, because of a fault that the gate lets pass. */
static List *blocked_by_accepted(const Report *report) {
  Map *paths = map_new();
  EACH (const Finding *, finding, report->accepted)
    EACH (const Unit *, unit, finding->fault ? finding->fault->blocked : NULL)
      map_add(paths, describe_path(report, unit->path));
  return map_keys(paths);
}

static List *limits(const Report *report) {
  List *notes = list_new();
  if (count_language(report, LANGUAGE_SYCL))
    list_add(notes, SYCL_LIMIT);
  if (report->evidence->sycl_is_unknown)
    list_add(notes, SYCL_UNKNOWN);
  return notes;
}

static json_t *features_json(const Evidence *evidence) {
  json_t *array = json_array();
  EACH (const Feature *, feature,
        evidence->needs & NEED_FEATURES ? evidence->project->features : NULL)
    json_array_append_new(
        array, json_pack("{s:o, s:b, s:o, s:b}", "name", encode_text(feature->name), "declared",
                         feature->declared, "settings", encode_texts(feature->defines),
                         "every_header_alone", !map_has(evidence->partly_varied, feature->name)));
  return array;
}

static json_t *unavailable_json(const Report *report) {
  json_t *array = json_array();
  EACH (const Unavailable *, each, report->evidence->unavailable)
    json_array_append_new(array, json_pack("{s:o, s:o, s:I, s:o}", "defines",
                                           encode_texts(each->defines), "file",
                                           encode_text(describe_path(report, each->fault->at.file)),
                                           "line", (json_int_t)each->fault->at.line, "reason",
                                           encode_text(each->fault->diag->text)));
  return array;
}

static json_t *pair_counts(guint64 possible, guint64 covered) {
  return json_pack("{s:I, s:I}", "possible", (json_int_t)possible, "covered", (json_int_t)covered);
}

json_t *coverage_json(const Report *report) {
  const Evidence *evidence = report->evidence;
  const Project *project = evidence->project;
  json_t *languages = json_object(), *rules = json_array();
  for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
    if (count_language(report, language))
      json_object_set_new(languages, language_id(language),
                          json_integer(count_language(report, language)));
  EACH (const RuleInfo *, rule, report->rules)
    json_array_append_new(rules, json_string(rule->id));
  return json_pack(
      "{s:o, s:o, s:o, s:i, s:o, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:i, s:b, s:o}",
      "rules", rules, "languages", languages, "features", features_json(evidence), "settings",
      settings_tried(report)->len, "pairs",
      pair_counts(evidence->pairs_possible, evidence->pairs_covered), "orders", evidence->orders,
      "macro_pairs", pair_counts(evidence->macro_pairs_possible, evidence->macro_pairs_covered),
      "with", encode_texts(project->settings->with), "suggested_with",
      encode_texts(evidence->suggested_sets), "private", encode_texts(private_headers(report)),
      "other_systems", encode_texts(for_other_systems(report)), "skipped",
      remarks_json(report, project->skipped), "unavailable", unavailable_json(report),
      "blocked_by_accepted", encode_texts(blocked_by_accepted(report)), "accepted",
      report->accepted->len, "changes_only", project->touched_files != NULL, "limits",
      encode_texts(limits(report)));
}

json_t *remarks_json(const Report *report, const List *remarks) {
  json_t *array = json_array();
  EACH (const Remark *, remark, remarks)
    json_array_append_new(array, json_pack("{s:o, s:o}", "file",
                                           encode_text(describe_path(report, remark->file)),
                                           "reason", encode_text(remark->reason)));
  return array;
}

static Str some_of(const List *names) {
  List *first = list_copy(names);
  g_ptr_array_set_size(first, (int)MIN(first->len, NAMES_SHOWN));
  return str_f("%s%s", list_join(first, ", "),
               names->len > first->len ? str_f(" and %u more", names->len - first->len) : "");
}

static Str files_sentence(const Report *report) {
  const Evidence *evidence = report->evidence;
  List *files = list_new(), *languages = list_new();
  guint headers = report_count_units(report, UNIT_HEADER),
        sources = report_count_units(report, UNIT_SOURCE);
  if (headers || !sources)
    list_add(files, str_count(headers, "header"));
  if (sources)
    list_add(files, str_count(sources, "source"));
  for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
    if (count_language(report, language))
      list_add(languages, language_title(language));
  g_autoptr(GString) text = g_string_new(str_f("checked %s", list_join(files, " and ")));
  if (evidence->project->touched_files)
    g_string_append_printf(text, " that the changes since %s can affect",
                           evidence->project->settings->changed_since);
  if (languages->len)
    g_string_append_printf(text, " (%s)", list_join(languages, ", "));
  if (settings_tried(report)->len)
    g_string_append_printf(text, ", %s", str_count(settings_tried(report)->len, "macro setting"));
  if (evidence->pairs_possible)
    g_string_append_printf(text, ", %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " ordered pairs",
                           evidence->pairs_covered, evidence->pairs_possible);
  return str(text->str);
}

List *coverage_sentences(const Report *report) {
  const Evidence *evidence = report->evidence;
  List *sentences = list_of(files_sentence(report), NULL), *unavailable = list_new(),
       *skipped = list_new();
  EACH (const Unavailable *, each, evidence->unavailable)
    list_add(unavailable, list_join(each->defines, " with "));
  EACH (const Remark *, remark, evidence->project->skipped)
    list_add(skipped, str_f("%s (%s)", describe_path(report, remark->file), remark->reason));
  const struct {
    const char *label;
    const List *names;
  } lists[] = {
      {"private, and checked through their includers", private_headers(report)},
      {"for other systems, and so checked only alone", for_other_systems(report)},
      {"skipped", skipped},
      {"settings that are unavailable here", unavailable},
      {"macros that some headers saw only in whole-set parses", map_keys(evidence->partly_varied)},
      {"not checked past an accepted fault", blocked_by_accepted(report)}};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    if (lists[i].names->len)
      list_add(sentences, str_f("%s: %s", lists[i].label, some_of(lists[i].names)));
  if (report->accepted->len)
    list_add(sentences, str_f("%s accepted by the baseline or a comment",
                              str_count(report->accepted->len, "finding")));
  list_add_all(sentences, limits(report));
  if (list_length(evidence->suggested_sets))
    list_add(
        sentences,
        str_f("the headers use a vendor's API; to check them against its headers, add --with %s",
              list_join(evidence->suggested_sets, " --with ")));
  return sentences;
}
