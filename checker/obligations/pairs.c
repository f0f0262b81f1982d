#include "checker/obligations/pairs.h"

#include "checker/ledger/faults.h"
#include "checker/obligations/pair_variants.h"

/* The headers that can be combined in one language. */
typedef struct {
  Evidence *evidence;
  Language language;
  List *compilations; /* theirs alone in it, but for those that are the same as another */
  Map *visitors; /* by a compilation in a plainer language: its copy with a trace in this one */
} Headers;

bool pairs_is_exact(const Evidence *evidence, const Compilation *member, const Variant *variant) {
  if (variant_includes(member->configuration->variant, variant))
    return true;
  const Variant *own =
      variant_union(variant_union(member->configuration->variant, member->unit->required),
                    subject_target(evidence, member->unit));
  return !reach_touches(evidence->reach, member->trace, variant_difference(variant, own));
}

Map *pairs_readers(const Project *project, const List *members) {
  Map *includers = map_new(), *own = map_new();
  EACH (const Compilation *, member, members)
    map_add(own, member->unit->path);
  EACH (const Compilation *, member, members) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    list_add(paths, member->unit->path);
    if (member->trace)
      EACH (const Entry *, entry, member->trace->entries)
        if (map_has(own, entry->path) || project_ships(project, entry->path))
          list_add(paths, entry->path);
    EACH (Str, path, paths) {
      Str original = map_has(project->original, path) && text_get(path)->guard
                         ? project_original(project, path)
                         : path;
      if (!map_has(includers, original))
        map_set(includers, original, keep(bits_new(members->len), g_free));
      map_set(includers, path, map_get(includers, original));
      bits_add(map_get(includers, path), member_index);
    }
  }
  return includers;
}

static bool is_combined(const Evidence *evidence, const Unit *unit) {
  return unit->operand && unit->kind != UNIT_SOURCE &&
         subject_of(evidence, unit)->role == ROLE_PUBLIC;
}

/* Headers in a plainer language may be included from this one. */
static bool visits(const Evidence *evidence, const Unit *unit, Language language) {
  Language own = subject_of(evidence, unit)->language;
  return own && own < language && !unit->language && !alone_find(evidence, unit, language, NULL) &&
         (own <= LANGUAGE_CXX || language_device_pass(own) == language);
}

/* After #error, or without another platform's headers, there is nothing to go on. */
static bool is_worth_pairing(const Evidence *evidence, const Compilation *compilation) {
  const Fault *blocker = compilation->blocker;
  return compilation->clean ||
         (blocker && blocker != evidence->main_blocker && blocker->kind != FAULT_ERROR_DIRECTIVE &&
          (!blocker->outside_header_missing ||
           blocker->compilation->configuration->variant->count));
}

/* Under a guessed standard, the headers have been parsed together already. */
static bool is_under_guessed_standard(const Evidence *evidence, const Compilation *compilation) {
  return project_guesses_platform(evidence->project, compilation->configuration->variant) &&
         !compilation->configuration->variant->architecture;
}

static void add_compilation(Headers *headers, Compiler *compiler, const Compilation *compilation) {
  const Evidence *evidence = headers->evidence;
  const Configuration *own = compilation->configuration;
  if (compilation->same_as || !is_worth_pairing(evidence, compilation) ||
      is_under_guessed_standard(evidence, compilation))
    return;
  if (own->language == headers->language) {
    list_add(headers->compilations, compilation);
  } else if (compilation->clean &&
             own->language == subject_of(evidence, compilation->unit)->language &&
             visits(evidence, compilation->unit, headers->language)) {
    Compilation *visitor = COPY(*compilation);
    visitor->configuration = configuration_get(headers->language, own->variant);
    visitor->weight = 0;
    compiler_ask_trace(compiler, visitor);
    map_set(headers->visitors, compilation, visitor);
    list_add(headers->compilations, visitor);
  }
}

static Headers headers_in(Evidence *evidence, Compiler *compiler, Language language) {
  Headers headers = {.evidence = evidence,
                     .language = language,
                     .compilations = list_new(),
                     .visitors = map_new()};
  EACH (const Unit *, unit, evidence->project->units)
    if (is_combined(evidence, unit))
      EACH (const Compilation *, each, subject_of(evidence, unit)->compilations)
        add_compilation(&headers, compiler, each);
  compiler_finish(compiler);
  return headers;
}

