#include "checker/project/toolchain.h"

#include "checker/project/flags.h"
#include "checker/project/toolkits.h"
#include "checker/project/vendors.h"
#include "checker/source/graph.h"
#include "checker/source/signs.h"

static const char *const language_flags[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = "-xc",
    [LANGUAGE_CXX] = "-xc++",
    /* The device pass needs the vendor's own compiler. */
    [LANGUAGE_SYCL] = "-xc++ -Xclang -fsycl-is-host -D__SYCL_UNNAMED_LAMBDA__",
    [LANGUAGE_CUDA] = "-xcuda --cuda-host-only -nocudalib -Wno-unknown-cuda-version",
    /* Without the SDK version, the device pass looks for a launch API that CUDA has dropped. */
    [LANGUAGE_CUDA_DEVICE] = "-xcuda --cuda-device-only -nocudalib -Wno-unknown-cuda-version "
                             "--cuda-gpu-arch=sm_80 -Xclang -target-sdk-version=11.0",
    /* ROCm 5 expects clang to define the wavefront size, which newer clang does not. */
    [LANGUAGE_HIP] = "-xhip --cuda-host-only -nogpulib -D__AMDGCN_WAVEFRONT_SIZE=64",
    [LANGUAGE_HIP_DEVICE] = "-xhip --cuda-device-only -nogpulib --offload-arch=gfx906 "
                            "-D__AMDGCN_WAVEFRONT_SIZE=64",
};

static List *given_flags(const Toolchain *toolchain, const List *own) {
  return list_concat(own, toolchain->project->settings->flags);
}

/* A checked folder that is not named include, and has a string.h, is not meant to hide libc's. */
static bool hides_standard_header(Str root) {
  if (strcmp(path_name(root), "include") == 0)
    return false;
  EACH (Str, header, vendor_standard_headers())
    if (path_is_file(path_join(root, header)))
      return true;
  return false;
}

static void add_roots(List *flags, const Project *project) {
  EACH (Str, root, project->roots)
    if (hides_standard_header(root))
      list_add_all(flags, list_of(str_f("-iquote%s", root), str_f("-idirafter%s", root), NULL));
    else
      list_add(flags, str_f("-I%s", root));
}

static Str cuda_for(const Toolchain *toolchain, const List *given) {
  Str named = list_last(flags_values(given, "--cuda-path="));
  if (named)
    return named;
  EACH (Str, root, toolchain->project->roots)
    if (path_is_file(path_join(root, "cuda_runtime.h")) &&
        path_is_folder(path_join(path_folder(root), "bin")))
      return path_folder(root);
  return toolchain->cuda;
}

static bool is_cuda(Language language) {
  return language == LANGUAGE_CUDA || language == LANGUAGE_CUDA_DEVICE;
}

static bool is_hip(Language language) {
  return language == LANGUAGE_HIP || language == LANGUAGE_HIP_DEVICE;
}

static void add_toolkits(List *flags, const Toolchain *toolchain, Language language) {
  Str cuda = cuda_for(toolchain, flags);
  if (cuda && is_cuda(language))
    list_add_once(flags, str_f("--cuda-path=%s", cuda));
  if (toolchain->rocm && is_hip(language) && !flags_values(flags, "--rocm-path=")->len)
    list_add(flags, str_f("--rocm-path=%s", toolchain->rocm));
  if (toolchain->uses_hip && !is_hip(language) && !flags_values(flags, "-D__HIP_PLATFORM_")->len)
    list_add(flags,
             str(is_cuda(language) ? "-D__HIP_PLATFORM_NVIDIA__" : "-D__HIP_PLATFORM_AMD__"));
  EACH (Str, folder, language == LANGUAGE_SYCL ? toolchain->sycl : NULL)
    list_add_once(flags, str_f("-isystem%s", folder));
  List *last = toolkit_cuda_folders(cuda);
  if (toolchain->rocm && toolchain->uses_hip)
    list_add(last, path_join(toolchain->rocm, "include"));
  EACH (Str, folder, last)
    if (strcmp(folder, "/usr/include") != 0 && !list_has(toolchain->project->roots, folder))
      list_add_once(flags, str_f("-idirafter%s", folder));
}

static const List *all_flags(const Toolchain *toolchain, Language language, const List *own) {
  List *flags = list_split(language_flags[language], " ");
  List *given = flags_for_language(given_flags(toolchain, own), language);
  if (language != LANGUAGE_C && !flags_values(given, "-std=")->len)
    list_add(flags, str_f("-std=%s", toolchain->cxx_standard));
  /* A build's own search order comes first; else the checked tree wins over an installed copy. */
  if (own)
    list_add_all(flags, given);
  add_roots(flags, toolchain->project);
  if (!own)
    list_add_all(flags, given);
  add_toolkits(flags, toolchain, language);
  return list_intern(flags);
}

/* Why clang does not take the flags, or NULL. */
static Str rejection(const Toolchain *toolchain, const List *flags) {
  const Facts *facts = toolchain->probe(toolchain->probe_data, flags);
  EACH (const Diag *, diag, facts->diags)
    if (diag->level == DIAG_ERROR && !diag->at.file)
      return diag->text;
  return facts->failure;
}

