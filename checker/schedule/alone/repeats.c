#include "checker/schedule/alone/repeats.h"

#include "checker/project/roles/reach.h"
#include "checker/source/reading.h"

/* Whether `known` is under fewer of its macros, and enters the same files. */
static bool is_comparable(const Compilation *compilation, const Compilation *known) {
  const Configuration *configuration = compilation->configuration;
  const Variant *further =
      variant_difference(configuration->variant, known->configuration->variant);
  const List *entries = compilation->trace->entries;
  bool same = !known->same_as && known->configuration->language == configuration->language &&
              !compilation->trace->failure &&
              variant_platform(further)->count == (further->architecture ? 1 : 0) &&
              variant_includes(configuration->variant, known->configuration->variant) &&
              list_length(entries) == list_length(known->trace->entries);
  EACH (const Entry *, entry, entries)
    same = same && entry->path == ((const Entry *)known->trace->entries->pdata[entry_index])->path;
  return same;
}

static const List *earlier_ones(const Evidence *evidence, const Compilation *compilation) {
  return compilation->configuration->variant->count
             ? subject_of(evidence, compilation->unit)->compilations
             : NULL;
}

const Compilation *repeats_find_same(const Evidence *evidence, const Compilation *compilation) {
  EACH (const Compilation *, known, earlier_ones(evidence, compilation)) {
    const Variant *further =
        variant_difference(compilation->configuration->variant, known->configuration->variant);
    bool same = is_comparable(compilation, known);
    EACH (Reading *, reading, readings_of(compilation->trace))
      same = same && reading == readings_of(known->trace)->pdata[reading_index] &&
             !reach_expands(evidence->reach, reading, further);
    if (same)
      return known;
  }
  return NULL;
}

/* Adds the macros that only one of the two readings sets. Returns whether they differ in no more.
 */
static bool add_changed_macros(const Reading *a, const Reading *b, List *changed) {
  for (const Token *token = text_code(a->text); token->kind; token++)
    if (reading_has_line(a, token->line) != reading_has_line(b, token->line))
      return false;
  EACH (const Directive *, directive, a->text->directives) {
    if (directive->kind <= DIRECTIVE_ENDIF ||
        reading_has_line(a, directive->line) == reading_has_line(b, directive->line))
      continue;
    if (directive->kind > DIRECTIVE_UNDEF || !directive->name)
      return false;
    list_add_once(changed, directive->name);
  }
  return true;
}

/* Adds the macros whose bodies hold the word. Returns whether code or a pragma does. */
static bool is_in_code(Reading *reading, Str word, List *changed) {
  const GArray *items = reading_uses(reading, word) & WORD_IN_CODE ? reading_items(reading) : NULL;
  for (guint i = 0; items && i < items->len; i++) {
    const ReadItem *item = &g_array_index(items, ReadItem, i);
    const Directive *directive =
        item->directive && directive_mentions(item->directive, word) ? item->directive : NULL;
    if (item->word == word || (directive && directive->kind > DIRECTIVE_UNDEF))
      return true;
    if (directive && directive->kind == DIRECTIVE_DEFINE)
      list_add_once(changed, directive->name);
  }
  return false;
}

static bool have_same_diagnostics(const Facts *a, const Facts *b) {
  bool same = list_length(a->diags) == list_length(b->diags);
  if (same)
    EACH (const Diag *, diag, a->diags)
      same =
          same && place_compare(&diag->at, &((const Diag *)b->diags->pdata[diag_index])->at) == 0;
  return same;
}

static bool has_same_code(const Evidence *evidence, const Compilation *compilation,
                          const Compilation *known) {
  const Variant *further =
      variant_difference(compilation->configuration->variant, known->configuration->variant);
  const List *readings = readings_of(compilation->trace);
  if (!known->clean || known->clashes->len ||
      variant_has_platform(compilation->configuration->variant) ||
      !is_comparable(compilation, known) ||
      !have_same_diagnostics(compilation->trace, known->trace))
    return false;
  List *changed = list_new();
  EACH (const Choice *, choice, further->choices)
    list_add(changed, choice->name);
  EACH (const Reading *, reading, readings) {
    const Reading *other = readings_of(known->trace)->pdata[reading_index];
    if (reading != other && !add_changed_macros(reading, other, changed))
      return false;
  }
  EACH (Str, name, changed)
    EACH (Str, word, list_concat(list_of(name, NULL), reach_pieces(evidence->reach, name)))
      EACH (Reading *, reading, readings)
        if (is_in_code(reading, word, changed))
          return false;
  return true;
}

const Compilation *repeats_find_same_code(const Evidence *evidence,
                                          const Compilation *compilation) {
  bool is_guessed = compilation->unit->kind == UNIT_HEADER &&
                    project_guesses(evidence->project, compilation->configuration->variant);
  if (!is_guessed)
    return NULL;
  EACH (const Compilation *, known, earlier_ones(evidence, compilation))
    if (has_same_code(evidence, compilation, known))
      return known;
  return NULL;
}
