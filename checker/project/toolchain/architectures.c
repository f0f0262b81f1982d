#include "checker/project/toolchain/architectures.h"

#include "checker/project/roles/values.h"

#define DEFAULT_CUDA "sm_80"
#define DEFAULT_HIP "gfx906"

/* With the first and the last release of CUDA that has each, as 128 for 12.8. */
static const struct {
  const char *name;
  guint since, until;
} cuda_architectures[] = {
    {"sm_35", 0, 119},          {"sm_50", 0, 129},         {"sm_53", 0, 129},
    {"sm_60", 0, 129},          {"sm_61", 0, 129},         {"sm_70", 0, 129},
    {"sm_75", 0, G_MAXUINT},    {"sm_80", 110, G_MAXUINT}, {"sm_86", 111, G_MAXUINT},
    {"sm_89", 118, G_MAXUINT},  {"sm_90", 118, G_MAXUINT}, {"sm_100", 128, G_MAXUINT},
    {"sm_120", 128, G_MAXUINT},
};

/* One of each family that AMD's compiler has a macro for. */
static const struct {
  const char *macro, *name;
} hip_families[] = {{"__GFX8__", "gfx803"},
                    {"__GFX10__", "gfx1030"},
                    {"__GFX11__", "gfx1100"},
                    {"__GFX12__", "gfx1200"},
                    {"__AMDGCN_WAVEFRONT_SIZE", "gfx1030"},
                    {"__AMDGCN_WAVEFRONT_SIZE__", "gfx1030"}};

Language architecture_language(const char *name) {
  if (g_regex_match_simple("^sm_[1-9][0-9]{1,2}[af]?\\z", name, G_REGEX_RAW, 0))
    return LANGUAGE_CUDA_DEVICE;
  return g_regex_match_simple("^gfx([0-9]{1,3}[0-9a-f]|[0-9-]+-generic)\\z", name, G_REGEX_RAW, 0)
             ? LANGUAGE_HIP_DEVICE
             : LANGUAGE_NONE;
}

/* In -gencode, `arch` says what the code is compiled as, and `code` only what is made of it. */
List *architectures_named_in(const char *value) {
  const char *code = strstr(value, "code=");
  g_autofree char *text =
      g_strdelimit(g_strndup(value, code && code > value ? (size_t)(code - value) : strlen(value)),
                   "=:;[]\"", ',');
  List *names = list_new();
  EACH (Str, word, list_split(text, ",")) {
    Str name = str_starts_with_any(word, "compute_ lto_") ? str_f("sm%s", strchr(word, '_')) : word;
    if (architecture_language(name) || str_in(name, "all all-major"))
      list_add_once(names, name);
  }
  return names;
}

List *architectures_for(const List *names, Language language) {
  List *fitting = list_new();
  EACH (Str, name, names)
    if (language_host_pass(*name == 'g' ? LANGUAGE_HIP_DEVICE : LANGUAGE_CUDA_DEVICE) ==
        language_host_pass(language))
      list_add_once(fitting, name);
  return fitting;
}

Str architecture_default(Language language) {
  return list_first(
      architectures_for(list_of(str(DEFAULT_CUDA), str(DEFAULT_HIP), NULL), language));
}

/* As __CUDA_ARCH__ has it. */
static gint64 cuda_number(const char *name) {
  return 10 * g_ascii_strtoll(name + strlen("sm_"), NULL, 10);
}

static bool toolkit_has(size_t row, Version cuda) {
  guint release = 10 * cuda.major + cuda.minor;
  return release >= cuda_architectures[row].since && release <= cuda_architectures[row].until;
}

List *architectures_expand(const List *names, Version cuda) {
  List *expanded = list_new();
  EACH (Str, name, names) {
    if (*name != 'a')
      list_add_once(expanded, name);
    for (size_t i = 0; *name == 'a' && i < G_N_ELEMENTS(cuda_architectures); i++)
      if (toolkit_has(i, cuda) &&
          (str_in(name, "all") || g_str_has_suffix(cuda_architectures[i].name, "0") ||
           !expanded->len))
        list_add_once(expanded, str(cuda_architectures[i].name));
  }
  return expanded;
}

List *architectures_newer(Language language, Version cuda) {
  List *names = list_split("gfx90a gfx942 gfx1100", " ");
  for (size_t i = 0; i < G_N_ELEMENTS(cuda_architectures); i++)
    if (toolkit_has(i, cuda) && cuda_number(cuda_architectures[i].name) >= cuda_number("sm_90"))
      list_add(names, str_f("%sa", cuda_architectures[i].name));
  return architectures_for(names, language);
}

static void add_cuda_flags(List *flags, Str name, bool in_macros_only) {
  gint64 number = cuda_number(name);
  char kind = name[strlen(name) - 1];
  list_add(flags, str_f("--cuda-gpu-arch=%s", in_macros_only ? DEFAULT_CUDA : name));
  if (in_macros_only)
    list_add_all(flags, list_of(str("-U__CUDA_ARCH__"),
                                str_f("-D__CUDA_ARCH__=%" G_GINT64_FORMAT, number), NULL));
  if (kind == 'a')
    list_add_all(flags, list_of(str_f("-D__CUDA_ARCH_FEAT_SM%" G_GINT64_FORMAT "_ALL", number / 10),
                                str_f("-D__CUDA_ARCH_SPECIFIC__=%" G_GINT64_FORMAT, number), NULL));
  if (kind == 'a' || kind == 'f')
    list_add(flags, str_f("-D__CUDA_ARCH_FAMILY_SPECIFIC__=%" G_GINT64_FORMAT, number));
}

