#include "checker/project/roles/language.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/signs.h"
#include "checker/source/graph.h"
#include "checker/source/reading.h"

/* A SYCL compiler defines these, and a plain one does not. */
#define SYCL_MACROS                                                                                \
  "SYCL_LANGUAGE_VERSION CL_SYCL_LANGUAGE_VERSION SYCL_EXTERNAL __INTEL_LLVM_COMPILER"

static bool includes_toolkit(const Text *text, const Directive *directive, Sign sign) {
  return directive->kind == DIRECTIVE_INCLUDE &&
         signs_of_include(text->path, directive->name) & sign;
}

static bool always_includes(const Project *project, const Unit *unit, Sign sign) {
  if (!(unit->toolkits & sign))
    return false;
  EACH (Str, path, project_sure_reach(project, unit->path, unit->search_path))
    EACH (const Directive *, directive, text_get(path)->directives)
      if (includes_toolkit(text_get(path), directive, sign) &&
          !directive_condition(text_get(path), directive))
        return true;
  return false;
}

bool language_takes_hip(const Project *project, const Unit *unit, const Facts *trace) {
  /* HIP has a port to NVIDIA's GPUs too. */
  if (!(unit->toolkits & SIGN_HIP) ||
      flags_values(list_concat(unit->flags, project->settings->flags), "-D__HIP_PLATFORM_N")->len)
    return false;
  EACH (const Reading *, reading, readings_of(trace))
    EACH (const Directive *, directive, reading->directives)
      if (includes_toolkit(reading->text, directive, SIGN_HIP))
        return true;
  return false;
}

Language language_of_source(const Project *project, const Unit *unit) {
  const Toolchain *toolchain = project->toolchain;
  Str extension = path_extension(unit->path);
  Language hinted = flags_language(list_concat(unit->flags, toolchain->project->settings->flags));
  unsigned signs = signs_in(unit->path) | signs_in_any(unit->own_files);
  if (hinted > LANGUAGE_CXX)
    return hinted;
  if (str_in(extension, "hip") || (signs & SIGN_GPU_KERNEL && !hinted && !unit->flags &&
                                   always_includes(project, unit, SIGN_HIP)))
    return LANGUAGE_HIP;
  if (str_in(extension, "cu") && !hinted)
    return LANGUAGE_CUDA;
  if (hinted == LANGUAGE_C || (!hinted && g_str_has_suffix(unit->path, ".c")))
    return LANGUAGE_C;
  bool sycl = signs & SIGN_SYCL || list_has(unit->flags, str("-fsycl"));
  return sycl || (toolchain->has_sycl && !unit->flags) ? LANGUAGE_SYCL : LANGUAGE_CXX;
}

static bool is_taken_by_c(const void *project, const Text *from, const Directive *include, Str to) {
  for (const Directive *test = include->branch; test; test = directive_next_condition(from, test))
    if (directive_mentions(test, str("__cplusplus")))
      return false;
  return project_ships(project, to);
}

LanguageUsers *language_find_users(const Project *project) {
  LanguageUsers users = {.used_by_c = map_new(), .used_by_cxx = map_new()};
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_SOURCE && language_of_source(project, unit) == LANGUAGE_C) {
      const List *search_path = unit->search_path;
      EACH (Str, path, graph_reach(list_of(unit->path, NULL), search_path, is_taken_by_c, project))
        map_add(users.used_by_c, path);
    } else if (signs_in(unit->path) & SIGN_CXX) {
      EACH (Str, path, unit->own_files)
        map_add(users.used_by_cxx, path);
    }
  return COPY(users);
}

static bool is_built_as_sycl(const Project *project, const Unit *unit) {
  return list_has(unit->flags, str("-fsycl")) || list_has(project->settings->flags, str("-fsycl"));
}

