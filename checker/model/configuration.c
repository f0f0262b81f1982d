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

const Configuration *configuration_get(Language language, const Variant *variant) {
  /* They are interned as strings are, so the table has no owner. */
  static Map *known[LANGUAGE_COUNT];
  Configuration configuration = {.language = language,
                                 .variant = variant ? variant : &default_variant};
  if (!map_has(map_once(&known[language]), configuration.variant))
    map_set(known[language], configuration.variant, COPY(configuration));
  return map_get(known[language], configuration.variant);
}
