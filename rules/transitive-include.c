#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/reading.h"
#include "rules/common/hygiene.h"
#include "rules/common/includes.h"
#include "rules/rule.h"

#define HEADERS_WITH_STRING                                                                        \
  "string sstream fstream iostream istream ostream ios iomanip locale regex bitset filesystem "    \
  "system_error"

/* Names that some release of libstdc++, libc++, Microsoft's library, glibc or musl has stopped
 * supplying through other headers. After the header to add come the others that the standards, or
 * all libraries, have supply them. Where the first is a header of C, a name counts without std::
 * too. */
static const struct {
  const char *headers, *names;
} supplies[] = {
    {"stdint.h cstdint inttypes.h cinttypes arpa/inet.h netinet/in.h netdb.h",
     "uint8_t uint16_t uint32_t"},
    {"stdint.h cstdint inttypes.h cinttypes",
     "uint64_t uintptr_t intmax_t uintmax_t uint_fast8_t uint_fast16_t uint_fast32_t uint_fast64_t "
     "uint_least8_t uint_least16_t uint_least32_t uint_least64_t SIZE_MAX UINT8_MAX UINT16_MAX "
     "UINT32_MAX UINT64_MAX INT32_MAX INT64_MAX"},
    {"stdint.h cstdint inttypes.h cinttypes sys/types.h unistd.h sys/socket.h sys/stat.h "
     "arpa/inet.h netinet/in.h",
     "int8_t int16_t int32_t int64_t intptr_t"},
    {"string.h cstring memory.h",
     "memcpy memmove memset memcmp memchr strlen strcmp strncmp strcpy strncpy strchr strerror"},
    {"stdlib.h cstdlib malloc.h", "malloc calloc realloc getenv atoi atof strtol strtoul strtod "
                                  "qsort EXIT_FAILURE EXIT_SUCCESS"},
    {"cstdlib stdlib.h", "abort exit free rand"},
    {"cstdio stdio.h", "printf fprintf snprintf sprintf fopen FILE"},
    {"errno.h cerrno system_error", "errno"},
    {"ctime time.h sys/time.h sys/types.h", "time_t tm strftime mktime localtime gmtime"},
    {"cctype ctype.h locale", "isdigit isalpha isalnum isspace tolower toupper"},
    {"cmath math.h complex valarray", "sqrt pow floor ceil fabs isnan isinf isfinite"},
    {"exception", "terminate exception_ptr current_exception rethrow_exception throw_with_nested "
                  "uncaught_exceptions"},
    {"algorithm " HEADERS_WITH_STRING " vector deque list map set unordered_map unordered_set",
     "min max"},
    {HEADERS_WITH_STRING, "string"},
    {"chrono", "chrono"},
    {"map", "map multimap"},
    {"set", "set multiset"},
    {"deque queue stack", "deque"},
    {"unordered_set", "unordered_set"},
    {"variant", "variant monostate"},
    {"iomanip", "setw setfill setprecision"},
    {"assert.h cassert", "assert"},
    {"limits.h climits sys/param.h", "CHAR_BIT INT_MAX INT_MIN UINT_MAX LONG_MAX ULONG_MAX"},
    {"limits", "numeric_limits"},
    {"algorithm", "sort stable_sort find_if find_if_not all_of any_of none_of count_if copy_if "
                  "remove_if transform for_each reverse unique rotate clamp min_element "
                  "max_element binary_search upper_bound find copy_n"},
    {"iterator algorithm memory numeric array " HEADERS_WITH_STRING
     " vector deque list map set unordered_map unordered_set",
     "iterator_traits forward_iterator_tag bidirectional_iterator_tag random_access_iterator_tag"},
    {"tuple map unordered_map functional memory mutex", "make_tuple tie"},
    {"list", "list"},
    {"condition_variable", "condition_variable"},
    {"numeric", "accumulate iota"},
    {"functional", "function"},
    {"memory", "unique_ptr shared_ptr weak_ptr make_unique make_shared enable_shared_from_this"},
    {"utility", "exchange as_const"},
    {"iterator", "back_inserter inserter ostream_iterator istream_iterator"},
    {"stdexcept", "runtime_error logic_error invalid_argument out_of_range length_error "
                  "domain_error range_error overflow_error"},
    {"array", "array"},
    {"vector regex", "vector"},
    {"unordered_map", "unordered_map"},
    {"optional", "optional nullopt"},
    {"atomic", "atomic"},
    {"mutex condition_variable", "mutex lock_guard call_once"},
    {"thread", "thread this_thread"},
    {"sstream", "stringstream ostringstream istringstream"},
};

typedef struct {
  List *headers;
  bool is_of_c;
} Supply;

typedef struct {
  const Evidence *evidence;
  Map *supplies; /* by name */
  Map *uses;     /* by text: its tokens that have a supply, and are the standard's */
} Survey;

static Map *index_supplies(void) {
  Map *by_name = map_new();
  for (size_t i = 0; i < G_N_ELEMENTS(supplies); i++) {
    Supply supply = {.headers = list_split(supplies[i].headers, " ")};
    supply.is_of_c = strchr(list_first(supply.headers), '.');
    EACH (Str, name, list_split(supplies[i].names, " "))
      map_set(by_name, name, COPY(supply));
  }
  return by_name;
}

