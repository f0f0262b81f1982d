#include "checker/source/graph.h"

#include "checker/base/path.h"

Str graph_find(Str name, const List *folders) {
  EACH (Str, folder, folders) {
    Str found = text_find_in(folder, name);
    if (found)
      return found;
  }
  return NULL;
}

static Str resolve_next(const Text *text, Str name, const List *folders) {
  bool passed = false;
  EACH (Str, folder, folders) {
    Str found = text_find_in(folder, name);
    if (found && passed && found != text->path)
      return found;
    passed |= found == text->path;
  }
  return passed ? NULL : graph_find(name, folders);
}

static Str resolve(const Text *text, const Directive *directive, const List *folders) {
  if (strcmp(directive->keyword, "include_next") == 0)
    return resolve_next(text, directive->name, folders);
  Str beside = *directive->tokens->text == '"'
                   ? text_find_in(path_folder(text->path), directive->name)
                   : NULL;
  return beside ? beside : graph_find(directive->name, folders);
}

Str graph_target(const Text *text, const Directive *directive, const List *folders) {
  if (directive->kind != DIRECTIVE_INCLUDE || !directive->name)
    return NULL;
  Map *known = map_map(text->targets, folders);
  if (!map_has(known, directive))
    map_set(known, directive, resolve(text, directive, folders));
  return map_get(known, directive);
}

List *graph_reach(const List *paths, const List *folders, GraphFilter *follows, const void *data) {
  List *reached = list_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  list_add_all(pending, paths);
  while (pending->len) {
    Str next = g_ptr_array_steal_index(pending, pending->len - 1);
    if (!map_add(seen, next))
      continue;
    list_add(reached, next);
    const Text *text = text_get(next);
    for (guint i = text->directives->len; i-- > 0;) {
      Str target = graph_target(text, text->directives->pdata[i], folders);
      if (target && (!follows || follows(data, text, text->directives->pdata[i], target)))
        list_add(pending, target);
    }
  }
  return reached;
}

/* Whatever follows a quote or a bracket may be a file's name, and so may what has a dot. */
void graph_add_sought_in(const char *definition, size_t length, List *names) {
  const char *end = definition + length;
  for (const char *at = definition; at < end; at++) {
    size_t size = strcspn(at, "\"<>(),= \t\r\n\\");
    bool is_enclosed =
        at > definition && (at[-1] == '<' ? at[size] == '>' : at[-1] == '"' && at[size] == '"');
    if (size && (is_enclosed || (!g_ascii_isdigit(*at) && memchr(at, '.', size))))
      list_add(names, str_n(at, size));
    at += size;
  }
}

void graph_add_sought(const Text *text, const Directive *directive, List *names) {
  if (directive->kind == DIRECTIVE_INCLUDE && directive->name) {
    list_add(names, directive->name);
  } else if (directive_is_test(directive) ||
             (directive->kind == DIRECTIVE_DEFINE && directive->count)) {
    const Token *first = directive->tokens, *last = first + directive->count - 1;
    graph_add_sought_in(text->bytes + first->offset, last->offset + last->length - first->offset,
                        names);
  }
}

/* A wrapper's own parameter is no secret: its callers name the file. */
bool graph_hides_input(const Directive *directive) {
  for (guint i = directive->body; i + 2 < directive->count; i++) {
    const Token *operand = directive->tokens + i + 2;
    if (g_str_has_prefix(directive->tokens[i].text, "__has_include") &&
        token_is(operand - 1, "(") && !strchr("<\"", *operand->text) &&
        !directive_has_parameter(directive, operand->text))
      return true;
  }
  return str_in(directive->keyword, "embed") ||
         (directive_is_test(directive) && directive_mentions(directive, str("__has_embed")));
}
