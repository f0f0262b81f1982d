#include "checker/project/toolchain/vendors.h"

#define STANDARD(list, names) static const char list[] = names;
#include "checker/project/toolchain/standard_library.def"
#undef STANDARD

const VendorSet vendor_sets[] = {
    {"std", language_headers, "", "install the C and C++ standard library headers"},
    {"cuda", "cuda.h cuda_runtime_api.h cuda_runtime.h cuda_fp16.h cuda_bf16.h",
     "CUstream CUcontext CUdevice CUdeviceptr CUevent CUresult CUmodule cudaStream_t cudaError_t "
     "cudaEvent_t",
     "put nvcc on PATH, set CUDA_PATH, or add -- -isystem CUDA/include"},
    {"hip", "hip/hip_runtime_api.h hip/hip_runtime.h hip/hip_fp16.h",
     "hipStream_t hipError_t hipEvent_t hipDevice_t hipCtx_t",
     "put hipcc on PATH, set ROCM_PATH, or add -- -isystem ROCM/include"},
    {"opencl", "CL/cl.h CL/cl_ext.h",
     "cl_context cl_mem cl_int cl_uint cl_long cl_event cl_device_id cl_command_queue",
     "install the OpenCL headers, or add -- -isystem FOLDER for the folder that holds CL/"},
    {"level-zero", "level_zero/ze_api.h level_zero/zes_api.h",
     "ze_context_handle_t ze_device_handle_t ze_command_queue_handle_t ze_event_handle_t "
     "ze_result_t",
     "install the Level Zero headers, or add -- -isystem FOLDER for the folder that holds "
     "level_zero/"},
    {NULL, NULL, NULL, NULL},
};

const VendorSet *vendor_set_find(const char *name) {
  for (const VendorSet *set = vendor_sets; set->name; set++)
    if (strcmp(set->name, name) == 0)
      return set;
  return NULL;
}

List *vendor_standard_headers(void) {
  return list_concat(list_split(language_headers, " "), list_split(posix_headers, " "));
}

bool vendor_is_standard_header(const char *name) {
  return str_in(name, language_headers) || str_in(name, posix_headers);
}

static const struct {
  const char *header, *names;
} providers[] = {
#define PROVIDER(header, names) {header, names},
#include "checker/project/toolchain/providers.def"
#undef PROVIDER
};

static bool matches(const char *name, const char *patterns) {
  EACH (Str, pattern, list_split(patterns, " "))
    if (g_pattern_match_simple(pattern, name))
      return true;
  return false;
}

List *vendor_providers(Str name, bool is_c, bool in_std) {
  List *headers = list_new();
  if (in_std && vendor_is_standard_header(name))
    list_add(headers, name);
  for (size_t i = 0; i < G_N_ELEMENTS(providers); i++) {
    Str header = str(providers[i].header);
    bool is_cxx_header = !strchr(header, '.');
    if ((is_cxx_header && (is_c || !in_std)) || !matches(name, providers[i].names))
      continue;
    Str wrapped = str_f("c%.*s", (int)strlen(header) - 2, header);
    bool has_wrapper = !is_c && vendor_is_standard_header(wrapped);
    if (has_wrapper || is_cxx_header || !in_std)
      list_add(headers, has_wrapper && in_std ? wrapped : header);
  }
  return headers;
}

bool vendor_is_standard_limit(Str name) { return str_in(name, limits); }
