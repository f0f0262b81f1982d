#include "checker/source/graph.h"

#include <sys/stat.h>

static Map *memo_for(const void *key) {
  static Map *memos;
  map_once(&memos);
  Map *memo = map_get(memos, key);
  if (!memo)
    map_set(memos, key, memo = map_new());
  return memo;
}

Str includes_find_in(Str folder, Str name) {
  Map *known = memo_for(folder);
  void *found = NULL;
  if (!g_hash_table_lookup_extended(known, name, NULL, &found)) {
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_strconcat(folder, "/", name, NULL);
    struct stat status;
    found = stat(path, &status) == 0 && !S_ISDIR(status.st_mode) ? (void *)path_real(path) : NULL;
    map_set(known, name, found);
  }
  return found;
}

Str includes_find(Str name, const List *folders) {
  EACH (Str, folder, folders) {
    Str found = includes_find_in(folder, name);
    if (found)
      return found;
  }
  return NULL;
}

static Str resolve_next(const Text *text, Str name, const List *folders) {
  bool passed = false;
  EACH (Str, folder, folders) {
    Str found = includes_find_in(folder, name);
    if (found && passed && found != text->path)
      return found;
    passed |= found == text->path;
  }
  return passed ? NULL : includes_find(name, folders);
}

static Str resolve(const Text *text, const Directive *directive, const List *folders) {
  if (strcmp(directive->keyword, "include_next") == 0)
    return resolve_next(text, directive->name, folders);
  Str beside = *directive->tokens->text == '"'
                   ? includes_find_in(path_folder(text->path), directive->name)
                   : NULL;
  return beside ? beside : includes_find(directive->name, folders);
}

Str includes_resolve(const Text *text, const Directive *directive, const List *folders) {
  if (directive->kind != DIRECTIVE_INCLUDE || !directive->name)
    return NULL;
  Map *known = memo_for(folders);
  if (!map_has(known, directive))
    map_set(known, directive, resolve(text, directive, folders));
  return map_get(known, directive);
}

List *includes_reachable_from_any(const List *paths, const List *folders, const Project *project) {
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
      Str target = includes_resolve(text, text->directives->pdata[i], folders);
      if (target && (!project || project_owns(project, target)))
        list_add(pending, target);
    }
  }
  return reached;
}

List *includes_reachable(Str path, const List *folders, const Project *project) {
  return includes_reachable_from_any(list_of(path, NULL), folders, project);
}