List *architecture_flags(Language language, Str name, const List *all, bool in_macros_only) {
  List *flags = list_new(), *numbers = list_new();
  if (language == LANGUAGE_CUDA_DEVICE)
    add_cuda_flags(flags, name, in_macros_only);
  if (language_host_pass(language) == LANGUAGE_CUDA) {
    if (!list_has(all, name))
      all = list_of(name, NULL);
    EACH (Str, each, all)
      list_add_once(numbers, str_f("%" G_GINT64_FORMAT, cuda_number(each)));
    list_add(flags, str_f("-D__CUDA_ARCH_LIST__=%s",
                          list_join(list_sort(numbers, (GCompareFunc)strverscmp), ",")));
  }
  if (language == LANGUAGE_HIP_DEVICE)
    list_add(flags, str_f("--offload-arch=%s", in_macros_only ? DEFAULT_HIP : name));
  if (language == LANGUAGE_HIP_DEVICE && in_macros_only)
    list_add_all(flags, list_of(str("-U__" DEFAULT_HIP "__"), str_f("-D__%s__", name), NULL));
  /* ROCm 5 expects clang to define the wavefront size, which newer clang does not. */
  if (language_host_pass(language) == LANGUAGE_HIP)
    list_add(flags, str_f("-D__AMDGCN_WAVEFRONT_SIZE=%d",
                          language == LANGUAGE_HIP_DEVICE && name[strlen("gfx")] == '1' ? 32 : 64));
  return flags;
}

static gint64 number_of(const MacroIndex *macros, Str value) {
  const MacroSite *site = macros_definition(macros, value);
  Str literal = site ? values_defined(macros, site->directive) : value;
  return literal ? g_ascii_strtoll(literal, NULL, 0) : 0;
}

/* Equal for two architectures under which each comparison has one result. An inequality gives two
   neighbouring numbers, and an equation one. */
static Str outcomes(const Map *numbers, const List *order, gint64 architecture) {
  g_autoptr(GString) text = g_string_new(NULL);
  EACH (const void *, each, order) {
    gint64 number = (gint64)GPOINTER_TO_SIZE(each);
    if (map_has(numbers, GSIZE_TO_POINTER(number + 1)))
      continue;
    bool is_bound = map_has(numbers, GSIZE_TO_POINTER(number - 1));
    g_string_append_printf(text, "%d", is_bound ? architecture >= number : architecture == number);
  }
  return str(text->str);
}

static void add_cuda_told_apart(const MacroIndex *macros, Version cuda, List *names) {
  Map *numbers = map_new(), *seen = map_new();
  List *order = list_new();
  EACH (Str, value, values_compared(macros, str("__CUDA_ARCH__"), false).values)
    if (map_add(numbers, GSIZE_TO_POINTER(number_of(macros, value))))
      list_add(order, GSIZE_TO_POINTER(number_of(macros, value)));
  map_add(seen, outcomes(numbers, order, cuda_number(DEFAULT_CUDA)));
  for (size_t i = 0; i < G_N_ELEMENTS(cuda_architectures); i++) {
    Str name = str(cuda_architectures[i].name);
    if (!toolkit_has(i, cuda))
      continue;
    if (map_add(seen, outcomes(numbers, order, cuda_number(name))))
      list_add(names, name);
    if (macros_get(macros, str_f("__CUDA_ARCH_FEAT_SM%s_ALL", name + strlen("sm_")))->tests)
      list_add(names, str_f("%sa", name));
  }
}

/* As in NV_IF_TARGET(NV_PROVIDES_SM_90, ...). */
static void add_cuda_targets(const MacroIndex *macros, Version cuda, List *names, List *words) {
  EACH (Str, path, map_keys(macros->files)) {
    if (!strstr(text_get(path)->bytes, "NV_"))
      continue;
    for (size_t i = 0; i < G_N_ELEMENTS(cuda_architectures); i++)
      EACH (Str, prefix, list_split("NV_PROVIDES_SM NV_IS_EXACTLY_SM", " ")) {
        Str word = str_f("%s%s", prefix, strchr(cuda_architectures[i].name, '_'));
        if (toolkit_has(i, cuda) && text_mentions(text_get(path), word)) {
          list_add_once(names, str(cuda_architectures[i].name));
          list_add_once(words, word);
        }
      }
  }
}

Feature *architectures_feature(const List *stated, const MacroIndex *macros, Version cuda) {
  List *names = list_new(), *shown_by = list_new();
  add_cuda_told_apart(macros, cuda, names);
  EACH (Str, macro, map_keys(macros->by_name)) {
    Str inner = str_n(macro + MIN(strlen(macro), 2), MAX(strlen(macro), 4) - 4);
    if (!macros_get(macros, macro)->tests ||
        !str_starts_with_any(macro, "__CUDA_ARCH_ __gfx __GFX __AMDGCN_WAVEFRONT_SIZE"))
      continue;
    list_add(shown_by, macro);
    if (architecture_language(inner))
      list_add_once(names, inner);
    for (size_t i = 0; i < G_N_ELEMENTS(hip_families); i++)
      if (str_in(macro, hip_families[i].macro))
        list_add_once(names, str(hip_families[i].name));
  }
  add_cuda_targets(macros, cuda, names, shown_by);
  list_add_once(shown_by, str("__CUDA_ARCH__"));
  Feature *feature =
      feature_of_platform(CHOICE_ARCHITECTURE, stated->len ? stated : names, stated->len);
  feature->macros = shown_by;
  return feature;
}
