#include "checker/project/roles/language.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/signs.h"
#include "checker/source/graph.h"
#include "checker/source/reading.h"

static bool includes_hip(const Directive *directive) {
  return directive->kind == DIRECTIVE_INCLUDE && directive->name &&
         signs_of_header(directive->name) & SIGN_HIP;
}

static bool always_includes_hip(const Project *project, const Unit *unit) {
  EACH (Str, path,
        unit->toolkits & SIGN_HIP
            ? project_sure_reach(project, unit->path,
                                 toolchain_search_path(project->toolchain, unit->flags))
            : NULL)
    EACH (const Directive *, directive, text_get(path)->directives)
      if (includes_hip(directive) && !directive_condition(text_get(path), directive))
        return true;
  return false;
}

bool language_takes_hip(const Project *project, const Unit *unit, const Facts *trace) {
  /* HIP has a port to NVIDIA's GPUs too. */
  if (flags_values(list_concat(unit->flags, project->settings->flags), "-D__HIP_PLATFORM_N")->len)
    return false;
  EACH (const Reading *, reading, unit->toolkits & SIGN_HIP ? readings_of(trace) : NULL)
    EACH (const Directive *, directive, reading->directives)
      if (includes_hip(directive))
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
  if (str_in(extension, "hip") ||
      (signs & SIGN_GPU_KERNEL && !hinted && !unit->flags && always_includes_hip(project, unit)))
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

Dialect *language_dialect(const Project *project) {
  Toolchain *toolchain = project->toolchain;
  Dialect dialect = {LANGUAGE_CXX, map_new(), map_new(), 0};
  EACH (const Unit *, unit, project->units) {
    unsigned signs = signs_in(unit->path);
    bool is_c_source = unit->kind == UNIT_SOURCE && language_of_source(project, unit) == LANGUAGE_C;
    EACH (Str, path,
          is_c_source
              ? graph_reach(list_of(unit->path, NULL),
                            toolchain_search_path(toolchain, unit->flags), is_taken_by_c, project)
              : NULL)
      map_add(dialect.used_by_c, path);
    EACH (Str, path, !is_c_source && signs & SIGN_CXX ? unit->own_files : NULL)
      map_add(dialect.used_by_cxx, path);
    if (str_in(path_extension(unit->path), "h"))
      dialect.lead_of_cxx += signs & SIGN_CXX ? 1 : signs & (SIGN_FOR_C | SIGN_C_STYLE) ? -1 : 0;
    if (unit->kind == UNIT_HEADER && toolchain->has_sycl &&
        signs_in_any(unit->own_files) & SIGN_SYCL)
      dialect.cxx = LANGUAGE_SYCL;
  }
  if (list_has(project->settings->flags, str("-fsycl")))
    dialect.cxx = LANGUAGE_SYCL;

  return COPY(dialect);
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
    Str path = graph_target(text, include, toolchain_search_path(project->toolchain, unit->flags));
    Text *opener =
        project_ships(project, path) && signs_in(path) & SIGN_FOR_C ? text_get(path) : NULL;
    if (opener && token_is(text_code(opener) + opener->code_count - 1, "{"))
      return true;
  }
  return false;
}

CUsers language_c_users(const Project *project, const Unit *unit) {
  const Dialect *dialect = project->dialect;
  unsigned signs = signs_in(unit->path);
  if (unit->includers & 1U << LANGUAGE_C)
    return C_USERS_CERTAIN;
  if (signs & SIGN_CXX)
    return C_USERS_UNLIKELY;
  if (signs & SIGN_FOR_C || map_has(dialect->used_by_c, unit->path))
    return C_USERS_CERTAIN;
  if (unit->includers)
    return signs & SIGN_C_STYLE ? C_USERS_POSSIBLE : C_USERS_UNLIKELY;
  bool is_c_style = signs & SIGN_C_STYLE, is_among_c = dialect->lead_of_cxx + is_c_style < 0;
  if (is_among_c ||
      (!map_has(dialect->used_by_cxx, unit->path) && (is_c_style || dialect->lead_of_cxx <= 0)))
    return C_USERS_LIKELY;
  if (is_c_style && (signs & SIGN_TESTS_CXX || borrows_extern_c(project, project->macros, unit)))
    return C_USERS_LIKELY;
  return is_c_style && dialect->lead_of_cxx <= 0 ? C_USERS_POSSIBLE : C_USERS_UNLIKELY;
}

bool language_serves_cxx(const Project *project, const MacroIndex *outside, const Unit *unit) {
  return signs_in(unit->path) & SIGN_TESTS_CXX ||
         borrows_extern_c(project, project->macros, unit) ||
         borrows_extern_c(project, outside, unit);
}

/* Where only some branch includes HIP, a parse as CUDA shows whether that one is taken. */
static guint add_gpu_choices(const Project *project, const Unit *unit, Language *choices) {
  Language built = flags_includer(unit->flags);
  choices[0] = built ? built
               : always_includes_hip(project, unit) || str_in(path_extension(unit->path), "hip")
                   ? LANGUAGE_HIP
                   : LANGUAGE_CUDA;
  choices[1] = LANGUAGE_HIP;
  return choices[0] == LANGUAGE_CUDA && !built && unit->toolkits & SIGN_HIP ? 2 : 1;
}

/* Whether one of the files names one of the macros, or another that is defined by them. */
static bool depends_on(const Project *project, const List *paths, const char *macros) {
  EACH (Str, macro, list_split(macros, " "))
    EACH (Str, derived,
          macros_get(project->macros, macro)->tests ? macros_derived(project->macros, macro) : NULL)
      EACH (Str, path, paths)
        if (text_mentions(text_get(path), derived))
          return true;
  return false;
}

List *language_offers(const Project *project, const Unit *unit, const Facts *trace,
                      const List *focus) {
  List *offered = list_new();
  if (depends_on(project, focus, "__SYCL_DEVICE_ONLY__"))
    list_add(offered, GINT_TO_POINTER(LANGUAGE_SYCL));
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
  bool is_built_as_sycl =
      list_has(list_concat(unit->flags, project->settings->flags), str("-fsycl"));
  Language cxx = is_built_as_sycl ? LANGUAGE_SYCL : project->dialect->cxx;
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
    if (cxx == LANGUAGE_SYCL && !(all & SIGN_SYCL) && !is_built_as_sycl)
      choices[n++] = LANGUAGE_CXX;
    if (!c_first && !(own & SIGN_CXX))
      choices[n++] = LANGUAGE_C;
    if (all & SIGN_GPU || flags_includer(unit->flags))
      n += add_gpu_choices(project, unit, choices + n);
  }
  choices[n] = LANGUAGE_NONE;
}
