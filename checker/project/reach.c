#include "checker/project/reach.h"

#include "checker/source/text.h"

enum { COMBINATION_LIMIT = 16, PAIR_LIMIT_PER_FILE = 32, SHORTEST_PIECE = 3 };

struct Reach {
  const Project *project;
  Map *by_file, *by_facts;
  Map *by_piece; /* a word that pasting can make a feature's name from, to those features */
};

static void add_pieces(Reach *reach, const Feature *feature, const Map *words, const Map *pasted) {
  size_t length = strlen(feature->name);
  for (size_t cut = 1; cut < length; cut++) {
    Str head = str_n(feature->name, cut), tail = str(feature->name + cut);
    bool both = map_has(words, head) && (map_has(words, tail) || g_ascii_isdigit(*tail));
    if (cut >= SHORTEST_PIECE && (both || map_has(pasted, head)))
      list_add_once(map_list(reach->by_piece, head), feature);
    if (length - cut >= SHORTEST_PIECE && map_has(pasted, tail))
      list_add_once(map_list(reach->by_piece, tail), feature);
  }
}

/* Collects the words that stand next to a ##. */
static bool find_pasted(const Text *text, Map *pasted) {
  bool pastes = false;
  EACH (const Directive *, define, text->directives)
    for (guint i = define->body + 1; define->kind == DIRECTIVE_DEFINE && i + 1 < define->count; i++)
      if (token_is(&define->tokens[i], "##")) {
        map_add(pasted, define->tokens[i - 1].text);
        map_add(pasted, define->tokens[i + 1].text);
        pastes = true;
      }
  return pastes;
}

Reach *reach_new(const Project *project) {
  Reach *reach = NEW(Reach);
  *reach = (Reach){project, map_new(), map_new(), map_new()};
  Map *words = map_new(), *pasted = map_new();
  List *paths = project->features->len ? map_keys(project->files) : NULL;
  bool pastes = false;
  EACH (Str, path, paths)
    pastes |= find_pasted(text_get(path), pasted);
  EACH (Str, path, pastes ? paths : NULL) {
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, (Map *)text_words(text_get(path)));
    for (void *word; g_hash_table_iter_next(&iter, &word, NULL);)
      map_add(words, word);
  }
  EACH (const Feature *, feature, pastes ? project->features : NULL)
    add_pieces(reach, feature, words, pasted);
  return reach;
}

/* Outside headers are many and long, and have no use for a switch but in a directive. */
static void add_named_in_directives(const Reach *reach, const Text *text, List *features) {
  g_autoptr(GHashTable) words = g_hash_table_new(NULL, NULL);
  EACH (const Directive *, directive, text->directives)
    for (guint i = 0; i < directive->count; i++)
      map_add(words, directive->tokens[i].text);
  EACH (const Feature *, feature, reach->project->features)
    if (feature->defines->len && (map_has(words, feature->name) ||
                                  (feature->declared && strstr(text->bytes, feature->name))))
      list_add(features, feature);
}

const List *reach_file(Reach *reach, Str path) {
  List *features = map_get(reach->by_file, path);
  if (features)
    return features;
  features = map_list(reach->by_file, path);
  Text *text = text_get(path);
  if (!project_owns(reach->project, path)) {
    add_named_in_directives(reach, text, features);
    return features;
  }
  EACH (const Feature *, feature, reach->project->features)
    if (feature->defines->len && text_mentions(text, feature->name))
      list_add(features, feature);
  EACH (Str, piece, map_keys(reach->by_piece))
    EACH (const Feature *, feature,
          text_mentions(text, piece) ? map_get(reach->by_piece, piece) : NULL)
      if (feature->defines->len)
        list_add_once(features, feature);
  return features;
}

static List *in_project_order(const Reach *reach, const Map *found) {
  List *features = list_new();
  EACH (const Feature *, feature, reach->project->features)
    if (map_has(found, feature))
      list_add(features, feature);
  return features;
}

static void add_file(Reach *reach, Str path, Map *found) {
  EACH (const Feature *, feature, reach_file(reach, path))
    map_add(found, feature);
}

List *reach_facts(Reach *reach, const Facts *facts) {
  if (map_has(reach->by_facts, facts))
    return map_get(reach->by_facts, facts);
  g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
  EACH (const Feature *, feature, facts->base ? reach_facts(reach, facts->base) : NULL)
    map_add(found, feature);
  EACH (const Entry *, entry, reach->project->features->len ? facts->entries : NULL)
    add_file(reach, entry->path, found);
  map_set(reach->by_facts, facts, in_project_order(reach, found));
  return map_get(reach->by_facts, facts);
}

List *reach_focus(Reach *reach, const Unit *unit) {
  g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
  EACH (Str, path, unit->focus)
    add_file(reach, path, found);
  return in_project_order(reach, found);
}

static bool has_macro(const List *defines, Str name) {
  EACH (Str, define, defines)
    if (define_name(define) == name)
      return true;
  return false;
}

List *setting_complete(const Project *project, const List *defines) {
  List *all = list_copy(defines);
  EACH (Str, define, all) {
    const Feature *feature = feature_find(project->features, define_name(define));
    EACH (Str, needed, feature ? feature->needs : NULL)
      if (needed != define_name(needed) || !has_macro(all, needed))
        list_add_once(all, needed);
  }
  return project_allows(project, all) ? list_sort_text(all) : NULL;
}

static void add_setting(const Project *project, List *settings, const List *defines) {
  List *complete = setting_complete(project, defines);
  EACH (const List *, known, settings)
    if (defines_equal(known, complete))
      return;
  if (complete)
    list_add(settings, complete);
}

List *setting_combinations(const Project *project, const List *features) {
  guint total = 1;
  EACH (const Feature *, feature, features)
    total = MIN(total * (feature->defines->len + 1), COMBINATION_LIMIT + 1);
  guint most = total <= COMBINATION_LIMIT ? G_MAXUINT : 2;
  List *partial = list_of(list_new(), NULL), *settings = list_new();
  EACH (const Feature *, feature, features)
    EACH (const List *, before, list_copy(partial))
      EACH (Str, define, before->len < most ? feature->defines : NULL)
        list_add(partial, list_concat(before, list_of(define, NULL)));
  EACH (const List *, defines, partial)
    if (defines->len)
      add_setting(project, settings, defines);
  return settings;
}

static void add_tested(const Project *project, const Directive *test, List *features) {
  EACH (const Token *, token, directive_tested(test))
    if (feature_find(project->features, token->text))
      list_add_once(features, feature_find(project->features, token->text));
}

List *setting_pairs_in(const Project *project, Str path) {
  List *settings = list_new();
  EACH (const Directive *, test, text_get(path)->directives) {
    if (!directive_is_test(test))
      continue;
    List *own = list_new(), *around = list_new();
    add_tested(project, test, own);
    for (const Directive *branch = own->len ? test : NULL; branch; branch = branch->branch)
      for (const Directive *each = branch; each; each = each->earlier)
        add_tested(project, each, around);
    EACH (const Feature *, a, own)
      EACH (const Feature *, b, around)
        EACH (Str, first, a != b ? a->defines : NULL)
          EACH (Str, second, settings->len < PAIR_LIMIT_PER_FILE ? b->defines : NULL)
            add_setting(project, settings, list_of(first, second, NULL));
  }
  return settings;
}
