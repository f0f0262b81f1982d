#include "checker/project/flags.h"

#include "checker/base/path.h"

enum { RESPONSE_FILE_LIMIT = 64, RESPONSE_FILE_LIMIT_MIB = 16 };

typedef enum { TAKE_TEXT, TAKE_FOLDER, TAKE_FILE, TAKE_NOTHING } Take;

/* Flags with a value, joined on or following. The first that fits is used. */
static const struct {
  const char *names, *becomes;
  Take take;
} valued_flags[] = {
    {"-include-pch -ivfsoverlay -isystem-after -imultilib -iprefix -iwithprefixbefore -iwithprefix",
     NULL, TAKE_NOTHING},
    {"--include-directory --include-path -I", "-I", TAKE_FOLDER},
    {"--system-include -isystem -cxx-isystem", "-isystem", TAKE_FOLDER},
    {"-iquote", "-iquote", TAKE_FOLDER},
    {"-idirafter", "-idirafter", TAKE_FOLDER},
    {"--sysroot -isysroot", "--sysroot=", TAKE_FOLDER},
    {"--gcc-toolchain", "--gcc-toolchain=", TAKE_FOLDER},
    {"--gcc-install-dir", "--gcc-install-dir=", TAKE_FOLDER},
    {"--cuda-path", "--cuda-path=", TAKE_FOLDER},
    {"--rocm-path", "--rocm-path=", TAKE_FOLDER},
    {"--pre-include --include -include", "-include", TAKE_FILE},
    {"--imacros -imacros", "-imacros", TAKE_FILE},
    {"--define-macro -D", "-D", TAKE_TEXT},
    {"--undefine-macro -U", "-U", TAKE_TEXT},
    {"-stdlib --stdlib", "-stdlib=", TAKE_TEXT},
    {"-std --std", "-std=", TAKE_TEXT},
    {"--target -target", "--target=", TAKE_TEXT},
    {"--language --x -x", "-x", TAKE_TEXT},
    {"-o --output-file --output -MF -MT -MQ -MJ -B --prefix -L -l -ccbin --compiler-bindir "
     "-gencode "
     "--generate-code -arch --gpu-architecture -code --gpu-code -mllvm -mmlir --param "
     "-serialize-diagnostics --serialize-diagnostics --config -gen-cdb-fragment-path "
     "-dependency-file -dependency-dot -module-dependency-dir -working-directory -dumpdir "
     "-resource-dir --analyzer-output -index-store-path -load -plugin -add-plugin -wrapper",
     NULL, TAKE_NOTHING},
};

/* Flags that write files, load code or read other flags, and flags that would make clang call a
   warning an error or stop early. Any -X flag that is not unwrapped goes too. */
static const char dropped_prefixes[] =
    "-M -save- --save- -fplugin -fpass-plugin --hipspv-pass-plugin -fmodule -fcxx-modules "
    "-fimplicit-module -fprebuilt- -fbuiltin-module-map -ftime- -fproc-stat -fcrash-diagnostics "
    "-fsave-optimization -foptimization-record -fprofile -ftest-coverage --coverage -coverage "
    "-fstack-usage -fdiagnostics- -fcolor- -fcodegen-data -fmemory-profile -fthin -gen- -emit- "
    "--emit- -extract-api --extract-api --symbol-graph --analyze --precompile --write- "
    "--dependencies "
    "--user-dependencies --print- -print- --config --driver-mode -ccc- -cc1 -rewrite- -objcmt- "
    "--migrate -fexperimental-modules -fpch- -Winvalid-pch -Werror -pedantic-errors "
    "--pedantic-errors -Wfatal-errors -ferror-limit -fmax-errors -Wl, -Wa, -fsycl- -fno-sycl "
    "--offload- --cuda- -fgpu- -fcuda- -fsanitize -fno-sanitize --acpp- --hipsycl- -flto -g";
static const char dropped_flags[] = "-c -S -E -w -v -H -P -C -dM -dD -### -pipe -shared -static "
                                    "-fsyntax-only --version --help -help --verbose --";

/* What a build's flags can change about a parse, beside those with a value. */
static const char kept_prefixes[] =
    "-O -march= -mcpu= -mavx -msse -mfma -mf16c -mbmi -maes -mpclmul "
    "-mno-avx -mno-sse -fpack-struct -ftemplate-depth= -Wno-";
static const char kept_flags[] =
    "-pthread -nostdinc -nostdinc++ -ansi -m32 -m64 -fPIC -fpic -fPIE -fopenmp -fopenmp-simd "
    "-fexceptions -fno-exceptions -frtti -fno-rtti -fcommon -fno-common -fshort-enums "
    "-fshort-wchar "
    "-fsigned-char -funsigned-char -fchar8_t -fno-char8_t -fms-extensions -fdeclspec "
    "-ffreestanding "
    "-fgnu89-inline -ffast-math -fno-builtin -fno-operator-names -fsized-deallocation -fblocks";

