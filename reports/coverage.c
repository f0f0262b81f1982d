#include "reports/coverage.h"

#include "checker/base/encode.h"
#include "checker/project/build/flags.h"
#include "checker/project/roles/features.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/units.h"
#include "reports/describe.h"
#include "rules/common/faults.h"

#define SYCL_UNKNOWN "old SYCL names were seen but not judged, since no SYCL headers were found"

enum { NAMES_SHOWN = 3 };

static guint count_language(const Report *report, Language language) {
  guint count = 0;
  EACH (const Unit *, unit, report->evidence->project->units)
    count += unit->kind != UNIT_VENDOR &&
             unit == project_unit(report->evidence->project, unit->path) &&
             !subject_of(report->evidence, unit)->out_of_scope &&
             alone_find(report->evidence, unit, language, NULL);
  return count;
}

static List *settings_tried(const Report *report) {
  Map *settings = map_new();
  EACH (const Compilation *, compilation, report->evidence->compilations) {
    const Variant *macros = variant_get(compilation->configuration->variant->macros);
    if (macros->count)
      map_add(settings, list_join(variant_spellings(macros), " "));
  }
  return map_keys(settings);
}

/* The units in that role; of the parts, those that some parse has checked. */
static List *in_role(const Report *report, Role role) {
  const Evidence *evidence = report->evidence;
  List *paths = list_new();
  EACH (const Unit *, unit, evidence->project->units)
    if (subject_of(evidence, unit)->role == role &&
        (role != ROLE_PART || ledger_covers(evidence->ledger, unit->path, NULL)))
      list_add(paths, describe_path(report, unit->path));
  return paths;
}

/* All that one reason waives. */
typedef struct {
  const char *source;
  Str reason;
  Map *files, *defines;
  bool is_of_macros;
  const char *budget;
} Waived;

static void add_waived(const Report *report, List *all, Waived model, Str file,
                       const Variant *variant) {
  Waived *waived = NULL;
  EACH (Waived *, known, all)
    waived = known->reason == model.reason ? known : waived;
  if (!waived) {
    model.files = map_new();
    model.defines = map_new();
    list_add(all, waived = COPY(model));
  }
  map_add(waived->files, describe_path(report, file));
  EACH (Str, define, variant_spellings(variant))
    map_add(waived->defines, define);
}

static void add_unvaried(const Report *report, List *all, const char *source) {
  Waived model = {.source = source,
                  .reason = str("macros that were not varied, as platforms or tools set them"),
                  .is_of_macros = true};
  EACH (const Unvaried *, macro, report->evidence->unvaried) {
    const MacroSite *test =
        list_first(macros_get(report->evidence->project->macros, macro->name)->tests);
    if (macro->is_by_convention)
      add_waived(report, all, model, test->text->path,
                 variant_plus(NULL, choice_define(macro->name)));
  }
}

static List *all_waived(const Report *report) {
  static const char *const sources[] = {[WAIVER_CONFIGURATION] = "configuration",
                                        [WAIVER_ROLE] = "role",
                                        [WAIVER_BUDGET] = "budget",
                                        [WAIVER_UNCHANGED] = "unchanged"};
  List *all = list_new();
  EACH (const Obligation *, each, report->evidence->ledger->obligations)
    if (each->outcome.state == STATE_WAIVED)
      add_waived(report, all,
                 (Waived){.source = sources[each->outcome.waiver],
                          .reason = each->outcome.reason,
                          .budget = each->outcome.budget},
                 each->file, each->configuration ? each->configuration->variant : NULL);
  EACH (const Finding *, finding, report->waived)
    add_waived(report, all, (Waived){.source = sources[WAIVER_ROLE], .reason = finding->waiver},
               finding->at.file, finding->variant);
  EACH (const Unit *, unit, report->evidence->project->units) {
    const Subject *subject = subject_of(report->evidence, unit);
    if (subject->role == ROLE_PART)
      add_waived(report, all,
                 (Waived){.source = sources[unit->stated_role ? WAIVER_CONFIGURATION : WAIVER_ROLE],
                          .reason = str_f("checked only through their includers (%s)",
                                          subject->role_reason)},
                 unit->path, NULL);
    if (unit->opt_in)
      add_waived(report, all,
                 (Waived){.source = sources[WAIVER_ROLE],
                          .reason = str("checked with the macro that their #error asks for")},
                 unit->path, variant_plus(NULL, unit->opt_in));
  }
  if (report->evidence->needs & NEED_FEATURES)
    add_unvaried(report, all, sources[WAIVER_ROLE]);
  return all;
}

