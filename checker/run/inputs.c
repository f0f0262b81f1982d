#include "checker/run/inputs.h"

#include "checker/base/path.h"
#include "checker/model/wire.h"
#include "checker/source/graph.h"

#include <sys/stat.h>
#include <time.h>

enum { DIGITS = 32 };

struct Inputs {
  Str home;
  struct timespec start;
  Map *contents;   /* by path */
  Map *identities; /* by path, and by the device and inode of a file with several names */
  Map *signatures; /* by search path, then by the name that a file was opened under */
};

typedef struct {
  Str digest;    /* of the content, and of where each name in it leads; NULL if unknown */
  bool computes; /* has an #include whose name a macro gives */
} Signature;

Inputs *inputs_new(Str home) {
  Inputs *inputs = NEW(Inputs);
  *inputs = (Inputs){
      .home = home, .contents = map_new(), .identities = map_new(), .signatures = map_new()};
  clock_gettime(CLOCK_REALTIME_COARSE, &inputs->start);
  return inputs;
}

/* To #pragma once, hard links are one file. They all go by the name that was seen first. */
static Str identity_of(const Inputs *inputs, Str path) {
  struct stat status;
  if (!map_has(inputs->identities, path)) {
    Str key = stat(path, &status) == 0 && status.st_nlink > 1
                  ? str_f("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
                  : path;
    if (!map_has(inputs->identities, key))
      map_set(inputs->identities, key, path);
    map_set(inputs->identities, path, map_get(inputs->identities, key));
  }
  return map_get(inputs->identities, path);
}

/* Every folder counts, not only the first that has the name, since #include_next goes on. */
static void add_lookup(const Inputs *inputs, GString *out, Str name, const List *folders) {
  EACH (Str, folder, folders) {
    Str found = text_find_in(folder, name);
    if (found)
      wire_append_text(out, identity_of(inputs, found), inputs->home);
    g_string_append_c(out, ';');
  }
}

static Signature *sign(Inputs *inputs, const Entry *entry, const List *search_path) {
  const Text *text = text_get(entry->path);
  Signature *signature = NEW(Signature);
  if (!map_has(inputs->contents, entry->path))
    map_set(inputs->contents, entry->path, str_digest(text->bytes, text->size, DIGITS));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  EACH (const Directive *, directive, text->directives) {
    if (graph_hides_input(directive))
      return signature;
    signature->computes |= directive->kind == DIRECTIVE_INCLUDE && !directive->name;
    graph_add_sought(text, directive, names);
  }
  g_autoptr(GString) out = g_string_new(map_get(inputs->contents, entry->path));
  wire_append_text(out, entry->path, inputs->home);
  List *beside = list_of(path_folder(entry->name ? entry->name : entry->path), NULL);
  EACH (Str, name, names) {
    add_lookup(inputs, out, name, beside);
    add_lookup(inputs, out, name, search_path);
  }
  signature->digest = text->problem ? NULL : str_digest(out->str, out->len, DIGITS);
  return signature;
}

/* One for each of the entries. */
static GPtrArray *signatures_of(Inputs *inputs, const Facts *facts, const List *search_path) {
  if (!map_has(inputs->signatures, search_path))
    map_set(inputs->signatures, search_path, map_new());
  Map *known = map_get(inputs->signatures, search_path);
  GPtrArray *signatures = g_ptr_array_sized_new(list_length(facts->entries));
  EACH (const Entry *, entry, facts->entries) {
    Str key = entry->name ? entry->name : entry->path;
    const Signature *signature = map_get(known, key);
    if (!signature)
      map_set(known, key, signature = sign(inputs, entry, search_path));
    list_add(signatures, signature);
  }
  return signatures;
}

/* Whatever name the macro gave, it is an end of the path that was opened. */
static void add_computed(const Inputs *inputs, GString *out, const Entry *entry,
                         const Entry *parent, const List *search_path) {
  List *folders = list_concat(
      list_of(path_folder(parent->name ? parent->name : parent->path), NULL), search_path);
  for (const char *at = entry->name ? entry->name : entry->path; (at = strchr(at, '/'));)
    if (graph_find(str(++at), folders) == entry->path)
      add_lookup(inputs, out, str(at), folders);
}

static bool misses_a_file(const Facts *facts) {
  EACH (const Diag *, diag, facts->diags)
    if (diag->detail == DETAIL_UNREADABLE_FILE)
      return true;
  return false;
}

/* A macro can name a file for a header in any folder to look for. */
static void add_indirect(const Inputs *inputs, GString *out, const Job *job, const Facts *facts,
                         const List *search_path) {
  g_autoptr(GPtrArray) names = g_ptr_array_new(), folders = g_ptr_array_new();
  EACH (const Diag *, diag, facts->diags)
    if (diag->kind == FAULT_MISSING_INCLUDE)
      list_add(names, diag->name);
  EACH (Str, flag, list_concat(job->flags, variant_macro_flags(job->variant)))
    if (g_str_has_prefix(flag, "-D"))
      graph_add_sought_in(flag, strlen(flag), names);

  if (!names->len)
    return;
  list_add_all(folders, search_path);
  EACH (const Entry *, entry, facts->entries)
    list_add_once(folders, path_folder(entry->name ? entry->name : entry->path));
  EACH (Str, name, names)
    add_lookup(inputs, out, name, folders);
}

Str inputs_digest(Inputs *inputs, const Job *job, const Facts *facts, const List *search_path) {
  g_autoptr(GString) out = g_string_new(NULL);
  EACH (Str, folder, search_path)
    wire_append_text(out, folder, inputs->home);
  EACH (Str, operand, job->includes)
    add_lookup(inputs, out, str_n(operand + 1, strlen(operand) - 2), search_path);
  EACH (Str, flag, job->flags)
    if (str_starts_with_any(flag, "-include -imacros"))
      add_lookup(inputs, out, str(flag + strlen("-include")), search_path);
  g_autoptr(GPtrArray) signatures = signatures_of(inputs, facts, search_path);
  EACH (const Entry *, entry, facts->entries) {
    const Signature *signature = signatures->pdata[entry_index];
    const Entry *parent = facts_parent(facts, entry);
    if (!signature->digest)
      return NULL;
    g_string_append(out, signature->digest);
    if (parent && ((const Signature *)signatures->pdata[entry->parent])->computes)
      add_computed(inputs, out, entry, parent, search_path);
  }
  add_indirect(inputs, out, job, facts, search_path);
  return misses_a_file(facts) || (list_length(job->command) && !facts->entries)
             ? NULL
             : str_digest(out->str, out->len, DIGITS);
}

static bool is_settled(const Inputs *inputs, Str path) {
  struct stat status;
  return stat(path, &status) == 0 && (status.st_ctim.tv_sec != inputs->start.tv_sec
                                          ? status.st_ctim.tv_sec < inputs->start.tv_sec
                                          : status.st_ctim.tv_nsec < inputs->start.tv_nsec);
}

bool inputs_are_settled(Inputs *inputs, const Facts *facts) {
  EACH (const Entry *, entry, facts->entries)
    if (!path_below(entry->path, BUILT_IN_FOLDER) && !is_settled(inputs, entry->path))
      return false;
  return true;
}
