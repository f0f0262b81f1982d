#include "checker/source/reading.h"

bool reading_has_line(const Reading *reading, long line) {
  const guint *bounds = (const guint *)reading->skipped->data;
  guint low = 0, high = reading->skipped->len / 2;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (line <= bounds[2 * middle])
      high = middle;
    else if (line >= bounds[2 * middle + 1])
      low = middle + 1;
    else
      return false;
  }
  return true;
}

/* One skipped part can span several branches, whose conditions are evaluated all the same. */
static bool is_read(const Reading *reading, const Directive *directive) {
  while (directive->earlier)
    directive = directive->earlier;
  return reading_has_line(reading, directive->line);
}

static Reading *reading_new(const Entry *entry) {
  Reading reading = {
      .text = text_get(entry->path),
      .skipped = keep(g_array_new(FALSE, FALSE, sizeof(guint)), (GDestroyNotify)g_array_unref),
      .directives = list_new()};
  for (char *at = (char *)entry->skipped; at && g_ascii_isdigit(*at); at += *at == ' ') {
    guint line = g_ascii_strtoull(at, &at, 10);
    g_array_append_val(reading.skipped, line);
  }
  reading.is_guarded = reading.text->guard != NULL;
  EACH (const Directive *, directive, reading.text->directives)
    if (is_read(&reading, directive)) {
      list_add(reading.directives, directive);
      reading.is_guarded |= directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "once");
    }
  return COPY(reading);
}

Reading *reading_get(const Entry *entry) {
  Map *known = text_get(entry->path)->readings;
  if (!map_has(known, entry->skipped))
    map_set(known, entry->skipped, reading_new(entry));
  return map_get(known, entry->skipped);
}

const List *readings_of(const Facts *trace) {
  if (!trace->readings) {
    List *readings = ((Facts *)trace)->readings = list_new();
    EACH (const Entry *, entry, trace->entries)
      list_add(readings, reading_get(entry));
  }
  return trace->readings;
}

static void note_word(Reading *reading, Str word, unsigned use) {
  unsigned known = GPOINTER_TO_UINT(map_get(reading->words, word));
  if (use & ~known)
    map_set(reading->words, word, GUINT_TO_POINTER(known | use));
}

static unsigned code_use(const Token *token, bool is_first) {
  bool qualified =
      !is_first && token[-1].kind == TOKEN_PUNCTUATION && str_in(token[-1].text, ":: . ->");
  return qualified ? WORD_IN_CODE : WORD_IN_CODE | WORD_UNQUALIFIED;
}

static void read_code(Reading *reading, guint from, guint to, Map *seen) {
  const Token *code = text_code(reading->text);
  if (from >= to || !reading_has_line(reading, code[from].line))
    return;
  for (guint i = from; i < to; i++) {
    if (code[i].kind != TOKEN_WORD)
      continue;
    note_word(reading, code[i].text, code_use(code + i, !i));
    ReadItem item = {.word = code[i].text, .line = code[i].line};
    if (map_add(seen, item.word))
      g_array_append_val(reading->items, item);
  }
}

static void read_directive(Reading *reading, const Directive *directive, Map *seen) {
  for (guint i = directive->body; i < directive->count; i++) {
    const Token *token = &directive->tokens[i];
    if (token->kind == TOKEN_WORD && !directive_has_parameter(directive, token->text))
      note_word(reading, token->text,
                directive_is_test(directive) || directive->kind == DIRECTIVE_UNDEF
                    ? WORD_TESTED
                    : code_use(token, !i));
  }
  /* To define a macro that is defined already can be a fault. */
  if (directive->kind == DIRECTIVE_DEFINE && directive->name)
    note_word(reading, directive->name, WORD_TESTED);
  ReadItem item = {.directive = directive, .line = directive->line};
  g_array_append_val(reading->items, item);
  if (directive->kind == DIRECTIVE_INCLUDE)
    g_hash_table_remove_all(seen);
  else if (!directive_is_test(directive))
    g_hash_table_remove(seen, directive->name);
}

const GArray *reading_items(Reading *reading) {
  if (reading->items)
    return reading->items;
  reading->items = keep(g_array_new(FALSE, FALSE, sizeof(ReadItem)), (GDestroyNotify)g_array_unref);
  reading->words = map_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  guint done = 0;
  EACH (const Directive *, directive, reading->text->directives) {
    read_code(reading, done, directive->code_before, seen);
    done = directive->code_before;
    if (is_read(reading, directive))
      read_directive(reading, directive, seen);
  }
  read_code(reading, done, reading->text->code_count, seen);
  return reading->items;
}

unsigned reading_uses(Reading *reading, Str word) {
  reading_items(reading);
  return GPOINTER_TO_UINT(map_get(reading->words, word));
}

const Directive *reading_include_of(const Facts *trace, const Entry *entry) {
  if (entry->parent < 0)
    return NULL;
  const Directive *found = NULL;
  EACH (const Directive *, directive, text_get(facts_parent(trace, entry)->path)->directives) {
    if (directive->line > entry->line)
      break;
    found = directive;
  }
  return found && found->kind == DIRECTIVE_INCLUDE && found->name ? found : NULL;
}

typedef struct {
  const Facts *trace;
  bool (*counts)(const void *data, Str path);
  const void *data;
  List *effects;
} EffectWalk;

/* Reads the entry and those that it includes. Returns the number of the next. */
static guint add_effects(const EffectWalk *walk, guint number) {
  const List *entries = walk->trace->entries;
  const Reading *reading = readings_of(walk->trace)->pdata[number];
  const List *directives =
      walk->counts(walk->data, reading->text->path) ? reading->directives : NULL;
  guint next = number + 1;
  for (guint i = 0; i <= list_length(directives); i++) {
    ReadDirective effect = {.text = reading->text,
                            .directive =
                                directives && i < directives->len ? directives->pdata[i] : NULL};
    while (
        next < entries->len && ((const Entry *)entries->pdata[next])->parent == number &&
        (!effect.directive || ((const Entry *)entries->pdata[next])->line < effect.directive->line))
      next = add_effects(walk, next);
    DirectiveKind kind =
        effect.directive && effect.directive->name ? effect.directive->kind : DIRECTIVE_OTHER;
    if (kind == DIRECTIVE_DEFINE || kind == DIRECTIVE_UNDEF || kind == DIRECTIVE_PRAGMA)
      list_add(walk->effects, COPY(effect));
  }
  return next;
}

List *readings_effects(const Facts *trace, bool (*counts)(const void *data, Str path),
                       const void *data) {
  EffectWalk walk = {.trace = trace, .counts = counts, .data = data, .effects = list_new()};
  for (guint number = 0; number < list_length(trace->entries);)
    number = add_effects(&walk, number);
  return walk.effects;
}
