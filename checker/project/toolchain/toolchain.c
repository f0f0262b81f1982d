#include "checker/project/toolchain/toolchain.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/cross_targets.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolkits.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/project/toolchain/versions.h"
#include "checker/source/graph.h"

#define SYCL_FLAGS "-xc++ -D__SYCL_UNNAMED_LAMBDA__ -Xclang "
#define CUDA_FLAGS "-xcuda -nocudalib -Wno-unknown-cuda-version "

#define NO_CUDA "no CUDA toolkit was found; put nvcc on PATH or set CUDA_PATH"
#define NO_ROCM "no ROCm was found; put hipcc on PATH or set ROCM_PATH"
#define NO_SYCL                                                                                    \
  "no SYCL headers were found; put icpx or acpp on PATH, set CMPLR_ROOT, or add -- -isystem "      \
  "FOLDER"

static const char *const language_flags[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = "-xc",
    [LANGUAGE_CXX] = "-xc++",
    [LANGUAGE_SYCL] = SYCL_FLAGS "-fsycl-is-host",
    /* On the host's target, which every libclang can parse for, and whose layouts SPIR-V shares. */
    [LANGUAGE_SYCL_DEVICE] =
        SYCL_FLAGS "-fsycl-is-device -D__SPIR__ -D__SPIR64__ -D__SPIRV_BUILTIN_DECLARATIONS__",
    [LANGUAGE_CUDA] = CUDA_FLAGS "--cuda-host-only",
    /* Without the SDK version, the device pass looks for a launch API that CUDA has dropped. */
    [LANGUAGE_CUDA_DEVICE] = CUDA_FLAGS "--cuda-device-only -Xclang -target-sdk-version=11.0",
    [LANGUAGE_HIP] = "-xhip --cuda-host-only -nogpulib",
    [LANGUAGE_HIP_DEVICE] = "-xhip --cuda-device-only -nogpulib",
};

/* All that decides the flags. */
typedef struct {
  Language language;
  const List *own;
  unsigned toolkits;
  const Variant *platform;
  bool architecture_in_macros;
} Request;

static List *given_flags(const Toolchain *toolchain, const List *own) {
  return list_concat(own, toolchain->project->settings->flags);
}