/* The unit's compilation under the most of the defines; one that fails, if several have as many. */
static const Compilation *member_for(const Headers *headers, const Unit *unit,
                                     const Variant *variant) {
  const Evidence *evidence = headers->evidence;
  bool is_visitor = visits(evidence, unit, headers->language);
  Language language = is_visitor ? subject_of(evidence, unit)->language : headers->language;
  const Compilation *nearest = alone_nearest(evidence, unit, language, variant);
  if (!nearest)
    return NULL;
  EACH (const Compilation *, each, subject_of(evidence, unit)->compilations)
    if (!each->clean && each->configuration->language == language &&
        variant_includes(variant, each->configuration->variant) &&
        each->configuration->variant->count == nearest->configuration->variant->count)
      nearest = each;
  return is_visitor && nearest->clean
             ? map_get(headers->visitors, nearest->same_as ? nearest->same_as : nearest)
             : nearest;
}

/* Whether the header's own text differs from that in the other compilation. */
static bool reads_otherwise(const Evidence *evidence, const Compilation *member,
                            const Compilation *usual) {
  EACH (Reading *, reading, readings_of(member->trace))
    if (list_has(member->focus, reading->text->path) &&
        (!list_has(readings_of(usual->trace), reading) ||
         reach_expands(evidence->reach, reading, member->configuration->variant)))
      return true;
  return false;
}

/* Whether the group is the first to try the header as it reads there. */
static bool is_in_focus(const Headers *headers, const PairGroup *group, const Compilation *member) {
  const Evidence *evidence = headers->evidence;
  const Unit *unit = member->unit;
  const Compilation *usual = alone_find(evidence, unit, headers->language, NULL),
                    *host = language_is_device(headers->language)
                                ? alone_find(evidence, unit, language_host_pass(headers->language),
                                             NULL)
                                : NULL;
  const Compilation *read = member->same_as ? member->same_as : member;
  if (!usual || unit->kind != UNIT_HEADER)
    return false;
  if (!group->configuration->variant->count)
    return !host || reads_otherwise(evidence, member, host);
  return !variant_is_default(unit->required) || subject_target(evidence, unit) ||
         (read != usual &&
          (group->required || !usual->clean || reads_otherwise(evidence, read, usual)));
}

static bool includes_any(const Compilation *member, const Map *paths) {
  if (!g_hash_table_size((Map *)paths))
    return false;
  EACH (const Entry *, entry, member->trace->entries)
    if (map_has(paths, entry->path))
      return true;
  return false;
}

/* Takes out the headers that the group's macros break, with those includers that were not tried. */
static void sort_members(const Headers *headers, PairGroup *group, const List *members) {
  Evidence *evidence = headers->evidence;
  Map *failing = map_new();
  EACH (const Compilation *, member, members)
    if (!member->clean && member->configuration->variant->count)
      map_add(failing, member->unit->path);
  EACH (const Compilation *, member, members) {
    if (member->excuse.state)
      continue;
    if (!member->clean) {
      const Fault *blocker = member->blocker;
      Outcome outcome =
          BLOCKED(blocker ? fault_describe(evidence->project, "it does not compile", blocker)
                          : member->facts->failure,
                  blocker);
      if (member->configuration->variant == group->configuration->variant ||
          !variant_is_default(member->unit->required))
        ledger_note(evidence->ledger, (Obligation){.check = CHECK_PAIRS,
                                                   .file = member->unit->path,
                                                   .configuration = member->configuration,
                                                   .required = group->required,
                                                   .outcome = outcome});
      list_add(group->broken, member);
    } else if (!includes_any(member, failing) ||
               pairs_is_exact(evidence, member, group->configuration->variant)) {
      list_add(group->members, member);
    }
  }
}

/* A pair is left out if its first header includes the second, or if no change affects either. */
static void list_pairs(Evidence *evidence, PairGroup *group) {
  guint count = group->members->len;
  List *files = list_new();
  EACH (const Compilation *, member, group->members)
    list_add(files, member->unit->path);
  group->matrix = ledger_new_matrix(evidence->ledger, group->configuration, group->required, files);
  g_autofree Bits *focus = bits_new(count), *partners = bits_new(count),
                  *in_scope = bits_new(count);
  EACH (const Compilation *, member, group->members) {
    if (map_has(group->focus, member->unit))
      bits_add(focus, member_index);
    if (map_has(group->partners, member->unit))
      bits_add(partners, member_index);
    if (member->unit->kind == UNIT_HEADER && !subject_of(evidence, member->unit)->out_of_scope)
      bits_add(in_scope, member_index);
  }
  for (guint first = 0; first < count; first++) {
    Bits *later = matrix_open_after(group->matrix, first);
    if (bits_has(focus, first))
      bits_add_all(later, partners, count);
    if (bits_has(partners, first))
      bits_add_all(later, focus, count);
    if (!bits_has(in_scope, first))
      bits_keep_common(later, in_scope, count);
  }
  const Map *readers = pairs_readers(evidence->project, group->members);
  EACH (Str, second, files)
    EACH_BIT (first, (const Bits *)map_get(readers, second), count)
      bits_remove(matrix_open_after(group->matrix, first), second_index);
  ledger_count_pairs(evidence->ledger, group->matrix);
  const Compilation *any = list_first(list_concat(group->members, group->broken));
  if (any)
    group->contacts =
        ledger_add(evidence->ledger, (Obligation){.check = CHECK_CONTACTS,
                                                  .file = any->unit->path,
                                                  .configuration = group->configuration,
                                                  .required = group->required});
}

