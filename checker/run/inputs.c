#include "checker/run/inputs.h"

#include "checker/model/wire.h"
#include "checker/project/flags.h"
#include "checker/source/graph.h"

#include <sys/stat.h>
#include <time.h>

struct Inputs {
  Str home;
  struct timespec start;
  Map *contents;   /* by path */
  Map *signatures; /* by search path, then by the name that a file was opened under */
};

typedef struct {
  Str digest;    /* of the content, and of where each name in it leads; NULL if unknown */
  bool computes; /* has an #include whose name a macro gives */
} Signature;

Inputs *inputs_new(Str home) {
  Inputs *inputs = NEW(Inputs);
  *inputs = (Inputs){home, {0, 0}, map_new(), map_new()};
  clock_gettime(CLOCK_REALTIME_COARSE, &inputs->start);
  return inputs;
}

static Str digest_of(const char *data, size_t size) {
  enum { DIGITS = 32 };
  g_autofree char *digest =
      g_compute_checksum_for_data(G_CHECKSUM_SHA512, (const guchar *)data, size);
  return str_n(digest, DIGITS);
}

/* Every folder counts, not only the first that has the name, since #include_next goes on. */
static void add_lookup(const Inputs *inputs, GString *out, Str name, const List *folders) {
  EACH (Str, folder, folders) {
    Str found = includes_find_in(folder, name);
    if (found)
      wire_append_text(out, found, inputs->home);
    g_string_append_c(out, ';');
  }
}

/* A name in brackets or quotes may be the operand of __has_include, here or through a macro. */
static void add_operands(const Text *text, const Directive *directive, List *names) {
  const Token *end = directive->tokens + directive->count;
  for (const Token *token = directive->tokens; token < end; token++) {
    if (*token->text == '"' && token->length > 2 && !strpbrk(token->text, "%\\"))
      list_add(names, str_n(token->text + 1, token->length - 2));
    if (*token->text != '<' || token->length != 1)
      continue;
    const char *name = text->bytes + token->offset + 1;
    size_t length = strcspn(name, "<>(), \t\r\n");
    if (length && name[length] == '>')
      list_add(names, str_n(name, length));
  }
}

/* #embed reads files that are not listed, and a macro call can build any name. */
static bool hides_inputs(const Directive *directive) {
  for (guint i = 0; i + 3 < directive->count; i++)
    if (g_str_has_prefix(directive->tokens[i].text, "__has_include") &&
        token_is(&directive->tokens[i + 1], "(") && directive->tokens[i + 2].kind == TOKEN_WORD &&
        token_is(&directive->tokens[i + 3], "("))
      return true;
  return str_in(directive->keyword, "embed") || directive_mentions(directive, str("__has_embed"));
}

static Signature *sign(Inputs *inputs, const Entry *entry, const List *search_path) {
  const Text *text = text_get(entry->path);
  Signature *signature = NEW(Signature);
  if (!map_has(inputs->contents, entry->path))
    map_set(inputs->contents, entry->path, digest_of(text->bytes, text->size));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  EACH (const Directive *, directive, text->directives) {
    if (hides_inputs(directive))
      return signature;
    signature->computes |= directive->kind == DIRECTIVE_INCLUDE && !directive->name;
    if (directive->kind == DIRECTIVE_INCLUDE && directive->name)
      list_add(names, directive->name);
    else if (directive_is_test(directive) || directive->kind == DIRECTIVE_DEFINE)
      add_operands(text, directive, names);
  }
  g_autoptr(GString) out = g_string_new(map_get(inputs->contents, entry->path));
  wire_append_text(out, entry->path, inputs->home);
  List *beside = list_of(path_folder(entry->name ? entry->name : entry->path), NULL);
  EACH (Str, name, names) {
    add_lookup(inputs, out, name, beside);
    add_lookup(inputs, out, name, search_path);
  }
  signature->digest = text->problem ? NULL : digest_of(out->str, out->len);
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
    if (includes_find(str(++at), folders) == entry->path)
      add_lookup(inputs, out, str(at), folders);
}

static bool misses_a_file(const Facts *facts) {
  EACH (const Diag *, diag, facts->diags)
    if (str_starts_with_any(diag->text, "cannot") && strstr(diag->text, "open file"))
      return true;
  return false;
}

static void add_missing(const Inputs *inputs, GString *out, const Facts *facts,
                        const List *search_path) {
  EACH (const Diag *, diag, facts->diags) {
    const char *end = strstr(diag->text, "' file not found");
    if (end && end > diag->text && diag->at.file)
      add_lookup(inputs, out, str_n(diag->text + 1, end - diag->text - 1),
                 list_concat(list_of(path_folder(diag->at.file), NULL), search_path));
  }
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
  add_missing(inputs, out, facts, search_path);
  return misses_a_file(facts) ? NULL : digest_of(out->str, out->len);
}

static bool is_settled(const Inputs *inputs, Str path) {
  struct stat status;
  return stat(path, &status) == 0 && (status.st_ctim.tv_sec != inputs->start.tv_sec
                                          ? status.st_ctim.tv_sec < inputs->start.tv_sec
                                          : status.st_ctim.tv_nsec < inputs->start.tv_nsec);
}

bool inputs_are_settled(Inputs *inputs, const Facts *facts) {
  EACH (const Entry *, entry, facts->entries)
    if (!is_settled(inputs, entry->path))
      return false;
  return true;
}