static List *unvaried_names(const Evidence *evidence) {
  List *names = list_new();
  EACH (const Unvaried *, macro, evidence->unvaried)
    list_add(names, macro->name);
  return names;
}

/* The macros under which a budget has left out some header. */
static Map *partly_varied(const Evidence *evidence) {
  Map *names = map_new();
  EACH (const Obligation *, each, evidence->ledger->obligations)
    if (each->check == CHECK_ALONE && each->outcome.waiver == WAIVER_BUDGET &&
        each->configuration->variant->count == 1)
      map_add(names, variant_only(each->configuration->variant)->name);
  return names;
}

/* Files that no rule could see into, because of a fault that the gate lets pass. */
static List *blocked_by_accepted(const Report *report) {
  Map *causes = map_new(), *paths = map_new();
  EACH (const Finding *, finding, report->accepted)
    EACH (const void *, cause, finding->causes)
      map_add(causes, cause);
  EACH (const Obligation *, each, report->evidence->ledger->obligations)
    if (each->check == CHECK_CONTENTS && each->required && each->outcome.state == STATE_BLOCKED &&
        map_has(causes, each->outcome.cause))
      map_add(paths, describe_path(report, each->file));
  return map_keys(paths);
}

static List *limits(const Report *report) {
  List *notes = list_new();

  if (report->evidence->sycl_is_unknown)
    list_add(notes, SYCL_UNKNOWN);
  return notes;
}

static List *flags_not_applied(const Project *project) {
  return list_sort_text(list_concat(project->lost_flags, project->toolchain->rejected));
}

static List *architectures_tried(const Evidence *evidence) {
  Map *names = map_new();
  EACH (const Compilation *, each, evidence->compilations) {
    Language language = each->configuration->language;
    Str name = each->configuration->variant->architecture;
    if (!language_is_device(language) || !architecture_default(language))
      continue;
    name = name ? name : subject_of(evidence, each->unit)->platform->architecture;
    name = name ? name
                : list_first(toolchain_architectures(evidence->project->toolchain, language,
                                                     each->unit->flags));
    map_add(names, name ? name : architecture_default(language));
  }
  return list_sort(map_keys(names), (GCompareFunc)strverscmp);
}

static List *values_tried(const Evidence *evidence, ChoiceKind kind) {
  List *values = list_new();
  if (kind == CHOICE_STANDARD && evidence->project->settings->standards->len)
    EACH (const Compilation *, each, evidence->compilations)
      list_add_once(values, list_last(flags_values(each->job->flags, "-std=")));
  EACH (const Choice *, choice, evidence->platforms)
    if (choice->kind == kind)
      list_add_once(values, choice->value);
  return list_sort(values, (GCompareFunc)strverscmp);
}

static json_t *features_json(const Evidence *evidence) {
  json_t *array = json_array();
  const Map *partly = partly_varied(evidence);
  EACH (const Feature *, feature, evidence->features)
    if (evidence->needs & NEED_FEATURES && feature->kind == CHOICE_DEFINE)
      json_array_append_new(array,
                            json_pack("{s:o, s:b, s:o, s:b}", "name", encode_text(feature->name),
                                      "declared", feature->declared, "settings",
                                      encode_texts(choices_defined(feature->choices)),
                                      "every_header_alone", !map_has(partly, feature->name)));
  return array;
}

static json_t *unavailable_json(const Report *report) {
  json_t *array = json_array();
  EACH (const Fault *, fault, faults_unavailable(report->evidence))
    json_array_append_new(
        array,
        json_pack("{s:o, s:o, s:I, s:o}", "defines",
                  encode_texts(variant_spellings(fault->compilation->configuration->variant)),
                  "file", encode_text(describe_path(report, fault->at.file)), "line",
                  (json_int_t)fault->at.line, "reason", encode_text(fault->diag->text)));
  return array;
}

