/* libFuzzer's way into each reader that we wrote. HDRCHECK_FUZZ_READER chooses the reader. */
#include "checker/cli/config.h"
#include "checker/gate/baseline_file.h"
#include "checker/gate/suppressions.h"
#include "checker/model/wire.h"
#include "checker/project/build/compdb.h"
#include "checker/project/build/flags.h"
#include "checker/project/roles/conventions.h"
#include "checker/run/cache.h"
#include "checker/source/branches.h"
#include "checker/source/graph.h"
#include "checker/source/lookup.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); // NOLINT(misc-use-internal-linkage)

#define FILE_NAME "/nonexistent/input"

static void read_config(const char *text, size_t size G_GNUC_UNUSED) {
  g_autoptr(GError) error = NULL;
  bool read = config_parse(settings_new(), text, str(FILE_NAME), &error);
  g_assert(read == !error);
}

static void read_baseline(const char *text, size_t size G_GNUC_UNUSED) {
  g_autoptr(GError) error = NULL;
  bool read = baseline_file_parse(text, str(FILE_NAME), &error);
  g_assert(read == !error);
}

static void read_database(const char *text, size_t size G_GNUC_UNUSED) {
  /* A response file could name anything on this machine. */
  if (g_regex_match_simple("@|\\\\u|optf|options-file", text, G_REGEX_RAW, 0))
    return;
  List *results = list_new();
  EACH (const Command *, command, compdb_parse(text, str(FILE_NAME), NULL))
    list_add(results, command->flags);
  const CompilerTable *compilers[] = {NULL, &compiler_icpx, &compiler_nvcc};
  for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++) {
    FlagSource source = {str("/nonexistent"), compilers[i], !compilers[i], list_new(), list_new()};
    list_add(results, flags_translate(list_split(text, " "), &source, NULL));
  }
  EACH (const List *, flags, results)
    EACH (Str, flag, flags_for_language(flags_merge(flags, list_first(results)), LANGUAGE_CXX))
      g_assert(!str_in(define_name(flag),
                       "-fplugin -fpass-plugin -load -MF --serialize-diagnostics -save-temps"));
}

static void read_cache(const char *data, size_t size) {
  g_autoptr(GString) value =
      cache_unseal(str("0123456789012345678901234567890123456789"), data, size);
  wire_unpack_job(data, size);
  const Facts *facts = wire_unpack_facts(data, size, str("/home"));
  EACH (const Entry *, entry, facts ? facts->entries : NULL)
    g_assert(entry->path && entry->parent < (long)entry_index);
  if (!facts)
    return;
  g_autoptr(GString) again = wire_pack_facts(facts, NULL);
  g_assert(wire_unpack_facts(again->str, again->len, NULL));
}

/* The scanners, and the suppression comments that they find. */
static void read_source(const char *bytes, size_t size G_GNUC_UNUSED) {
  Text *text = text_scan(str(FILE_NAME), bytes);

  EACH (const Directive *, directive, text->directives) {
    if (directive_is_test(directive))
      directive_tested(directive);
    graph_add_sought(text, directive, list_new());
    graph_hides_input(directive);
    Place at = directive_place(text, directive);
    g_assert(text_offset(text, &at) <= text->size);
    text_branch_at(text, at.line);
    text_line_words(text, at.line);
  }
  EACH (const Suppression *, each, suppressions_scan(text))
    g_assert(each->first <= each->last && each->at.line > 0);
  macro_is_meant_as_guard(text);
  macro_leaked_packing(text);
  const Outline *outline = outline_get(text);
  Lookup *lookup = lookup_new(list_of(text, NULL), macros_new(), map_new());
  const Token *code = text_code(text), *end = code + text->code_count;
  for (const Token *first = code; first < end; first++)
    if (lookup_name_end(first, end))
      lookup_name(lookup, outline->scopes->pdata[first - code], first, lookup_name_end(first, end));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const struct {
    const char *name;
    void (*read)(const char *, size_t);
  } readers[] = {{"config", read_config},
                 {"baseline", read_baseline},
                 {"database", read_database},
                 {"cache", read_cache},
                 {"source", read_source}};
  g_autoptr(GString) input = g_string_new_len((const char *)data, (gssize)size);
  size_t chosen = 0;
  while (chosen < G_N_ELEMENTS(readers) &&
         g_strcmp0(readers[chosen].name, g_getenv("HDRCHECK_FUZZ_READER")) != 0)
    chosen++;
  g_assert(chosen < G_N_ELEMENTS(readers));
  readers[chosen].read(input->str, input->len);
  keep_release();
  return 0;
}