/* With a `set`, the pairs are those of the project's headers with that vendor's. */
static void add_group(const Headers *headers, const Variant *variant, Str set, List *groups) {
  const Evidence *evidence = headers->evidence;
  List *members = list_new();
  PairGroup group = {.configuration = configuration_get(headers->language, variant),
                     .set = set,
                     .members = list_new(),
                     .broken = list_new(),
                     .focus = map_new(),
                     .partners = map_new()};
  const Variant *required = &default_variant;
  EACH (const Unit *, unit, evidence->project->units) {
    bool takes_part = is_combined(evidence, unit) &&
                      (unit->kind == UNIT_HEADER || unit->set == set) &&
                      variant_includes(variant, unit_variant(unit, variant)) &&
                      variant_includes(variant, subject_target(evidence, unit));
    const Compilation *member = takes_part ? member_for(headers, unit, variant) : NULL;
    if (!member)
      continue;
    list_add(members, member);
    if (!variant_is_default(unit->required))
      required = variant_union(required, unit->required);
  }
  group.required = !project_guesses(evidence->project, variant_difference(variant, required));
  EACH (const Compilation *, member, members) {
    if (is_in_focus(headers, &group, member))
      map_add(group.focus, member->unit);
    if (!set || member->unit->kind == UNIT_VENDOR)
      map_add(group.partners, member->unit);
  }
  sort_members(headers, &group, members);
  if (!g_hash_table_size(group.focus))
    return;
  list_pairs(headers->evidence, &group);
  list_add(groups, COPY(group));
}

static List *groups_for(const Headers *headers, const List *variants) {
  List *sets = list_new(), *groups = list_new();
  list_add(sets, NULL);
  EACH (const Unit *, unit, headers->evidence->project->units)
    list_add_once(sets, unit->set);
  EACH (const Variant *, variant, variants)
    EACH (Str, set, sets)
      add_group(headers, variant, set, groups);
  return groups;
}

static Obligation *list_macro_pairs(Evidence *evidence, const PairGroup *usual) {
  if (!usual || !(evidence->needs & NEED_MACRO_PAIRS) || evidence->project->settings->shard_file)
    return NULL;
  EACH (const Compilation *, member, usual->members)
    if (map_has(usual->focus, member->unit) && !subject_of(evidence, member->unit)->out_of_scope)
      return evidence_obligation(evidence, CHECK_MACRO_PAIRS, member->unit, usual->configuration);
  return NULL;
}

static bool has_headers_in(const Evidence *evidence, Language language) {
  EACH (const Compilation *, each, evidence->compilations)
    if (each->configuration->language == language && each->unit->kind == UNIT_HEADER)
      return true;
  return false;
}

List *pairs_list_vendors(Evidence *evidence) {
  List *compilations = list_new();
  EACH (const Unit *, unit, evidence->project->units)
    for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
      if (unit->kind == UNIT_VENDOR && has_headers_in(evidence, language)) {
        list_add(compilations, compilation_new(language, NULL, list_of(unit, NULL)));
        evidence_obligation(evidence, CHECK_ALONE, unit, configuration_get(language, NULL));
      }
  return compilations;
}

List *pairs_list(Evidence *evidence, Compiler *compiler) {
  EACH (const Unit *, unit, evidence->project->units)
    if (unit->kind == UNIT_HEADER && !unit->operand && alone_default(evidence, unit))
      ledger_note(
          evidence->ledger,
          (Obligation){.check = CHECK_PAIRS,
                       .file = unit->path,
                       .outcome = WAIVED(
                           WAIVER_ROLE, str("not combined, since no #include can hold the name"))});
  List *all = list_new();
  for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++) {
    if (!has_headers_in(evidence, language))
      continue;
    Headers headers = headers_in(evidence, compiler, language);
    const List *declared = pair_variants_declared(evidence, language, headers.compilations);
    LanguagePairs pairs = {.language = language, .compilations = headers.compilations};
    pairs.usual = groups_for(&headers, list_of(&default_variant, NULL));
    pairs.declared = groups_for(&headers, declared);
    pairs.guessed =
        groups_for(&headers, pair_variants_discovered(evidence, headers.compilations, declared));
    pairs.macro_pairs = list_macro_pairs(evidence, list_first(pairs.usual));
    list_add(all, COPY(pairs));
  }
  return all;
}
