#include "checker/project/roles/reach.h"

enum { SHORTEST_PIECE = 3 };

struct Reach {
  const Project *project;
  const List *features;
  Map *by_reading, *by_trace;
  Map *pieces; /* a feature, to the other words that can stand for it in the project's files */
  Map *words, *pasted; /* in the project's files, if any pastes; and those next to a ## */
};

List *reach_pieces(const Reach *reach, Str name) {
  const Map *words = reach->words, *pasted = reach->pasted;
  List *pieces = list_new();
  size_t length = strlen(name);
  for (size_t cut = 1; cut < length; cut++) {
    Str head = str_n(name, cut), tail = str(name + cut);
    bool both = map_has(words, head) && (map_has(words, tail) || g_ascii_isdigit(*tail));
    if (cut >= SHORTEST_PIECE && (both || map_has(pasted, head)))
      list_add(pieces, head);
    if (length - cut >= SHORTEST_PIECE && map_has(pasted, tail))
      list_add(pieces, tail);
  }
  return pieces;
}

/* Collects the words that stand next to a ##. */
static void find_pasted(const Text *text, Map *pasted) {
  EACH (const Directive *, define, text->directives)
    for (guint i = define->body + 1; define->kind == DIRECTIVE_DEFINE && i + 1 < define->count; i++)
      if (token_is(&define->tokens[i], "##")) {
        map_add(pasted, define->tokens[i - 1].text);
        map_add(pasted, define->tokens[i + 1].text);
      }
}

static void index_pasting(Reach *reach) {
  const List *paths = map_keys(reach->project->macros->files);
  EACH (Str, path, paths)
    find_pasted(text_get(path), reach->pasted);
  if (!g_hash_table_size(reach->pasted))
    return;
  EACH (Str, path, paths) {
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, (Map *)text_words(text_get(path)));
    for (void *word; g_hash_table_iter_next(&iter, &word, NULL);)
      map_add(reach->words, word);
  }
}

Reach *reach_new(const Project *project, const List *features) {
  Reach *reach = NEW(Reach);
  *reach = (Reach){.project = project,
                   .features = features,
                   .by_reading = map_new(),
                   .by_trace = map_new(),
                   .pieces = map_new(),
                   .words = map_new(),
                   .pasted = map_new()};
  if (features->len)
    index_pasting(reach);
  EACH (const Feature *, feature, features)
    map_set(reach->pieces, feature,
            feature->macros ? feature->macros : reach_pieces(reach, feature->name));
  return reach;
}

static unsigned uses_of(const Reach *reach, Reading *reading, const Feature *feature) {
  /* A stated platform is tried whatever the text says: the system's headers depend on it too. */
  unsigned uses =
      feature->macros && feature->declared ? WORD_IN_CODE : reading_uses(reading, feature->name);
  if (project_ships(reach->project, reading->text->path))
    EACH (Str, piece, map_get(reach->pieces, feature))
      uses |= reading_uses(reading, piece);
  return uses;
}

const List *reach_reading(Reach *reach, Reading *reading) {
  if (!map_has(reach->by_reading, reading)) {
    List *features = map_list(reach->by_reading, reading);
    EACH (const Feature *, feature, reach->features)
      if (feature->choices->len && uses_of(reach, reading, feature))
        list_add(features, feature);
  }
  return map_get(reach->by_reading, reading);
}

const List *reach_trace(Reach *reach, const Facts *trace) {
  if (!reach->features->len)
    return reach->features;
  if (map_has(reach->by_trace, trace))
    return map_get(reach->by_trace, trace);
  g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
  EACH (Reading *, reading, readings_of(trace))
    EACH (const Feature *, feature, reach_reading(reach, reading))
      map_add(found, feature);
  List *features = map_list(reach->by_trace, trace);
  EACH (const Feature *, feature, reach->features)
    if (map_has(found, feature))
      list_add(features, feature);
  return features;
}

bool reach_touches(Reach *reach, const Facts *trace, const Variant *variant) {
  EACH (const Choice *, choice, variant->choices) {
    const Feature *feature = feature_find(reach->features, choice->name);
    if (list_has(reach_trace(reach, trace), feature) || !choice_is_macro(choice))
      return true;
    if (feature && feature->choices->len)
      continue;
    EACH (Reading *, reading, readings_of(trace))
      if (reading_uses(reading, choice->name))
        return true;
  }
  return false;
}

bool reach_expands(Reach *reach, Reading *reading, const Variant *variant) {
  EACH (const Choice *, choice, variant->choices) {
    const Feature *feature = feature_find(reach_reading(reach, reading), choice->name);
    if ((feature ? uses_of(reach, reading, feature) : reading_uses(reading, choice->name)) &
        WORD_IN_CODE)
      return true;
  }
  return false;
}
