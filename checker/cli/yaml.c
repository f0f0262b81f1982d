#include "checker/cli/yaml.h"

enum { DEPTH_LIMIT = 16, ALIAS_LIMIT = 200, LONGEST_GUESSED = 100 };

static void fail_at(Reader *reader, yaml_mark_t mark, const char *message) {
  if (!reader->error)
    fail(&reader->error, "%s:%zu:%zu: %s", reader->shown, mark.line + 1, mark.column + 1, message);
}

void reader_fail(Reader *reader, const Node *node, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *message = g_strdup_vprintf(format, args);
  va_end(args);
  fail_at(reader, node->start_mark, message);
}

static void fail_on_syntax(Reader *reader, const yaml_parser_t *parser) {
  fail_at(reader, parser->problem_mark,
          str_f("not valid YAML: %s", parser->problem ? parser->problem : "out of memory"));
}

/* The loader takes quadratic time on deep nesting, and would pass over a second document. */
static void check_shape(Reader *reader, const char *text) {
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
  int depth = 0, documents = 0, aliases = 0;
  for (bool more = true; more && !reader->error;) {
    yaml_event_t event;
    if (!yaml_parser_parse(&parser, &event)) {
      fail_on_syntax(reader, &parser);
      break;
    }
    depth += (event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT) -
             (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT);
    documents += event.type == YAML_DOCUMENT_START_EVENT;
    aliases += event.type == YAML_ALIAS_EVENT;
    if (depth > DEPTH_LIMIT)
      fail_at(reader, event.start_mark,
              str_f("nested deeper than the limit of %d levels", DEPTH_LIMIT));
    if (aliases > ALIAS_LIMIT)
      fail_at(reader, event.start_mark, str_f("more aliases than the limit of %d", ALIAS_LIMIT));
    if (documents > 1)
      fail_at(reader, event.start_mark, "a second document; the configuration is one");
    more = event.type != YAML_STREAM_END_EVENT;
    yaml_event_delete(&event);
  }
  yaml_parser_delete(&parser);
}

Node *reader_open(Reader *reader, const char *text, Str shown) {
  *reader = (Reader){.shown = shown};
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  check_shape(reader, valid);
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)valid, strlen(valid));
  if (!reader->error && !yaml_parser_load(&parser, &reader->document))
    fail_on_syntax(reader, &parser);
  yaml_parser_delete(&parser);
  return reader->error ? NULL : yaml_document_get_root_node(&reader->document);
}

bool reader_close(Reader *reader, GError **error) {
  yaml_document_delete(&reader->document);
  if (reader->error)
    g_propagate_error(error, reader->error);
  return !reader->error;
}

/* A key with nothing after it, as when all its lines are commented out. */
static bool is_absent(const Reader *reader, const Node *node) {
  return !node || reader->error ||
         (node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
          (!node->data.scalar.length || str_in((const char *)node->data.scalar.value, "~ null")));
}

static Str nearest(Str word, const char *choices) {
  return str_nearest(str_n(word, MIN(strlen(word), LONGEST_GUESSED)), list_split(choices, " "));
}

Map *read_mapping(Reader *reader, const Node *node, const char *what, const char *keys) {
  if (is_absent(reader, node))
    return NULL;
  if (node->type != YAML_MAPPING_NODE) {
    reader_fail(reader, node, "%s must be a mapping, with keys such as '%s'", what,
                (Str)list_first(list_split(keys, " ")));
    return NULL;
  }
  Map *mapping = map_new();
  for (yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
       pair++) {
    const Node *key = yaml_document_get_node(&reader->document, pair->key);
    Str name = read_text(reader, key, "a key");
    if (!name || !str_in(name, keys))
      reader_fail(reader, key, "unknown key '%s' in %s; the nearest valid key is '%s'",
                  name ? name : "", what, nearest(name ? name : "", keys));
    else if (map_has(mapping, name))
      reader_fail(reader, key, "the key '%s' is repeated in %s", name, what);
    if (reader->error)
      return NULL;
    map_set(mapping, name, yaml_document_get_node(&reader->document, pair->value));
  }
  return mapping;
}

const Node *mapping_get(const Map *mapping, const char *key) { return map_get(mapping, str(key)); }

List *read_sequence(Reader *reader, const Node *node, const char *what) {
  if (is_absent(reader, node))
    return NULL;
  if (node->type == YAML_SCALAR_NODE)
    return list_of(node, NULL);
  if (node->type != YAML_SEQUENCE_NODE) {
    reader_fail(reader, node, "%s must be a list", what);
    return NULL;
  }
  List *items = list_new();
  for (yaml_node_item_t *item = node->data.sequence.items.start;
       item < node->data.sequence.items.top; item++) {
    const Node *each = yaml_document_get_node(&reader->document, *item);
    if (is_absent(reader, each))
      reader_fail(reader, each, "%s has an empty item", what);
    list_add(items, each);
  }
  return reader->error ? NULL : items;
}

Str read_text(Reader *reader, const Node *node, const char *what) {
  if (is_absent(reader, node))
    return NULL;
  const char *value = node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
  if (value && *value && strlen(value) == node->data.scalar.length)
    return str(value);
  reader_fail(reader, node,
              value ? "%s must not be empty or hold a NUL" : "%s must be a single value", what);
  return NULL;
}

List *read_texts(Reader *reader, const Node *node, const char *what) {
  List *texts = list_new();
  EACH (const Node *, item, read_sequence(reader, node, what))
    if (read_text(reader, item, str_f("each item of %s", what)))
      list_add(texts, read_text(reader, item, what));
  return texts;
}

Str read_choice(Reader *reader, const Node *node, const char *what, const char *choices) {
  Str value = read_text(reader, node, what);
  if (!value || str_in(value, choices))
    return value;
  reader_fail(reader, node, "%s must be one of %s, not '%s'; the nearest is '%s'", what,
              list_join(list_split(choices, " "), ", "), value, nearest(value, choices));
  return NULL;
}

bool read_truth(Reader *reader, const Node *node, const char *what, bool otherwise) {
  Str text = read_text(reader, node, what);
  Str value =
      str_in(text, "True TRUE False FALSE") ? text : read_choice(reader, node, what, "true false");
  return value ? g_ascii_tolower(*value) == 't' : otherwise;
}

guint read_number(Reader *reader, const Node *node, const char *what, guint otherwise) {
  Str value = read_text(reader, node, what);
  guint64 number = otherwise;
  if (value && !g_ascii_string_to_unsigned(value, 10, 1, G_MAXINT32, &number, NULL))
    reader_fail(reader, node, "%s must be a whole number above 0, not '%s'", what, value);
  return number;
}