static json_t *waived_json(const Report *report) {
  json_t *array = json_array();
  EACH (const Waived *, each, all_waived(report))
    json_array_append_new(array, json_pack("{s:s, s:o, s:o, s:o}", "source", each->source, "reason",
                                           encode_text(each->reason), "files",
                                           encode_texts(map_keys(each->files)), "defines",
                                           encode_texts(map_keys(each->defines))));
  return array;
}

static guint64 pairs_covered(const Ledger *ledger) {
  return ledger->pairs[STATE_PASSED] + ledger->pairs[STATE_FAILED];
}

static guint64 pairs_possible(const Ledger *ledger) {
  return pairs_covered(ledger) + ledger->pairs[STATE_BLOCKED] + ledger->pairs[STATE_OPEN];
}

static json_t *pair_counts(guint64 possible, guint64 covered) {
  return json_pack("{s:I, s:I}", "possible", (json_int_t)possible, "covered", (json_int_t)covered);
}

json_t *coverage_json(const Report *report) {
  const Evidence *evidence = report->evidence;
  const Project *project = evidence->project;
  json_t *languages = json_object(), *ids = json_array();
  for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
    if (count_language(report, language))
      json_object_set_new(languages, language_id(language),
                          json_integer(count_language(report, language)));
  EACH (const RuleInfo *, rule, report->rules)
    json_array_append_new(ids, json_string(rule->id));
  return json_pack("{s:o, s:o, s:o, s:i, s:o, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:i, "
                   "s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}",
                   "rules", ids, "languages", languages, "features", features_json(evidence),
                   "settings", settings_tried(report)->len, "pairs",
                   pair_counts(pairs_possible(evidence->ledger), pairs_covered(evidence->ledger)),
                   "orders", evidence->orders, "macro_pairs",
                   pair_counts(evidence->macro_pairs_possible, evidence->macro_pairs_covered),
                   "with", encode_texts(project->settings->with), "suggested_with",
                   encode_texts(units_suggest_sets(project)), "private",
                   encode_texts(in_role(report, ROLE_PART)), "other_systems",
                   encode_texts(in_role(report, ROLE_OTHER_SYSTEM)), "skipped",
                   remarks_json(report, project->skipped), "unavailable", unavailable_json(report),
                   "blocked_by_accepted", encode_texts(blocked_by_accepted(report)), "accepted",
                   report->accepted->len, "changes_only", evidence->touched_files != NULL, "limits",
                   encode_texts(limits(report)), "waived", waived_json(report), "macros_not_varied",
                   encode_texts(unvaried_names(evidence)), "flags_not_applied",
                   encode_texts(flags_not_applied(project)), "gpu_architectures",
                   encode_texts(architectures_tried(evidence)), "standards",
                   encode_texts(values_tried(evidence, CHOICE_STANDARD)), "targets",
                   encode_texts(values_tried(evidence, CHOICE_TARGET)), "without",
                   encode_texts(values_tried(evidence, CHOICE_WITHOUT)), "compilers",
                   encode_texts(values_tried(evidence, CHOICE_COMPILER)));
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
  const List *blocked = report_blocked(report);
  guint missed = blocked->len;
  EACH (const Remark *, remark, report->unchecked) {
    const Unit *unit = project_unit(evidence->project, remark->file);
    missed += unit && unit->kind == UNIT_HEADER && !subject_of(evidence, unit)->out_of_scope &&
              !list_has(blocked, remark->file);
  }
  EACH (const Unit *, unit, evidence->project->units) {
    const Subject *subject = subject_of(evidence, unit);
    missed +=
        subject->role == ROLE_OTHER_SYSTEM && !subject->compilations->len && !subject->out_of_scope;
  }
  if (headers || !sources)
    list_add(files, str_f("%s%s", missed ? str_f("%u of ", headers - missed) : "",
                          str_count(headers, "header")));
  if (sources)
    list_add(files, str_count(sources, "source"));
  for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
    if (count_language(report, language))
      list_add(languages, language_title(language));
  g_autoptr(GString) text = g_string_new(str_f("checked %s", list_join(files, " and ")));
  if (evidence->touched_files)
    g_string_append_printf(text, " that the changes since %s can affect",
                           evidence->project->settings->changed_since);
  if (languages->len)
    g_string_append_printf(text, " (%s)", list_join(languages, ", "));
  if (architectures_tried(evidence)->len)
    g_string_append_printf(text, " for %s", list_join(architectures_tried(evidence), ", "));
  for (ChoiceKind kind = CHOICE_STANDARD; kind < CHOICE_KIND_COUNT; kind++) {
    const List *values = values_tried(evidence, kind);
    bool holds_default = kind == CHOICE_STANDARD && evidence->project->settings->standards->len;
    if (values->len && kind != CHOICE_ARCHITECTURE)
      g_string_append_printf(text, ", %s%s %s", holds_default ? "" : "also ",
                             choice_preposition(kind), list_enumerate(values));
  }
  if (settings_tried(report)->len)
    g_string_append_printf(text, ", %s", str_count(settings_tried(report)->len, "macro setting"));
  if (pairs_possible(evidence->ledger))
    g_string_append_printf(text, ", %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " ordered pairs",
                           pairs_covered(evidence->ledger), pairs_possible(evidence->ledger));
  return str(text->str);
}