/* The names of all that is included by files other than the system's own. */
static Map *find_included(const Project *project, const Facts *trace) {
  Map *names = map_new();
  g_autoptr(GHashTable) of_system = g_hash_table_new(NULL, NULL);
  EACH (const Reading *, reading, readings_of(trace)) {
    const Entry *entry = trace->entries->pdata[reading_index];
    bool is_outside = !project_ships(project, entry->path),
         is_inner = map_has(of_system, facts_parent(trace, entry));
    const Directive *include = is_outside && !is_inner ? reading_include_of(trace, entry) : NULL;
    if (is_outside && (is_inner || (include && (vendor_is_standard_header(include->name) ||
                                                sdk_of(include->name) == SDK_UNIX)))) {
      map_add(of_system, entry);
      continue;
    }
    EACH (const Directive *, directive, reading->directives)
      if (directive->kind == DIRECTIVE_INCLUDE)
        map_add(names, directive->name);
  }
  return names;
}

/* Whether the token is the standard's name, and no member's or project's. */
static bool is_standard_name(const Evidence *evidence, Text *text, const Token *token,
                             const Supply *supply) {
  const Token *first = text_code(text);
  if (token > first + 1 && token_is(token - 1, "::") && token_is(token - 2, "std"))
    return token == first + 2 || !token_is(token - 3, "::") ||
           token[-4 + (token == first + 3)].kind != TOKEN_WORD;
  if (!supply->is_of_c || (token > first && str_in(token[-1].text, ":: . ->")))
    return false;
  /* After a type, it is being declared. */
  if (token > first && token_is(token + 1, "(") &&
      (token_is(token - 1, "*") ||
       (token[-1].kind == TOKEN_WORD && !str_in(token[-1].text, "return else do"))))
    return false;
  bool is_function = g_ascii_islower(*token->text) && !g_str_has_suffix(token->text, "_t") &&
                     !token_is(token, "errno");
  return (!is_function || token_is(token + 1, "(")) && !evidence_declarers(evidence, token->text) &&
         !macros_definition(evidence->project->macros, token->text);
}

static const List *uses_in(Survey *survey, Text *text) {
  if (map_has(survey->uses, text))
    return map_get(survey->uses, text);
  List *uses = map_list(survey->uses, text);
  for (const Token *token = text_code(text); token->kind; token++) {
    const Supply *supply = map_get(survey->supplies, token->text);
    if (supply && is_standard_name(survey->evidence, text, token, supply))
      list_add(uses, token);
  }
  return uses;
}

static bool is_supplied(const Supply *supply, const Map *included) {
  EACH (Str, header, supply->headers)
    if (map_has(included, header))
      return true;
  return false;
}

/* A C++ header gets <cstdint>, unless it is for C too and writes the name without std::. */
static Str choose_header(const Supply *supply, Text *text, const Token *token, Language language) {
  bool is_qualified = token > text_code(text) && token_is(token - 1, "::");
  bool takes_cxx_form = supply->is_of_c && language != LANGUAGE_C &&
                        (is_qualified || !(signs_in(text->path) & SIGN_FOR_C));
  return str_f("<%s>", (Str)supply->headers->pdata[takes_cxx_form ? 1 : 0]);
}

static void check_compilation(Survey *survey, const Compilation *compilation, List *blemishes) {
  const Evidence *evidence = survey->evidence;
  const Map *included = NULL;
  EACH (const Reading *, reading, readings_of(compilation->trace)) {
    if (!hygiene_is_subject(evidence, compilation, reading->text->path))
      continue;
    EACH (const Token *, token, uses_in(survey, reading->text)) {
      const Supply *supply = map_get(survey->supplies, token->text);
      if (!included)
        included = find_included(evidence->project, compilation->trace);
      if (!reading_has_line(reading, token->line) || is_supplied(supply, included))
        continue;
      Str operand = choose_header(supply, reading->text, token,
                                  subject_of(evidence, compilation->unit)->language);
      blemish_add(blemishes, compilation, text_place(reading->text, token), operand,
                  str_f("'%s' comes only through another standard header, and not every "
                        "library supplies it there",
                        token->text),
                  str_f("add #include %s", operand));
    }
  }
}

static void check(const Evidence *evidence, List *findings) {
  Survey survey = {.evidence = evidence, .supplies = index_supplies(), .uses = map_new()};
  List *blemishes = list_new();
  EACH (const Compilation *, each, hygiene_compilations(evidence))
    if (!subject_of(evidence, each->unit)->added->len)
      check_compilation(&survey, each, blemishes);
  EACH (const List *, group, hygiene_by_file(blemishes)) {
    Finding *finding = hygiene_report(evidence, findings, group);
    List *lacks = list_new();
    EACH (const Blemish *, each, blemishes)
      if (each->at.file == finding->at.file)
        lacks_add(lacks, each->name, each->compilation, each->at);
    includes_propose(evidence, finding, lacks);
  }
}

const Rule rule_transitive_include = {
    {"transitive-include", SEVERITY_WARNING,
     "A standard name comes only through another standard header.",
     "Which standard header includes which other one changes between releases, so the header\n"
     "stops compiling with the next compiler.\n"
     "\n"
     "```c++\n"
     "#include <string>\n"
     "struct fault { uint32_t code; std::string text; };   // GCC 13 needs <cstdint>\n"
     "```\n"
     "\n"
     "Only names that some library is known not to supply in that way are reported. An include\n"
     "through one of the project's own headers, or another library's, is fine. `--fix` adds the\n"
     "include.\n"},
    NEED_ALONE | NEED_CONTENTS,
    check};
