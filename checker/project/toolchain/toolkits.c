#include "checker/project/toolchain/toolkits.h"

#include "checker/base/path.h"

static Str include_folder(Str prefix, const char *header) {
  EACH (Str, below,
        list_split("include include/AdaptiveCpp targets/x86_64-linux/include "
                   "targets/sbsa-linux/include",
                   " "))
    if (prefix && path_is_file(path_join(path_join(prefix, below), header)))
      return path_join(prefix, below);
  return NULL;
}

Str toolkit_beside(Str program, const char *header) {
  Str real = program ? path_real(program) : NULL;
  EACH (Str, path, list_of(real, program, NULL))
    if (include_folder(path_folder(path_folder(path)), header))
      return path_folder(path_folder(path));
  return NULL;
}

/* The first of the variables, programs and usual folders that leads to `header`. */
static Str find_prefix(const char *header, const char *variables, const char *programs,
                       const char *folders) {
  EACH (Str, variable, list_split(variables, " "))
    if (g_getenv(variable) && include_folder(g_getenv(variable), header))
      return path_real(g_getenv(variable));
  EACH (Str, program, list_split(programs, " ")) {
    Str prefix = toolkit_beside(str_take(g_find_program_in_path(program)), header);
    if (prefix)
      return prefix;
  }
  EACH (Str, folder, list_split(folders, " "))
    if (include_folder(folder, header))
      return path_real(folder);
  return NULL;
}

Str toolkit_cuda(void) {
  return find_prefix("cuda_runtime.h", "CUDA_PATH CUDA_HOME", "nvcc",
                     "/usr/local/cuda /opt/cuda /usr");
}

Str toolkit_rocm(void) {
  return find_prefix("hip/hip_runtime.h", "ROCM_PATH HIP_PATH", "hipcc", "/opt/rocm /usr");
}

List *toolkit_cuda_folders(Str cuda) {
  Str include = include_folder(cuda, "cuda_runtime.h");
  List *folders = list_of(include, NULL);
  if (include && path_is_folder(path_join(include, "cccl")))
    list_add(folders, path_join(include, "cccl"));
  return folders;
}

/* Releases before 2024 keep CL/sycl.hpp below sycl/. */
static List *sycl_folders(Str prefix) {
  Str include = include_folder(prefix, "sycl/sycl.hpp");
  List *folders = list_of(include, NULL);
  if (include && path_is_folder(path_join(include, "sycl/CL")))
    list_add(folders, path_join(include, "sycl"));
  return folders;
}

List *toolkit_sycl(void) {
  return sycl_folders(find_prefix("sycl/sycl.hpp", "CMPLR_ROOT", "icpx acpp dpcpp clang++", ""));
}

List *toolkit_sycl_beside(Str compiler) {
  return sycl_folders(toolkit_beside(compiler, "sycl/sycl.hpp"));
}
