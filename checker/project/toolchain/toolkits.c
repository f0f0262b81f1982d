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
  EACH (Str, path, real ? list_of(real, program, NULL) : NULL)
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

static List *with_existing(Str include, const char *more) {
  List *folders = include ? list_of(include, NULL) : list_new();
  EACH (Str, below, include ? list_split(more, " ") : NULL)
    if (path_is_folder(path_join(include, below)))
      list_add(folders, path_join(include, below));
  return folders;
}

List *toolkit_cuda_folders(Str cuda) {
  return with_existing(include_folder(cuda, "cuda_runtime.h"), "cccl");
}

/* Releases before 2024 keep CL/sycl.hpp below sycl/. */
List *toolkit_sycl_folders(Str include) {
  bool nested = include && path_is_folder(path_join(include, "sycl/CL"));
  return with_existing(include, nested ? "sycl" : "");
}

List *toolkit_sycl(void) {
  Str prefix = find_prefix("sycl/sycl.hpp", "CMPLR_ROOT", "icpx acpp dpcpp clang++", "");
  return toolkit_sycl_folders(include_folder(prefix, "sycl/sycl.hpp"));
}

List *toolkit_sycl_beside(Str compiler) {
  return toolkit_sycl_folders(
      include_folder(toolkit_beside(compiler, "sycl/sycl.hpp"), "sycl/sycl.hpp"));
}
