#include "checker/model/configuration.h"

static const struct {
  const char *id, *title;
} languages[LANGUAGE_COUNT] = {
    [LANGUAGE_NONE] = {"none", "no language"},
    [LANGUAGE_C] = {"c", "C"},
    [LANGUAGE_CXX] = {"c++", "C++"},
    [LANGUAGE_SYCL] = {"sycl", "SYCL"},
    [LANGUAGE_SYCL_DEVICE] = {"sycl-device", "SYCL device code"},
    [LANGUAGE_CUDA] = {"cuda", "CUDA"},
    [LANGUAGE_CUDA_DEVICE] = {"cuda-device", "CUDA device code"},
    [LANGUAGE_HIP] = {"hip", "HIP"},
    [LANGUAGE_HIP_DEVICE] = {"hip-device", "HIP device code"},
};

const char *language_id(Language language) { return languages[language].id; }

const char *language_title(Language language) { return languages[language].title; }

bool language_is_device(Language language) {
  return language == LANGUAGE_SYCL_DEVICE || language == LANGUAGE_CUDA_DEVICE ||
         language == LANGUAGE_HIP_DEVICE;
}

Language language_device_pass(Language language) {
  return language_is_device(language + 1) ? language + 1 : LANGUAGE_NONE;
}

Language language_host_pass(Language language) {
  return language_is_device(language) ? language - 1 : language;
}

bool languages_are_ports(Language a, Language b) {
  return a >= LANGUAGE_CUDA && b >= LANGUAGE_CUDA && language_host_pass(a) != language_host_pass(b);
}

Str define_unsetting(Str name) { return str_f("-U%s", name); }

bool define_unsets(Str define) { return define[0] == '-' && define[1] == 'U'; }

Str define_name(Str define) {
  const char *equals = strchr(define, '=');
  return equals ? str_n(define, equals - define) : define_unsets(define) ? str(define + 2) : define;
}

Str define_flag(Str define) {
  return define_unsets(define) ? define : *define == '-' ? NULL : str_f("-D%s", define);
}

Str defines_value(const List *defines, const char *name) {
  EACH (Str, define, defines)
    if (*define == '-' && g_str_has_prefix(define, name) && define[strlen(name)] == '=')
      return str(define + strlen(name) + 1);
  return NULL;
}

Str defines_architecture(const List *defines) {
  return defines_value(defines, ARCHITECTURE_SWITCH);
}

const List *defines_platform(const List *defines) {
  g_autoptr(GPtrArray) switches = g_ptr_array_new();
  EACH (Str, define, defines)
    if (g_str_has_prefix(define, "--"))
      list_add(switches, define);
  return list_intern(switches);
}

List *defines_set(const List *defines) {
  List *set = list_new();
  EACH (Str, define, defines)
    if (*define != '-')
      list_add(set, define);
  return set;
}

List *defines_unset(const List *defines) {
  List *names = list_new();
  EACH (Str, define, defines)
    if (define_unsets(define))
      list_add(names, define_name(define));
  return names;
}

Str defines_describe(const List *defines) {
  static const struct {
    const char *name, *word;
  } switches[] = {{STANDARD_SWITCH, "as"},
                  {TARGET_SWITCH, "for"},
                  {ARCHITECTURE_SWITCH, "for"},
                  {WITHOUT_SWITCH, "without"},
                  {COMPILER_SWITCH, "under"}};
  const List *set = defines_set(defines), *unset = defines_unset(defines);
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    if (defines_value(defines, switches[i].name))
      g_string_append_printf(text, " %s %s", switches[i].word,
                             defines_value(defines, switches[i].name));
  if (set->len)
    g_string_append_printf(text, " with %s defined", list_join(set, " and "));
  if (unset->len)
    g_string_append_printf(text, " %s %s undefined", set->len ? "and" : "with",
                           list_join(unset, " and "));
  return str(text->str);
}

const List *defines_union(const List *a, const List *b) {
  g_autoptr(GPtrArray) both = g_ptr_array_new();
  list_add_all(both, a);
  EACH (Str, define, b)
    list_add_once(both, define);
  return list_intern(list_sort_text(both));
}

const List *defines_without(const List *a, const List *b) {
  g_autoptr(GPtrArray) rest = g_ptr_array_new();
  EACH (Str, define, a)
    if (!list_has(b, define))
      list_add(rest, define);
  return list_intern(list_sort_text(rest));
}

const Configuration *configuration_get(Language language, const List *defines) {
  static Map *known[LANGUAGE_COUNT];
  Configuration configuration = {language, defines_union(defines, NULL)};
  if (!map_has(map_once(&known[language]), configuration.defines))
    map_set(known[language], configuration.defines, COPY(configuration));
  return map_get(known[language], configuration.defines);
}