typedef struct {
  List *pending; /* last first */
  List *out;
  Str folder;
  FlagOrigin origin;
  guint response_count;
  List *response_files;
} Translation;

static Str take_next(Translation *t) {
  return t->pending->len ? g_ptr_array_steal_index(t->pending, t->pending->len - 1) : NULL;
}

static void put_back(Translation *t, const List *arguments) {
  for (guint i = list_length(arguments); i-- > 0;)
    list_add(t->pending, arguments->pdata[i]);
}

static bool read_response_file(Translation *t, const char *name, GError **error) {
  if (++t->response_count > RESPONSE_FILE_LIMIT)
    return fail(error, "more than %d response files, or one that names itself",
                RESPONSE_FILE_LIMIT);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GString) text =
      file_read_text(path_absolute(name, t->folder), RESPONSE_FILE_LIMIT_MIB, &cause);
  if (!text)
    return fail(error, "response file %s %s", name, cause->message);
  list_add_once(t->response_files, path_real(path_absolute(name, t->folder)));
  g_auto(GStrv) words = NULL;
  g_strdelimit(text->str, "\r", ' ');
  if (!g_shell_parse_argv(text->str + text_mark_length(text->str), NULL, &words, &cause))
    return cause->code == G_SHELL_ERROR_EMPTY_STRING ||
           fail(error, "response file %s: a quote is not closed", name);
  for (guint i = g_strv_length(words); i-- > 0;)
    list_add(t->pending, str(words[i]));
  return true;
}

/* Whether `argument` is the flag; `value` is then what is joined on, or NULL. */
static bool match_flag(Str argument, Str name, const char **value) {
  if (!g_str_has_prefix(argument, name))
    return false;
  const char *rest = argument + strlen(name);
  *value = *rest == '=' ? rest + 1 : *rest ? rest : NULL;
  bool joins = strlen(name) == 2 || str_starts_with_any(name, "-i -M");
  return !*rest || *rest == '=' || joins;
}

static void add_value(Translation *t, const char *flag, Take take, Str value) {
  /* A forced include that is not in the working folder is looked up on the search path. */
  if (take == TAKE_FOLDER || (take == TAKE_FILE && path_is_file(path_absolute(value, t->folder))))
    value = path_absolute(value, t->folder);
  if (take != TAKE_NOTHING && !g_str_has_prefix(value, "-"))
    list_add(t->out, str_f("%s%s", flag, value));
}

static bool translate_valued(Translation *t, Str argument, GError **error, bool *ok) {
  static Map *names;
  map_once(&names);
  for (size_t i = 0; i < G_N_ELEMENTS(valued_flags); i++) {
    if (!map_has(names, &valued_flags[i]))
      map_set(names, &valued_flags[i], list_split(valued_flags[i].names, " "));
    EACH (Str, name, map_get(names, &valued_flags[i])) {
      const char *value = NULL;
      if (!match_flag(argument, name, &value))
        continue;
      if (!value && !(value = take_next(t)))
        *ok = fail(error, "flag %s needs a value", argument);
      else if (t->origin == FLAGS_FROM_NVCC && valued_flags[i].take != TAKE_TEXT)
        EACH (Str, part, list_split(value, ","))
          add_value(t, valued_flags[i].becomes, valued_flags[i].take, part);
      else if (*value)
        add_value(t, valued_flags[i].becomes, valued_flags[i].take, value);
      return true;
    }
  }
  return false;
}

/* Flags that carry flags for another stage. Only those for the preprocessor are taken out. */
static bool unwrap(Translation *t, Str argument) {
  List *inner = NULL;
  if (g_str_has_prefix(argument, "-Wp,")) {
    inner = list_split(argument + strlen("-Wp,"), ",");
  } else if (str_starts_with_any(argument, "-X --compiler-options")) {
    const char *equals = strchr(argument, '=');
    bool joined = equals && !g_str_has_prefix(argument, "-Xsycl-target") &&
                  !g_str_has_prefix(argument, "-Xopenmp-target");
    const char *value = joined ? equals + 1 : take_next(t);
    if (value && str_starts_with_any(argument, "-Xcompiler --compiler-options"))
      inner = list_split(g_strdelimit(keep(g_strdup(value), g_free), " ", ','), ",");
    else if (value && str_in(argument, "-Xclang -Xpreprocessor"))
      inner = list_of(str(value), NULL);
    /* The value of a wrapped flag comes in a wrapper of its own. */
    if (str_in(list_first(inner), "-include -isystem -I -D") && list_last(t->pending) == argument)
      take_next(t), list_add(inner, t->pending->len ? take_next(t) : "");
  } else {
    return false;
  }
  List *safe = list_new();
  EACH (Str, flag, inner)
    if (str_starts_with_any(flag, "-D -U -I -isystem -fopenmp") ||
        str_in(flag, "-include -fsycl-is-host") ||
        (flag_index && str_in(list_last(safe), "-include -isystem -I -D -U")))
      list_add(safe, str_in(flag, "-fsycl-is-host") ? str("-fsycl") : flag);
  if (!str_in(list_last(safe), "-include -isystem -I -D -U"))
    put_back(t, safe);
  return true;
}

