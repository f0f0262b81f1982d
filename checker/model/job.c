#include "checker/model/job.h"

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

bool job_records_preprocessing(const Job *job) {
  return job->wants & (WANT_SKIPS | WANT_DEFINITIONS);
}