static void add_roots(List *flags, const Project *project) {
  EACH (Str, root, project->roots)
    if (list_has(project->late_roots, root))
      list_add_all(flags, list_of(str_f("-iquote%s", root), str_f("-idirafter%s", root), NULL));
    else
      list_add_once(flags, str_f("-I%s", root));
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

Version toolchain_cuda_version(const Toolchain *toolchain, const List *own) {
  return version_of_cuda(
      list_first(toolkit_cuda_folders(cuda_for(toolchain, given_flags(toolchain, own)))));
}

/* The folder that holds sycl/sycl.hpp or CL/sycl.hpp, or NULL. */
static Str sycl_folder(const Toolchain *toolchain, const List *own) {
  List *folders =
      list_concat(toolchain->project->roots,
                  flags_values(given_flags(toolchain, own), "-iquote -I -isystem -idirafter"));
  EACH (Str, folder, list_concat(folders, toolchain->sycl))
    if (text_find_in(folder, str("sycl/sycl.hpp")) || text_find_in(folder, str("CL/sycl.hpp")))
      return folder;
  return NULL;
}

static void add_last(List *flags, const Project *project, const List *folders) {
  EACH (Str, folder, folders)
    if (path_is_folder(folder) && strcmp(folder, "/usr/include") != 0 &&
        !list_has(project->roots, folder))
      list_add_once(flags, str_f("-idirafter%s", folder));
}

/* Clang takes a folder that is given both ways for a system one. */
static void mark_as_system(List *flags, const Project *project, const List *folders) {
  EACH (Str, given, flags_values(flags, "-I"))
    EACH (Str, folder, folders)
      if (!list_has(project->roots, given) && path_real(given) == path_real(folder))
        list_add_once(flags, str_f("-isystem%s", given));
}

static List *rocm_folders(const Toolchain *toolchain) {
  return toolchain->rocm ? list_of(path_join(toolchain->rocm, "include"), NULL) : NULL;
}

static void add_toolkits(List *flags, const Toolchain *toolchain, const Request *request) {
  Language host = language_host_pass(request->language);
  Str cuda = cuda_for(toolchain, flags),
      sycl = host == LANGUAGE_SYCL ? sycl_folder(toolchain, request->own) : NULL;
  mark_as_system(flags, toolchain->project,
                 host == LANGUAGE_CUDA ? toolkit_cuda_folders(cuda) : list_of(sycl, NULL));

  if (cuda && host == LANGUAGE_CUDA)
    list_add_once(flags, str_f("--cuda-path=%s", cuda));
  if (toolchain->rocm && host == LANGUAGE_HIP && !flags_values(flags, "--rocm-path=")->len)
    list_add(flags, str_f("--rocm-path=%s", toolchain->rocm));
  /* HIP's headers find their platform by themselves only under a GPU compiler. */
  if (request->toolkits & SIGN_HIP && host < LANGUAGE_CUDA &&
      !flags_values(flags, "-D__HIP_PLATFORM_")->len)
    list_add(flags, str("-D__HIP_PLATFORM_AMD__"));
  /* DPC++ gives device code its part of the standard library through these. */
  Str wrappers = sycl ? path_join(sycl, "sycl/stl_wrappers") : NULL;
  if (wrappers && path_is_folder(wrappers))
    g_ptr_array_insert(flags, 1,
                       (void *)str_f("%s%s",
                                     list_has(toolchain->project->roots, sycl) ? "-I" : "-isystem",
                                     wrappers));
  if (host == LANGUAGE_SYCL)
    EACH (Str, folder, toolchain->sycl)
      list_add_once(flags, str_f("-isystem%s", folder));
  if (host == LANGUAGE_HIP || request->toolkits & SIGN_HIP_TOOLKIT)
    add_last(flags, toolchain->project, rocm_folders(toolchain));
  if (host == LANGUAGE_CUDA || (host != LANGUAGE_HIP && request->toolkits & SIGN_CUDA_TOOLKIT))
    add_last(flags, toolchain->project, toolkit_cuda_folders(cuda));
}

/* Without a build that says otherwise, GPU code is for its vendor's compiler. */
static List *predefined(const Toolchain *toolchain, Language language, const List *own) {
  Str program = list_first(flags_values(own, HINT_COMPILER));
  const CompilerTable *compiler = program ? compilers_identify(program) : NULL;
  Language host = language_host_pass(language);
  bool is_its_language = flags_language(own) == host || flags_includer(own) == host ||
                         (host == LANGUAGE_SYCL && list_has(own, str("-fsycl")));
  if (host == LANGUAGE_CUDA && (!is_its_language || compiler != &compiler_clang))
    return compilers_predefined(&compiler_nvcc, language, toolchain_cuda_version(toolchain, own));
  if (compiler == &compiler_icpx)
    return compilers_predefined(compiler, language,
                                version_of_icpx(program, sycl_folder(toolchain, own)));
  Version version = {0};
  if (host == LANGUAGE_SYCL && !is_its_language) {
    compiler = &compiler_icpx;
    version = version_of_icpx(NULL, sycl_folder(toolchain, own));
  } else if (compiler != &compiler_gcc) {
    return compilers_predefined(compiler, language, version);
  } else if (list_has(own, str(HINT_GCC_VERSION))) {
    version = version_of_gcc(program);
  }
  return version.major ? compilers_predefined(compiler, language, version) : NULL;
}

/* The folders of the build's compiler, for headers such as omp.h that clang may lack. */
static List *compiler_headers(const List *own) {
  Str program = list_first(flags_values(own, HINT_COMPILER));
  if (!program || !g_path_is_absolute(program))
    return NULL;
  if (compilers_identify(program) == &compiler_gcc)
    return list_of(version_gcc_headers(program), NULL);
  return compilers_identify(program) == &compiler_icpx
             ? list_of(path_absolute("../opt/compiler/include", path_folder(program)), NULL)
             : NULL;
}

List *toolchain_architectures(const Toolchain *toolchain, Language language, const List *own) {
  const Settings *settings = toolchain->project->settings;
  const List *sources[] = {settings->architectures,
                           flags_values(settings->flags, HINT_ARCHITECTURE),
                           flags_values(own, HINT_ARCHITECTURE)};
  List *names = list_new();
  for (size_t i = 0; i < G_N_ELEMENTS(sources) && !names->len; i++)
    names = architectures_for(sources[i], language);
  return list_has_any(names, list_split("all all-major", " "))
             ? architectures_expand(names, toolchain_cuda_version(toolchain, own))
             : names;
}

static Str given_standard(const Toolchain *toolchain, Language language, const List *own) {
  return list_last(
      flags_values(flags_for_language(given_flags(toolchain, own), language), "-std="));
}

Str toolchain_standard(const Toolchain *toolchain, Language language, const List *own) {
  Str given = given_standard(toolchain, language, own);
  if (given)
    return given;
  return standard_default(toolchain->project->settings->standards, language,
                          str(language == LANGUAGE_C ? "gnu17" : "gnu++17"));
}

bool toolchain_states_standard(const Toolchain *toolchain, Language language, const List *own) {
  EACH (Str, name, toolchain->project->settings->standards)
    if (standard_is_for(name, language))
      return true;
  return given_standard(toolchain, language, own);
}

/* A choice for another language is passed over. */
static const List *on_platform(const Toolchain *toolchain, const Request *request, List *flags) {
  Str standard = request->platform->standard, part = request->platform->without;
  const CrossTarget *target =
      cross_target_find(toolchain->project->settings, request->platform->target);
  if (target && cross_target_is_for(target, request->language))
    flags = cross_target_apply(target, request->language, flags);
  if (standard && standard_is_for(standard, request->language)) {
    EACH (Str, earlier, flags_values(flags, "-std="))
      g_ptr_array_remove(flags, (void *)str_f("-std=%s", earlier));
    list_add(flags, str_f("-std=%s", standard));
  }
  if (part && request->language != LANGUAGE_C)
    list_add(flags, str_f("-fno-%s", part));
  return list_intern(flags);
}

static const List *all_flags(const Toolchain *toolchain, Request request) {
  Language language = request.language;
  const List *stated = toolchain_architectures(toolchain, language, request.own);
  const List *asked = architectures_for(list_of(request.platform->architecture, NULL), language);
  Str architecture = list_first(list_concat(asked, stated));
  if (!architecture)
    architecture = architecture_default(language);
  List *flags = list_concat(
      list_split(language_flags[language], " "),
      architecture_flags(language, architecture, stated, request.architecture_in_macros));
  List *given = flags_for_language(given_flags(toolchain, request.own), language);
  list_add_all(flags, predefined(toolchain, language, request.own));
  /* Clang leaves OpenMP out of this pass, and nvcc does not. */
  if (language == LANGUAGE_CUDA_DEVICE && list_has(given, str("-fopenmp")))
    list_add(flags, str("-D_OPENMP=201511"));
  if ((language != LANGUAGE_C || toolchain->project->settings->standards->len) &&
      !flags_values(given, "-std=")->len)
    list_add(flags, str_f("-std=%s", toolchain_standard(toolchain, language, request.own)));
  /* A build's own search order comes first; else the checked tree wins over an installed copy. */
  if (request.own)
    list_add_all(flags, given);
  add_roots(flags, toolchain->project);
  if (!request.own)
    list_add_all(flags, given);
  add_toolkits(flags, toolchain, &request);
  add_last(flags, toolchain->project, compiler_headers(request.own));
  return on_platform(toolchain, &request, flags);
}

/* Why clang does not take the flags, or NULL. */
static Str rejection(const Toolchain *toolchain, const List *flags) {
  const Facts *facts = toolchain->parser.probe(toolchain->parser.data, flags);
  EACH (const Diag *, diag, facts->diags)
    if (diag->level == DIAG_ERROR && !diag->at.file)
      return diag->text;
    else if (diag->detail == DETAIL_UNKNOWN_FLAG && !g_str_has_prefix(diag->name, "-Wno-"))
      list_add_once(toolchain->rejected, diag->name);
  return facts->failure;
}

/* Without its target, a parse would be one of other code. */
static const List *accepted_flags(Toolchain *toolchain, Language language, const List *own) {
  if (!own || map_has(toolchain->accepted[language], own))
    return map_get(toolchain->accepted[language], own);
  Request request = {.language = language,
                     .own = own,
                     .platform = &default_variant,
                     .architecture_in_macros = true};
  if (rejection(toolchain, all_flags(toolchain, request))) {
    List *taken = list_new();
    EACH (Str, flag, own) {
      request.own = taken;
      bool is_needed = str_starts_with_any(flag, "-I -i -D -U -W --target=");
      Str before = is_needed ? NULL : rejection(toolchain, all_flags(toolchain, request));
      request.own = list_concat(taken, list_of(flag, NULL));
      Str after = is_needed ? NULL : rejection(toolchain, all_flags(toolchain, request));
      if (!after || after == before)
        list_add(taken, flag);
      else if (!language_is_device(language))
        list_add_once(toolchain->rejected, flag);
    }
    request.own = taken;
  }
  map_set(toolchain->accepted[language], own, list_intern(request.own));
  return map_get(toolchain->accepted[language], own);
}

static const List *flags_of(Toolchain *toolchain, Request request) {
  Str key = str_f("%d %p %u %p", request.language, (const void *)request.own, request.toolkits,
                  (const void *)request.platform);
  if (!map_has(toolchain->known, key)) {
    request.own = accepted_flags(toolchain, request.language, request.own);
    request.architecture_in_macros = request.language > LANGUAGE_CUDA &&
                                     language_is_device(request.language) &&
                                     rejection(toolchain, all_flags(toolchain, request));
    map_set(toolchain->known, key, all_flags(toolchain, request));
  }
  return map_get(toolchain->known, key);
}

const List *toolchain_flags(Toolchain *toolchain, Language language, const List *units,
                            const Variant *platform) {
  Request request = {.language = language, .platform = variant_platform(platform)};
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  EACH (const Unit *, unit, units) {
    request.toolkits |= unit->toolkits;
    if (unit->flags && map_add(seen, unit->flags))
      request.own = request.own ? list_intern(flags_merge(request.own, unit->flags)) : unit->flags;
  }
  return flags_of(toolchain, request);
}

/* Clang gives no reason when it cannot even start, so the flag is found by leaving each out. */
bool toolchain_check_flags(Toolchain *toolchain, Language language, GError **error) {
  const Parser *parser = &toolchain->parser;
  const List *flags = toolchain_flags(toolchain, language, NULL, NULL),
             *given = toolchain->project->settings->flags;
  Str reason = rejection(toolchain, flags);
  if (!reason || !parser->probe(parser->data, flags)->failure)
    return !reason || fail(error, "clang rejects the flags: %s", reason);
  EACH (Str, flag, given) {
    List *others = list_copy(flags);
    if (g_ptr_array_remove(others, (void *)flag) &&
        !parser->probe(parser->data, list_intern(others))->failure)
      return fail(error, "clang rejects the flag '%s'", flag);
  }
  return fail(error, "%s with the flags '%s'", reason, list_join(given, " "));
}

Language toolchain_plain_language(Toolchain *toolchain) {
  Language cxx = toolchain->has_sycl ? LANGUAGE_SYCL : LANGUAGE_CXX;
  bool only_c = rejection(toolchain, toolchain_flags(toolchain, cxx, NULL, NULL)) &&
                !rejection(toolchain, toolchain_flags(toolchain, LANGUAGE_C, NULL, NULL));
  return only_c ? LANGUAGE_C : cxx;
}

const List *toolchain_search_path(Toolchain *toolchain, const List *own) {
  if (!map_has(toolchain->search_paths, own)) {
    Request request = {.language = toolchain_plain_language(toolchain),
                       .own = own,
                       .platform = &default_variant,
                       .toolkits = SIGN_CUDA_TOOLKIT | SIGN_HIP_TOOLKIT};
    map_set(toolchain->search_paths, own,
            facts_search_path(
                toolchain->parser.probe(toolchain->parser.data, flags_of(toolchain, request))));
  }
  return map_get(toolchain->search_paths, own);
}

bool toolchain_has(const Toolchain *toolchain, Language language, const List *own) {
  if (language_host_pass(language) == LANGUAGE_CUDA)
    return cuda_for(toolchain, given_flags(toolchain, own));
  return language < LANGUAGE_HIP || toolchain->rocm ||
         flags_values(given_flags(toolchain, own), "--rocm-path=")->len;
}

Str toolchain_obstacle(Toolchain *toolchain, Language language, const Unit *unit,
                       const Variant *platform) {
  const CrossTarget *target = cross_target_find(toolchain->project->settings, platform->target);
  if (target && cross_target_obstacle(target, language))
    return cross_target_obstacle(target, language);
  if (!toolchain_has(toolchain, language, unit->flags))
    return str(language < LANGUAGE_HIP ? "it is CUDA, and " NO_CUDA : "it is HIP, and " NO_ROCM);
  Str reason =
      rejection(toolchain, toolchain_flags(toolchain, language, list_of(unit, NULL), platform));
  return reason ? str_f("clang rejects the flags for %s: %s", language_title(language), reason)
                : NULL;
}

Str toolchain_lacks(const Toolchain *toolchain, const Unit *unit, const Diag *missing) {
  unsigned signs = signs_of_header(missing->name);
  Str target = list_last(flags_values(given_flags(toolchain, unit->flags), "--target="));
  const char *lack = NULL;
  if (signs & SIGN_SYCL && !toolchain->has_sycl)
    lack = NO_SYCL;
  else if (signs & SIGN_HIP_TOOLKIT && !toolchain_has(toolchain, LANGUAGE_HIP, unit->flags))
    lack = NO_ROCM;
  else if (signs & SIGN_CUDA_TOOLKIT && !(unit->toolkits & SIGN_HIP) &&
           !toolchain_has(toolchain, LANGUAGE_CUDA, unit->flags))
    lack = NO_CUDA;
  else if (target && (missing->in_system_header || vendor_is_standard_header(missing->name)))
    lack = str_f("no standard library for %s was found; install it, or add -- --sysroot=FOLDER",
                 target);
  return lack ? str_f("it needs <%s>, and %s", missing->name, lack) : NULL;
}

/* Whether the installation has the header, in a folder that holds nothing else. A toolkit also has
   headers with common names such as types.h, which are no sign of it. */
static bool has_header(const List *folders, const char *prefixes, Str name) {
  if (!str_starts_with_any(name, prefixes))
    return false;
  EACH (Str, folder, folders)
    if (strcmp(folder, "/usr/include") != 0 && text_find_in(folder, name))
      return true;
  return false;
}

/* The prefixes spare us reading the toolkit's headers for files that cannot need them. */
static bool uses_api(Text *text, const char *prefixes, const List *folders, const char *headers) {
  GHashTableIter words;
  g_hash_table_iter_init(&words, (Map *)text_words(text));
  for (void *word; g_hash_table_iter_next(&words, &word, NULL);) {
    if (!str_starts_with_any(word, prefixes))
      continue;
    EACH (Str, header, list_split(headers, " "))
      if (graph_find(header, folders) && text_mentions(text_get(graph_find(header, folders)), word))
        return true;
  }
  return false;
}

unsigned toolchain_toolkits_in(Toolchain *toolchain, const List *own, Str path) {
  Str cuda = cuda_for(toolchain, given_flags(toolchain, own));
  const List *cuda_folders = toolkit_cuda_folders(cuda), *hip_folders = rocm_folders(toolchain);
  Text *text = text_get(path);
  unsigned signs = 0;
  EACH (const Directive *, include, text->directives) {
    if (include->kind != DIRECTIVE_INCLUDE || !include->name)
      continue;
    signs |= signs_of_include(path, include->name);
    if (project_ships(toolchain->project,
                      graph_target(text, include, toolchain_search_path(toolchain, own))))
      continue;
    if (has_header(cuda_folders, "cu nv npp", include->name))
      signs |= SIGN_CUDA_TOOLKIT;
    if (has_header(hip_folders, "hip roc", include->name))
      signs |= SIGN_HIP_TOOLKIT;
  }
  if (!project_ships(toolchain->project, path))
    return signs;
  if (uses_api(text, "cuda CU", cuda_folders, "driver_types.h cuda_runtime_api.h cuda.h"))
    signs |= SIGN_CUDA_TOOLKIT;
  if (uses_api(text, "hip", hip_folders, "hip/hip_runtime_api.h"))
    signs |= SIGN_HIP_TOOLKIT;
  return signs;
}

Toolchain *toolchain_new(const Project *project, const List *builds, Parser parser) {
  Toolchain *toolchain = NEW(Toolchain);
  *toolchain = (Toolchain){.project = project,
                           .parser = parser,
                           .cuda = toolkit_cuda(),
                           .rocm = toolkit_rocm(),
                           .rejected = list_new(),
                           .known = map_new(),
                           .search_paths = map_new()};
  for (Language language = 0; language < LANGUAGE_COUNT; language++)
    toolchain->accepted[language] = map_new();
  bool given = sycl_folder(toolchain, NULL);
  EACH (const List *, flags, builds)
    given = given || sycl_folder(toolchain, flags);
  toolchain->sycl = given ? list_new() : toolkit_sycl();
  toolchain->has_sycl = given || toolchain->sycl->len;
  return toolchain;
}