static bool is_kept(const Translation *t, Str argument) {
  if (strcmp(argument, "-fsycl") == 0)
    return true;
  if (str_in(argument, dropped_flags) || str_starts_with_any(argument, dropped_prefixes))
    return false;
  if (t->origin == FLAGS_FROM_USER)
    return true;
  return str_in(argument, kept_flags) || str_starts_with_any(argument, kept_prefixes);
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
         !path_is_folder(path_absolute(argument + 2, t->folder));
}

static bool translate_one(Translation *t, Str argument, GError **error) {
  const char *value = NULL;
  bool ok = true;
  if (t->origin == FLAGS_FROM_USER && holds_two_flags(t, argument))
    return fail(error, "'%s' holds more than one flag; give each as an item of its own", argument);
  if (*argument == '@')
    return read_response_file(t, argument + 1, error);
  if (match_flag(argument, "--options-file", &value) || match_flag(argument, "-optf", &value))
    return !(value || (value = take_next(t))) || read_response_file(t, value, error);
  if (unwrap(t, argument) || translate_valued(t, argument, error, &ok))
    return ok;
  if (*argument != '-' && t->origin == FLAGS_FROM_USER)
    return fail(error, "'%s' is not a compiler flag; paths to check go before --", argument);
  if (*argument == '-' && is_kept(t, argument))
    list_add(t->out, argument);
  return true;
}

List *flags_translate(const List *arguments, Str folder, FlagOrigin origin, List *response_files,
                      GError **error) {
  Translation translation = {list_new(), list_new(), folder, origin, 0, response_files};
  put_back(&translation, arguments);
  for (Str argument; (argument = take_next(&translation));)
    if (!translate_one(&translation, argument, error))
      return NULL;
  return translation.out;
}

List *flags_for_language(const List *flags, Language language) {
  List *kept = list_new();
  EACH (Str, flag, flags) {
    bool for_cxx = str_contains_any(flag, "++ -stdlib="), for_c = !for_cxx;
    bool specific = str_starts_with_any(flag, "-std= -stdlib=") || str_in(flag, "-fgnu89-inline");
    if (specific && (language == LANGUAGE_C ? for_cxx : for_c))
      continue;
    if (!g_str_has_prefix(flag, "-x") && strcmp(flag, "-fsycl") != 0)
      list_add(kept, flag);
  }
  return kept;
}

Language flags_language(const List *flags) {
  Str name = list_last(flags_values(flags, "-x"));
  if (str_in(name, "cuda cu"))
    return LANGUAGE_CUDA;
  if (str_in(name, "hip"))
    return LANGUAGE_HIP;
  if (str_in(name, "c c-header"))
    return LANGUAGE_C;
  return str_in(name, "c++ c++-header") ? LANGUAGE_CXX : LANGUAGE_NONE;
}

List *flags_values(const List *flags, const char *prefixes) {
  List *values = list_new();
  EACH (Str, prefix, list_split(prefixes, " "))
    EACH (Str, flag, flags)
      if (g_str_has_prefix(flag, prefix))
        list_add(values, str(flag + strlen(prefix)));
  return values;
}

static int standard_year(Str flag) {
  int year = (int)(g_ascii_strtoull(flag + strcspn(flag, "0123456789"), NULL, 10) % 100);
  return year >= 89 ? year - 100 : year < 3 && year ? year * 10 + 3 : year;
}

List *flags_merge(const List *a, const List *b) {
  List *merged = list_copy(a);
  EACH (Str, flag, b) {
    bool settled = false;
    EACH (Str, mine, a) {
      bool standards = g_str_has_prefix(flag, "-std=") && g_str_has_prefix(mine, "-std=") &&
                       !strstr(flag, "++") == !strstr(mine, "++");
      settled |= standards ? standard_year(flag) <= standard_year(mine)
                           : mine == flag || (g_str_has_prefix(flag, "-D") &&
                                              define_name(flag) == define_name(mine));
    }
    if (!settled && str_starts_with_any(flag, "-I -isystem -iquote -idirafter -D -std= -include"))
      list_add(merged, flag);
  }
  return merged;
}
