#include "checker/project/build/flags.h"

#include "checker/base/path.h"
#include "checker/model/job.h"
#include "checker/project/toolchain/architectures.h"

#define NVCC_WARNINGS                                                                              \
  "all-warnings cross-execution-space-call reorder default-stream-launch missing-launch-bounds "   \
  "ext-lambda-captures-this deprecated-declarations"

enum { RESPONSE_FILE_LIMIT = 64, RESPONSE_FILE_LIMIT_MIB = 16 };

typedef struct {
  FlagSource source;
  List *pending; /* last first */
  List *out;
  guint response_count;
  bool splits_values;
  bool is_strict_elsewhere; /* its -Werror is for gcc or nvcc */
} Translation;

static Str take_next(Translation *t) {
  return t->pending->len ? g_ptr_array_steal_index(t->pending, t->pending->len - 1) : NULL;
}

static void put_back(Translation *t, const List *arguments) {
  for (guint i = list_length(arguments); i-- > 0;)
    list_add(t->pending, arguments->pdata[i]);
}

static bool read_response_file(Translation *t, const char *name, GError **error) {
  /* CMake's list of a source's C++ modules, which is there only after a build. */
  if (g_str_has_suffix(name, ".modmap"))
    return true;
  if (++t->response_count > RESPONSE_FILE_LIMIT)
    return fail(error, "more than %d response files, or one that names itself",
                RESPONSE_FILE_LIMIT);
  Str path = path_absolute(name, t->source.folder);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GString) text = file_read_text(path, RESPONSE_FILE_LIMIT_MIB, &cause);
  if (!text)
    return fail(error, "response file %s %s", name, cause->message);
  list_add_once(t->source.response_files, path_real(path));
  g_auto(GStrv) words = NULL;
  g_strdelimit(text->str, "\r", ' ');
  if (!g_shell_parse_argv(text->str + text_mark_length(text->str), NULL, &words, &cause))
    return cause->code == G_SHELL_ERROR_EMPTY_STRING ||
           fail(error, "response file %s: a quote is not closed", name);
  for (guint i = g_strv_length(words); i-- > 0;)
    list_add(t->pending, str(words[i]));
  return true;
}

/* As nvcc does it: a backslash or a pair of quotes keeps a separator in the value. */
static List *split_value(const char *value, const char *separators) {
  List *parts = list_new();
  g_autoptr(GString) part = g_string_new(NULL);
  bool is_quoted = false;
  for (const char *at = value;; at++) {
    is_quoted ^= *at == '"';
    if (*at == '\\' && at[1] == ',') {
      g_string_append_c(part, *++at);
    } else if (*at && (is_quoted || !strchr(separators, *at))) {
      g_string_append_c(part, *at);
    } else {
      list_add_all(parts, part->len ? list_of(str(part->str), NULL) : NULL);
      g_string_truncate(part, 0);
    }
    if (!*at)
      return parts;
  }
}

static void add_value(Translation *t, const FlagRow *row, Str value) {
  Str path = path_absolute(value, t->source.folder);
  if (row->effect == VALUE_FOLDER && str_starts_with_any(value, "= $SYSROOT"))
    value = str_f("=%s", value + (*value == '=' ? 1 : strlen("$SYSROOT")));
  /* A forced include that is not in the working folder is looked up on the search path. */
  else if (row->effect == VALUE_FOLDER || (row->effect == VALUE_FILE && path_is_file(path)))
    value = path;
  /* GCC's own headers must not come ahead of clang's. */
  bool is_of_gcc =
      row->effect == VALUE_FOLDER &&
      g_regex_match_simple("/lib[^/]*/gcc[^/]*/[^/]+/[0-9.]+/include$", value, G_REGEX_RAW, 0);
  if (*value != '-')
    list_add(t->out, str_f("%s%s", is_of_gcc ? "-idirafter" : row->meaning, value));
}

static bool translate_all(Translation *t, GError **error);

/* What no table knows of these is not for clang's driver. */
static bool translate_inner(Translation *t, const List *words, GError **error) {
  Translation inner = {.source = t->source,
                       .pending = list_new(),
                       .out = t->out,
                       .response_count = t->response_count,
                       .is_strict_elsewhere = t->is_strict_elsewhere};
  inner.source.is_from_user = false;
  inner.source.compiler = &compiler_icpx;
  put_back(&inner, words);
  bool ok = translate_all(&inner, error);
  t->response_count = inner.response_count;
  return ok;
}

static bool translate_for_pass(Translation *t, const FlagRow *row, Str flag, GError **error) {
  guint first = t->out->len;
  bool ok = translate_inner(t, list_of(flag, NULL), error);
  for (guint i = first; i < t->out->len; i++)
    t->out->pdata[i] = (void *)str_f("%s=%s", row->names, (Str)t->out->pdata[i]);
  return ok;
}

/* The value of a wrapped flag comes in a wrapper of its own. */
static List *take_wrapped(Translation *t, Str wrapper, Str first) {
  List *words = list_of(first, NULL);
  while (t->pending->len > 1 && list_last(t->pending) == wrapper) {
    take_next(t);
    list_add(words, take_next(t));
  }
  return words;
}