static List *paths_shown(const Report *report, const List *paths) {
  List *shown = list_new();
  EACH (Str, path, paths)
    list_add(shown, describe_path(report, path));
  return shown;
}

static List *stated_parts(const Report *report) {
  List *paths = list_new();
  EACH (const Unit *, unit, report->evidence->project->units)
    if (unit->stated_role == STATED_PART && unit->kind == UNIT_HEADER)
      list_add(paths, describe_path(report, unit->path));
  return paths;
}

static void add_waiver_sentences(const Report *report, List *sentences) {
  Map *macros = map_new();
  List *budgets = list_new();
  EACH (const Waived *, each, all_waived(report))
    if (str_in(each->source, "budget")) {
      list_add(budgets, each->budget);
      EACH (Str, define, map_keys(each->defines)) {
        const Choice *choice = choice_from_spelling(define);
        map_add(macros, choice_is_macro(choice) ? choice->name : choice->spelling);
      }
    } else if (str_in(each->source, "role")) {
      list_add(sentences,
               str_f("%s: %s", each->reason,
                     some_of(map_keys(each->is_of_macros ? each->defines : each->files))));
    }
  if (budgets->len)
    list_add(sentences, str_f("macros that were tried only in part, to save time (the budget%s "
                              "'%s'); declare one to have it tried in full: %s",
                              budgets->len > 1 ? "s" : "", list_join(budgets, "', '"),
                              some_of(map_keys(macros))));
}

List *coverage_sentences(const Report *report) {
  const Evidence *evidence = report->evidence;
  List *sentences = list_of(files_sentence(report), NULL), *unavailable = list_new(),
       *skipped = list_new();
  EACH (const Fault *, fault, faults_unavailable(evidence))
    list_add(unavailable,
             list_join(variant_spellings(fault->compilation->configuration->variant), " with "));
  EACH (const Remark *, remark, evidence->project->skipped)
    list_add(skipped, str_f("%s (%s)", describe_path(report, remark->file), remark->reason));
  const struct {
    const char *label;
    const List *names;
  } lists[] = {{"blocked by an error, and so not checked in full",
                paths_shown(report, report_blocked(report))},
               {"skipped", skipped},
               {"internal, and checked only through their includers", stated_parts(report)},
               {"flags that were not applied", flags_not_applied(evidence->project)},
               {"macro settings that cannot be compiled on this machine", unavailable},
               {"not checked past an accepted fault", blocked_by_accepted(report)}};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    if (lists[i].names->len)
      list_add(sentences, str_f("%s: %s", lists[i].label, some_of(lists[i].names)));
  add_waiver_sentences(report, sentences);
  if (report->accepted->len)
    list_add(sentences, str_f("%s accepted by the baseline or a comment",
                              str_count(report->accepted->len, "finding")));
  list_add_all(sentences, limits(report));
  const List *suggested = units_suggest_sets(evidence->project);
  if (suggested->len)
    list_add(
        sentences,
        str_f("the headers use a vendor's API; to check them against its headers, add --with %s",
              list_join(suggested, " --with ")));
  return sentences;
}
