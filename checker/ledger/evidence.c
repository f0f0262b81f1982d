#include "checker/ledger/evidence.h"

#include "checker/project/roles/inclusions.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"

Evidence *evidence_new(const Project *project, unsigned needs) {
  Evidence evidence = {.project = project,
                       .needs = needs,
                       .ledger = ledger_new(),
                       .inclusions = inclusions_find(project),
                       .subjects = map_new(),
                       .compilations = list_new(),
                       .faults = list_new(),
                       .faults_by_key = map_new(),
                       .drifts = list_new(),
                       .clean_pairs = list_new(),
                       .outside = macros_new(),
                       .unguarded = list_new(),
                       .unvaried = list_new(),
                       .platforms = list_new(),
                       .judged = list_new(),
                       .staged = list_new(),
                       .fatal_warnings = map_new(),
                       .declarers = map_new(),

                       .old_uses = list_new(),
                       .old_uses_by_line = map_new()};
  EACH (const Unit *, unit, project->units) {
    Subject subject = {.platform = &default_variant,
                       .added = list_new(),
                       .compilations = list_new(),
                       .obligations = map_new()};
    map_set(evidence.subjects, unit, COPY(subject));
  }
  evidence.no_subject =
      (Subject){.platform = &default_variant, .added = list_new(), .compilations = list_new()};
  return COPY(evidence);
}

const Subject *subject_of(const Evidence *evidence, const Unit *unit) {
  const Subject *subject = map_get(evidence->subjects, unit);
  return subject ? subject : &evidence->no_subject;
}

Subject *subject_edit(Evidence *evidence, const Unit *unit) {
  return map_get(evidence->subjects, unit);
}

const Variant *subject_target(const Evidence *evidence, const Unit *unit) {
  const Variant *platform = subject_of(evidence, unit)->platform;
  return platform->target ? platform : NULL;
}

Obligation *evidence_obligation(Evidence *evidence, Check check, const Unit *unit,
                                const Configuration *configuration) {
  List *known = map_list(subject_of(evidence, unit)->obligations, configuration);
  EACH (Obligation *, each, known)
    if (each->check == check)
      return each;
  Obligation obligation = {.check = check,
                           .file = unit->path,
                           .configuration = configuration,
                           .required = !project_guesses(evidence->project, configuration->variant)};
  list_add(known, ledger_add(evidence->ledger, obligation));
  return list_last(known);
}

void evidence_close(Evidence *evidence, Check check, const Compilation *compilation,
                    Outcome outcome) {
  obligation_close(
      evidence_obligation(evidence, check, compilation->unit, compilation->configuration), outcome);
}

void evidence_add_file(Evidence *evidence, Str path) {
  if (!map_has(evidence->outside->files, path) && !map_has(evidence->project->macros->files, path))
    macros_add_file(evidence->outside, path);
}

void evidence_add_old_use(Evidence *evidence, const OldUse *use) {
  list_add(evidence->old_uses, use);
  list_add(map_list(map_map(evidence->old_uses_by_line, use->word.file),
                    GSIZE_TO_POINTER(use->word.line)),
           use);
}

const List *evidence_old_uses_at(const Evidence *evidence, Place at) {
  return map_get(map_get(evidence->old_uses_by_line, at.file), GSIZE_TO_POINTER(at.line));
}

static bool has_old_use(const Evidence *evidence, Place word) {
  EACH (const OldUse *, use, evidence_old_uses_at(evidence, word))
    if (use->word.column == word.column)
      return true;
  return false;
}

void evidence_add_platform(Evidence *evidence, const Variant *variant) {
  EACH (const Choice *, choice, variant_platform(variant)->choices)
    list_add_once(evidence->platforms, choice);
}

typedef struct {
  const Compilation *compilation;
  bool defines;
} Declarer;

static void index_declarers(Evidence *evidence, const Compilation *compilation) {
  EACH_FACT (Name, name, compilation->facts, names) {
    if (!list_has(compilation->focus, name->at.file))
      continue;
    List *known = map_list(evidence->declarers, name->name);
    Declarer *last = list_last(known);
    if (last && last->compilation == compilation)
      last->defines |= name->is_definition != 0;
    else
      list_add(known,
               COPY(((Declarer){.compilation = compilation, .defines = name->is_definition})));
  }
}

void evidence_add_compilation(Evidence *evidence, const Compilation *compilation) {
  const Configuration *configuration = compilation->configuration;
  const Compilation *earlier =
      alone_find(evidence, compilation->unit, configuration->language, configuration->variant);
  EACH (List *, list,
        list_of(evidence->compilations, subject_of(evidence, compilation->unit)->compilations,
                NULL)) {
    guint index = 0;
    if (earlier && g_ptr_array_find(list, earlier, &index))
      list->pdata[index] = (void *)compilation;
    else
      list_add(list, compilation);
  }
  if (compilation != earlier && variant_is_default(configuration->variant) &&
      compilation->unit->kind == UNIT_HEADER && compilation->unit->operand)
    index_declarers(evidence, compilation);
  evidence_add_platform(evidence, configuration->variant);
  EACH (const Entry *, entry, compilation->trace->entries)
    evidence_add_file(evidence, entry->path);
  EACH (const OldUse *, use, compilation->old_uses)
    if (!has_old_use(evidence, use->word))
      evidence_add_old_use(evidence, use);
}

void evidence_remove_compilations(Evidence *evidence, const Unit *unit) {
  for (List *own = subject_of(evidence, unit)->compilations; own->len;)
    g_ptr_array_remove(evidence->compilations, g_ptr_array_steal_index(own, 0));
}