static bool translate_valued(Translation *t, Str flag, FlagMatch match, GError **error) {
  const FlagRow *row = match.row;
  Str value = match.value ? str(match.value) : take_next(t);
  if (!value)
    return fail(error, "flag %s needs a value", flag);
  switch (row->effect) {
  case VALUE_IGNORED:
    return true;
  case VALUE_LOST:
    list_add_once(t->source.lost, match.value ? flag : str_f("%s %s", flag, value));
    return true;
  case VALUE_ALIAS:
    if (str_f("%s%s", row->meaning, value) == flag)
      list_add_once(t->source.lost, flag);
    else
      list_add(t->pending, str_f("%s%s", row->meaning, value));
    return true;
  case VALUE_RESPONSE_FILE:
    return read_response_file(t, value, error);
  case VALUE_PRECOMPILED:
    list_add(t->out, str_f(HINT_PRECOMPILED "%s", path_absolute(value, t->source.folder)));
    return true;
  case VALUE_ARCHITECTURES:
    EACH (Str, name, architectures_named_in(value))
      list_add_once(t->out, str_f(HINT_ARCHITECTURE "%s", name));
    if (!architectures_named_in(value)->len)
      list_add_once(t->source.lost, match.value ? flag : str_f("%s %s", flag, value));
    return true;
  case VALUE_FORWARDED:
    return translate_inner(t, split_value(value, ", "), error);
  case VALUE_FOR_A_PASS:
    return translate_for_pass(t, row, value, error);
  case VALUE_WRAPPED:
    return translate_inner(t, take_wrapped(t, flag, value), error);
  default:
    if (t->splits_values) {
      EACH (Str, part, split_value(value, ","))
        add_value(t, row, part);
    } else if (*value) {
      add_value(t, row, value);
    }
    return true;
  }
}

/* As after a forgotten comma. A macro's value or a folder's name may well hold " - ". */
static bool holds_two_flags(const Translation *t, Str argument) {
  const char *second = strstr(argument, " -");
  while (second && !g_ascii_isalpha(second[2]) && second[2] != '-')
    second = strstr(second + 1, " -");
  if (!second || str_starts_with_any(argument, "-X --compiler-options"))
    return false;
  if (g_str_has_prefix(argument, "-D"))
    return !strchr(argument, '=') || strchr(argument, '=') > second ||
           (!strchr(argument, '"') &&
            str_starts_with_any(second + 1, "-D -U -I -std= -isystem -include"));
  return !g_str_has_prefix(argument, "-I") ||
         !path_is_folder(path_absolute(argument + 2, t->source.folder));
}

static bool translate_one(Translation *t, Str flag, GError **error) {
  if (t->source.is_from_user && holds_two_flags(t, flag))
    return fail(error, "'%s' holds more than one flag; give each as an item of its own", flag);
  if (*flag == '@')
    return read_response_file(t, flag + 1, error);
  if (*flag != '-')
    return !t->source.is_from_user ||
           fail(error, "'%s' is not a compiler flag; paths to check go before --", flag);
  /* To nvcc, the next word says which warnings. */
  if (str_in(flag, "-Werror") && t->pending->len &&
      str_in(list_first(list_split(list_last(t->pending), ",")), NVCC_WARNINGS))
    take_next(t);
  FlagMatch match = compilers_find_flag(t->source.compiler, flag);
  FlagEffect unknown = t->source.is_from_user ? FLAG_KEPT : FLAG_LOST;
  FlagEffect effect = match.row ? match.row->effect : unknown;
  if (effect >= VALUE_IGNORED)
    return translate_valued(t, flag, match, error);
  /* Where another compiler is content, that clang would warn breaks no build. */
  if (effect == FLAG_KEPT && t->is_strict_elsewhere)
    list_add_all(t->out, list_of(job_without_errors(flag), NULL));
  else if (effect == FLAG_KEPT || effect == FLAG_SCOPED)
    list_add(t->out, effect == FLAG_KEPT ? flag : list_first(list_split(match.row->names, " ")));
  else if (effect == FLAG_ALIAS)
    put_back(t, list_split(match.row->meaning, " "));
  else if (effect == FLAG_IGNORED_PAIR)
    take_next(t);
  else if (effect == FLAG_LOST)
    list_add_once(t->source.lost, flag);
  return true;
}

static bool translate_all(Translation *t, GError **error) {
  for (Str flag; (flag = take_next(t));)
    if (!translate_one(t, flag, error))
      return false;
  return true;
}

List *flags_translate(const List *arguments, const FlagSource *source, GError **error) {
  Translation translation = {.source = *source,
                             .pending = list_new(),
                             .out = list_new(),
                             .splits_values = source->compiler && source->compiler->splits_values,
                             .is_strict_elsewhere = source->compiler == &compiler_gcc ||
                                                    source->compiler == &compiler_nvcc};
  /* One flag that only nvcc has shows how the others are meant. */
  EACH (Str, flag, arguments)
    translation.splits_values |= !source->compiler && *flag == '-' &&
                                 compilers_find_flag(NULL, flag).table == &compiler_nvcc;
  put_back(&translation, arguments);
  if (!translate_all(&translation, error))
    return NULL;
  Str sysroot = list_last(flags_values(translation.out, "--sysroot="));
  EACH (Str, flag, translation.out) {
    size_t name = strcspn(flag, "=/");
    if (str_starts_with_any(flag, "-I= -isystem= -iquote= -idirafter="))
      translation.out->pdata[flag_index] = (void *)str_f(
          "%.*s%s", (int)name, flag,
          path_absolute(str_f("%s%s", sysroot ? sysroot : "", flag + name + 1), source->folder));
  }
  return translation.out;
}

