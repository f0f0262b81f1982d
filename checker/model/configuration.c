#include "checker/model/configuration.h"

static const struct {
  const char *id, *title;
} languages[LANGUAGE_COUNT] = {
    [LANGUAGE_NONE] = {"none", "no language"},
    [LANGUAGE_C] = {"c", "C"},
    [LANGUAGE_CXX] = {"c++", "C++"},
    [LANGUAGE_SYCL] = {"sycl", "SYCL"},
    [LANGUAGE_CUDA] = {"cuda", "CUDA"},
    [LANGUAGE_CUDA_DEVICE] = {"cuda-device", "CUDA device code"},
    [LANGUAGE_HIP] = {"hip", "HIP"},
    [LANGUAGE_HIP_DEVICE] = {"hip-device", "HIP device code"},
};

const char *language_id(Language language) { return languages[language].id; }

const char *language_title(Language language) { return languages[language].title; }

Language language_device_pass(Language language) {
  if (language == LANGUAGE_CUDA)
    return LANGUAGE_CUDA_DEVICE;
  return language == LANGUAGE_HIP ? LANGUAGE_HIP_DEVICE : LANGUAGE_NONE;
}

Str define_name(Str define) {
  const char *equals = strchr(define, '=');
  return equals ? str_n(define, equals - define) : define;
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