const List *toolchain_flags(Toolchain *toolchain, Language language, const List *own) {
  if (map_has(toolchain->known[language], own))
    return map_get(toolchain->known[language], own);
  const List *flags = all_flags(toolchain, language, own);
  if (own && rejection(toolchain, flags)) {
    List *taken = list_new();
    EACH (Str, flag, own)
      if (str_starts_with_any(flag, "-I -i -D -U") ||
          !rejection(toolchain,
                     all_flags(toolchain, language, list_concat(taken, list_of(flag, NULL)))))
        list_add(taken, flag);
    flags = all_flags(toolchain, language, taken);
  }
  map_set(toolchain->known[language], own, flags);
  return flags;
}

/* Clang gives no reason when it cannot even start, so the flag is found by leaving each out. */
bool toolchain_check_flags(Toolchain *toolchain, Language language, GError **error) {
  const List *flags = toolchain_flags(toolchain, language, NULL),
             *given = toolchain->project->settings->flags;
  Str reason = rejection(toolchain, flags);
  if (!reason || !toolchain->probe(toolchain->probe_data, flags)->failure)
    return !reason || fail(error, "clang rejects the flags: %s", reason);
  EACH (Str, flag, given) {
    List *others = list_copy(flags);
    if (g_ptr_array_remove(others, (void *)flag) &&
        !toolchain->probe(toolchain->probe_data, list_intern(others))->failure)
      return fail(error, "clang rejects the flag '%s'", flag);
  }
  return fail(error, "%s with the flags '%s'", reason, list_join(given, " "));
}

Language toolchain_plain_language(Toolchain *toolchain) {
  Language cxx = toolchain->has_sycl ? LANGUAGE_SYCL : LANGUAGE_CXX;
  bool only_c = rejection(toolchain, toolchain_flags(toolchain, cxx, NULL)) &&
                !rejection(toolchain, toolchain_flags(toolchain, LANGUAGE_C, NULL));
  return only_c ? LANGUAGE_C : cxx;
}

const List *toolchain_search_path(Toolchain *toolchain, const List *own) {
  if (!map_has(toolchain->search_paths, own)) {
    const List *flags = toolchain_flags(toolchain, toolchain_plain_language(toolchain), own);
    map_set(toolchain->search_paths, own,
            facts_search_path(toolchain->probe(toolchain->probe_data, flags)));
  }
  return map_get(toolchain->search_paths, own);
}

bool toolchain_has(const Toolchain *toolchain, Language language, const List *own) {
  if (is_cuda(language))
    return cuda_for(toolchain, given_flags(toolchain, own));
  return !is_hip(language) || toolchain->rocm ||
         flags_values(given_flags(toolchain, own), "--rocm-path=")->len;
}

Str toolchain_obstacle(Toolchain *toolchain, Language language, const List *own) {
  if (!toolchain_has(toolchain, language, own))
    return str(is_cuda(language)
                   ? "it is CUDA, and no CUDA toolkit was found; put nvcc on PATH or set CUDA_PATH"
                   : "it is HIP, and no ROCm was found; put hipcc on PATH or set ROCM_PATH");
  Str reason = rejection(toolchain, toolchain_flags(toolchain, language, own));
  return reason ? str_f("clang rejects the flags for %s: %s", language_title(language), reason)
                : NULL;
}

static bool finds_sycl(const Toolchain *toolchain, const List *own) {
  List *folders =
      list_concat(toolchain->project->roots,
                  flags_values(given_flags(toolchain, own), "-iquote -I -isystem -idirafter"));
  return graph_find(str("sycl/sycl.hpp"), folders) || graph_find(str("CL/sycl.hpp"), folders);
}

Toolchain *toolchain_new(const Project *project, Probe *probe, void *probe_data) {
  Toolchain *toolchain = NEW(Toolchain);
  *toolchain = (Toolchain){project,
                           probe,
                           probe_data,
                           toolkit_cuda(),
                           toolkit_rocm(),
                           .cxx_standard = "gnu++17",
                           .search_paths = map_new()};
  for (Language language = 0; language < LANGUAGE_COUNT; language++)
    toolchain->known[language] = map_new();
  bool given = finds_sycl(toolchain, NULL);
  EACH (const Unit *, unit, project->units)
    given = given || (unit->flags && finds_sycl(toolchain, unit->flags));
  toolchain->sycl = given ? list_new() : toolkit_sycl();
  toolchain->has_sycl = given || toolchain->sycl->len;
  EACH (Str, name, project->settings->with)
    toolchain->uses_hip |= str_starts_with_any(name, "hip");
  EACH (Str, path, map_keys(project->files)) {
    unsigned signs = signs_in(path);
    toolchain->uses_hip |= (signs & SIGN_HIP) != 0;
    if (signs & SIGN_CXX20)
      toolchain->cxx_standard = "gnu++20";
  }
  return toolchain;
}