static int compare_declarers(const void *left, const void *right) {
  const Declarer *a = left, *b = right;
  if (a->defines != b->defines)
    return a->defines ? -1 : 1;
  return COMPARE(a->compilation->unit->index, b->compilation->unit->index);
}

const List *evidence_declarers(const Evidence *evidence, Str name) {
  if (!map_has(evidence->declarers, name))
    return NULL;
  List *units = list_new();
  EACH (const Declarer *, each,
        list_sort(list_copy(map_get(evidence->declarers, name)), compare_declarers)) {
    const Unit *unit = each->compilation->unit;
    /* The compilation may have been replaced or taken out since. */
    if (list_has(subject_of(evidence, unit)->compilations, each->compilation))
      list_add_once(units, unit);
  }
  return units->len ? units : NULL;
}

bool evidence_in_scope(const Evidence *evidence, Str path) {
  const Unit *unit = project_unit(evidence->project, path);
  if (!evidence->touched_files || map_has(evidence->touched_files, path))
    return true;
  if (unit && subject_of(evidence, unit)->role != ROLE_PART)
    return unit->kind != UNIT_VENDOR && !subject_of(evidence, unit)->out_of_scope;
  EACH (const Compilation *, includer, evidence->compilations)
    if (includer->unit->kind != UNIT_VENDOR &&
        !subject_of(evidence, includer->unit)->out_of_scope && list_has(includer->focus, path))
      return true;
  return false;
}

const Compilation *alone_find(const Evidence *evidence, const Unit *unit, Language language,
                              const Variant *variant) {
  const Compilation *nearest = alone_nearest(evidence, unit, language, variant);
  return nearest && variant_includes(nearest->configuration->variant, variant) ? nearest : NULL;
}

const Compilation *alone_nearest(const Evidence *evidence, const Unit *unit, Language language,
                                 const Variant *variant) {
  const Compilation *best = NULL;
  EACH (const Compilation *, each, subject_of(evidence, unit)->compilations) {
    const Configuration *own = each->configuration;
    if (own->language == language &&
        (!best || own->variant->count > best->configuration->variant->count) &&
        variant_includes(variant, own->variant))
      best = each;
  }
  return best;
}

const Compilation *alone_default(const Evidence *evidence, const Unit *unit) {
  return unit ? alone_find(evidence, unit, subject_of(evidence, unit)->language, NULL) : NULL;
}

Compilation *compilation_new(Language language, const Variant *variant, const List *units) {
  Compilation compilation = {.configuration = configuration_get(language, variant),
                             .units = units,
                             .unit = list_last(units)};
  return COPY(compilation);
}

static guint count_own_files(const Compilation *compilation) {
  guint count = 0;
  EACH (const Unit *, unit, compilation->units)
    count += list_length(unit->own_files);
  return count;
}

int compilation_compare(const Project *project, const Compilation *a, const Compilation *b) {
  const Variant *these = a->configuration->variant, *those = b->configuration->variant;
  int order = COMPARE(project_guesses(project, these), project_guesses(project, those));
  order = order ? order : COMPARE(these->count, those->count);
  order = order ? order : COMPARE(a->units->len, b->units->len);
  /* A header may be parsed after those that it lacks, and an error in one of them is not its own.
   */
  order = order ? order : COMPARE(list_length(a->job->includes), list_length(b->job->includes));
  order = order ? order : COMPARE(count_own_files(a), count_own_files(b));
  for (guint i = 0; !order && i < a->units->len; i++)
    order = COMPARE(((Unit *)a->units->pdata[i])->index, ((Unit *)b->units->pdata[i])->index);
  for (guint i = 0; !order && i < these->count; i++)
    order = strcmp(variant_spellings(these)->pdata[i], variant_spellings(those)->pdata[i]);
  return order ? order : COMPARE(a->configuration->language, b->configuration->language);
}

bool compilation_reads(const Compilation *compilation, Place at) {
  EACH (const Reading *, reading, readings_of(compilation->trace))
    if (reading->text->path == at.file && reading_has_line(reading, at.line))
      return true;
  return false;
}

Site *site_new(Place at, Str message) {
  Site site = {.at = at, .message = message};
  return COPY(site);
}

guint64 compilations_cost(const Project *project, const List *compilations) {
  /* Outside headers are mostly shared, but not after a GPU runtime. */
  enum { OUTSIDE_DISCOUNT = 8, ANY_PARSE = 8 << 10 };
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  guint64 cost = ANY_PARSE;
  EACH (const Compilation *, each, compilations)
    EACH (const Reading *, reading, readings_of(each->trace)) {
      if (!map_add(seen, reading->text))
        continue;
      bool in_full = each->configuration->language >= LANGUAGE_CUDA ||
                     project_ships(project, reading->text->path);
      cost += in_full ? reading->text->size : reading->text->size / OUTSIDE_DISCOUNT;
    }
  return cost;
}

Str compilation_standard(const Evidence *evidence, const Compilation *usual) {
  Language language = usual->configuration->language;
  Str needed = subject_of(evidence, usual->unit)->platform->standard;
  if (needed && standard_is_for(needed, language))
    return needed;
  return toolchain_standard(evidence->project->toolchain, language, usual->unit->flags);
}

const Compilation *alone_in(const Evidence *evidence, const Compilation *compilation,
                            const Unit *unit) {
  return alone_nearest(evidence, unit, compilation->configuration->language,
                       compilation->job->variant);
}