static bool is_hint(Str flag) {
  return str_in(flag, "-fsycl " HINT_GCC_VERSION) ||
         str_starts_with_any(flag, "-x " HINT_ARCHITECTURE " " HINT_COMPILER " " HINT_INCLUDER
                                   " " HINT_PRECOMPILED);
}

static bool is_for_language(Str flag, Language language) {
  if (str_starts_with_any(flag, "-std= -stdlib=") || str_in(flag, "-fgnu89-inline"))
    return (strchr(flag, '+') || g_str_has_prefix(flag, "-stdlib=")) == (language != LANGUAGE_C);
  return !is_hint(flag);
}

List *flags_for_language(const List *flags, Language language) {
  List *kept = list_new();
  EACH (Str, flag, flags) {
    const FlagRow *row =
        str_starts_with_any(flag, "-I -D -i") ? NULL : compilers_find_flag(NULL, flag).row;
    bool is_scoped = row && (row->effect == VALUE_FOR_A_PASS || row->effect == FLAG_SCOPED);
    if (is_scoped ? !(row->languages & IN(language)) : !is_for_language(flag, language))
      continue;
    if (!is_scoped)
      list_add(kept, flag);
    else if (row->effect == FLAG_SCOPED)
      list_add_all(kept, list_split(row->meaning, " "));
    else
      list_add_all(kept, flags_for_language(list_of(str(strchr(flag, '=') + 1), NULL), language));
  }
  return kept;
}

static Language language_named(Str name) {
  if (str_in(name, "cuda cu"))
    return LANGUAGE_CUDA;
  if (str_in(name, "hip"))
    return LANGUAGE_HIP;
  if (str_in(name, "c c-header"))
    return LANGUAGE_C;
  return str_in(name, "c++ c++-header") ? LANGUAGE_CXX : LANGUAGE_NONE;
}

Language flags_language(const List *flags) {
  return language_named(list_last(flags_values(flags, "-x")));
}

Language flags_includer(const List *flags) {
  return language_named(list_first(flags_values(flags, HINT_INCLUDER)));
}

List *flags_values(const List *flags, const char *prefixes) {
  List *values = list_new();
  EACH (Str, prefix, list_split(prefixes, " "))
    EACH (Str, flag, flags)
      if (g_str_has_prefix(flag, prefix))
        list_add(values, str(flag + strlen(prefix)));
  return values;
}

List *flags_defined(const List *flags) {
  List *names = list_new();
  EACH (Str, flag, flags)
    if (g_str_has_prefix(flag, "-D"))
      list_add_once(names, define_name(str(flag + 2)));
    else if (g_str_has_prefix(flag, "-U"))
      g_ptr_array_remove(names, (void *)str(flag + 2));
  return names;
}

/* Counts from 2000. It also takes the names of drafts, such as c2y. */
static int standard_year(Str flag) {
  int year = (int)(g_ascii_strtoull(flag + strcspn(flag, "0123456789"), NULL, 10) % 100);
  if (year >= 89)
    return year - 100;
  return year == 1 || year == 2 ? year * 10 + 3 : year;
}

/* Equal for two flags that set one thing. */
static Str subject_of_flag(Str flag) {
  if (str_starts_with_any(flag, "-I -i -X -W " HINT_ARCHITECTURE))
    return flag;
  if (g_str_has_prefix(flag, "-std="))
    return str(strstr(flag, "++") ? "-std=c++" : "-std=c");
  if (str_starts_with_any(flag, "-D -U -O"))
    return flag[1] == 'O' ? str("-O") : define_name(str(flag + 2));
  return str_starts_with_any(flag, "-fno- -mno-") ? str_f("%.2s%s", flag, flag + strlen("-fno-"))
                                                  : define_name(flag);
}

/* What takes something away from the language is no need of a header's, so both must have it. */
static bool only_restricts(Str flag) {
  return str_in(flag, "-fno-exceptions -fno-cxx-exceptions -fno-rtti -ffreestanding");
}

List *flags_merge(const List *a, const List *b) {
  List *merged = list_new();
  g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
  EACH (Str, flag, a)
    if (!only_restricts(flag) || list_has(b, flag)) {
      list_add(merged, flag);
      map_set(settled, subject_of_flag(flag), flag);
    }
  EACH (Str, flag, b) {
    Str mine = map_get(settled, subject_of_flag(flag));
    if (mine ? g_str_has_prefix(flag, "-std=") && standard_year(flag) > standard_year(mine)
             : !only_restricts(flag))
      list_add(merged, flag);
  }
  return merged;
}