Language language_cxx_of(const Project *project, const Unit *unit) {
  bool uses_sycl = unit->toolkits & SIGN_SYCL || signs_in_any(unit->own_files) & SIGN_NAMES_SYCL;
  return is_built_as_sycl(project, unit) || (uses_sycl && project->toolchain->has_sycl)
             ? LANGUAGE_SYCL
             : LANGUAGE_CXX;
}

static bool holds_extern_c(const Directive *define) {
  for (guint i = MAX(define->body, 1); i < define->count; i++)
    if (token_is(&define->tokens[i], "\"C\"") && token_is(&define->tokens[i - 1], "extern"))
      return true;
  return false;
}

/* Through a macro, or through a file that leaves the block open for its includer. */
static bool borrows_extern_c(const Project *project, const MacroIndex *macros, const Unit *unit) {
  Text *text = text_get(unit->path);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (const Token *token = text_code(text); token->kind; token++)
    if (token->kind == TOKEN_WORD && map_add(seen, token->text) &&
        macros_lead_to(macros, token->text, holds_extern_c))
      return true;
  EACH (const Directive *, include, text->directives) {
    Str path = graph_target(text, include, unit->search_path);
    Text *opener =
        project_ships(project, path) && signs_in(path) & SIGN_FOR_C ? text_get(path) : NULL;
    if (opener && token_is(text_code(opener) + opener->code_count - 1, "{"))
      return true;
  }
  return false;
}

CUsers language_c_users(const Project *project, const Unit *unit) {
  const LanguageUsers *users = project->language_users;
  unsigned signs = signs_in(unit->path);
  if (unit->includers & 1U << LANGUAGE_C)
    return C_USERS_CERTAIN;
  if (signs & SIGN_CXX)
    return C_USERS_UNLIKELY;
  if (signs & SIGN_FOR_C || map_has(users->used_by_c, unit->path))
    return C_USERS_CERTAIN;
  if (unit->includers)
    return signs & SIGN_C_STYLE ? C_USERS_POSSIBLE : C_USERS_UNLIKELY;
  if (!map_has(users->used_by_cxx, unit->path))
    return C_USERS_LIKELY;
  if (!(signs & SIGN_C_STYLE))
    return C_USERS_UNLIKELY;
  return signs & SIGN_TESTS_CXX || borrows_extern_c(project, project->macros, unit)
             ? C_USERS_LIKELY
             : C_USERS_POSSIBLE;
}

bool language_serves_cxx(const Project *project, const MacroIndex *outside, const Unit *unit) {
  return signs_in(unit->path) & SIGN_TESTS_CXX ||
         borrows_extern_c(project, project->macros, unit) ||
         borrows_extern_c(project, outside, unit);
}

/* Where only some branch includes HIP, a parse as CUDA shows whether that one is taken. */
static guint add_gpu_choices(const Project *project, const Unit *unit, Language *choices) {
  choices[0] = flags_includer(unit->flags);
  if (choices[0])
    return 1;
  bool is_hip =
      always_includes(project, unit, SIGN_HIP) || str_in(path_extension(unit->path), "hip");
  choices[0] = is_hip ? LANGUAGE_HIP : LANGUAGE_CUDA;
  choices[1] = LANGUAGE_HIP;
  return !is_hip && unit->toolkits & SIGN_HIP ? 2 : 1;
}

/* Whether one of the files names one of the macros, or another that is defined by them. */
static bool depends_on(const Project *project, const List *paths, const char *macros) {
  EACH (Str, macro, list_split(macros, " ")) {
    if (!macros_get(project->macros, macro)->tests)
      continue;
    EACH (Str, derived, macros_derived(project->macros, macro))
      EACH (Str, path, paths)
        if (text_mentions(text_get(path), derived))
          return true;
  }
  return false;
}

static bool looks_for_sycl(const List *paths) {
  EACH (Str, path, paths)
    EACH (const Directive *, test, text_get(path)->directives) {
      if (!directive_is_test(test) || !directive_mentions(test, str("__has_include")))
        continue;
      g_autoptr(GPtrArray) sought = g_ptr_array_new();
      graph_add_sought(text_get(path), test, sought);
      EACH (Str, name, sought)
        if (signs_of_header(name) & SIGN_SYCL)
          return true;
    }
  return false;
}

/* Whether it is read one way with SYCL and another way without. */
static bool branches_on_sycl(const Project *project, const Unit *unit) {
  return !signs_of_include(unit->path, unit->spelling) &&
         (depends_on(project, unit->own_files, SYCL_MACROS) || looks_for_sycl(unit->own_files)) &&
         !always_includes(project, unit, SIGN_SYCL);
}

List *language_offers(const Project *project, const Unit *unit, const Facts *trace,
                      const List *focus) {
  List *offered = list_new();
  bool has_both = project->toolchain->has_sycl && branches_on_sycl(project, unit);
  if (has_both || depends_on(project, focus, "__SYCL_DEVICE_ONLY__"))
    list_add(offered, GINT_TO_POINTER(LANGUAGE_SYCL));
  if (has_both && !list_has(project->settings->flags, str("-fsycl")))
    list_add(offered, GINT_TO_POINTER(LANGUAGE_CXX));
  if (!flags_includer(unit->flags) && unit->includers < 1U << LANGUAGE_CUDA &&
      !(signs_in_any(unit->own_files) & (SIGN_GPU | SIGN_DEVICE_TEST)))
    return offered;
  bool asks_for_cuda = depends_on(project, focus, "__CUDACC__ __CUDA_ARCH__ __NVCC__ __CUDA__");
  bool asks_for_hip = depends_on(project, focus, "__HIPCC__ __HIP_DEVICE_COMPILE__ __HIP__");
  Language gpu = flags_includer(unit->flags);
  if (!gpu)
    gpu = language_takes_hip(project, unit, trace) || (asks_for_hip && !asks_for_cuda)
              ? LANGUAGE_HIP
              : LANGUAGE_CUDA;
  bool is_only_for_gpu = unit->includers && !(unit->includers & ((1U << LANGUAGE_CUDA) - 1));
  if (asks_for_cuda || asks_for_hip || is_only_for_gpu || signs_in_any(focus) & SIGN_GPU)
    list_add(offered, GINT_TO_POINTER(gpu));
  return offered;
}

void language_choices(const Project *project, const Unit *unit, Language choices[LANGUAGE_COUNT]) {
  unsigned own = signs_in(unit->path), all = signs_in_any(unit->own_files);
  Language cxx = language_cxx_of(project, unit);
  Language given = unit->language ? unit->language : flags_language(project->settings->flags);
  guint n = 0;
  if (unit->kind == UNIT_SOURCE && !unit->language) {
    choices[n++] = language_of_source(project, unit);
  } else if (given) {
    choices[n++] = given == LANGUAGE_CXX ? cxx : given;
  } else if (str_in(path_extension(unit->path), "cuh") || own & SIGN_GPU_KERNEL) {
    n += add_gpu_choices(project, unit, choices + n);
    /* A portable header may define the keywords away for other compilers. */
    if (!str_in(path_extension(unit->path), "cuh"))
      choices[n++] = cxx;
  } else {
    bool c_first = language_c_users(project, unit) != C_USERS_UNLIKELY;
    if (c_first)
      choices[n++] = LANGUAGE_C;
    choices[n++] = cxx;
    if (cxx == LANGUAGE_SYCL && !(unit->toolkits & SIGN_SYCL) && !is_built_as_sycl(project, unit))
      choices[n++] = LANGUAGE_CXX;
    if (!c_first && !(own & SIGN_CXX))
      choices[n++] = LANGUAGE_C;
    if (all & SIGN_GPU || flags_includer(unit->flags))
      n += add_gpu_choices(project, unit, choices + n);
  }
  choices[n] = LANGUAGE_NONE;
}
