#include "checker/project/language.h"

#include "checker/project/flags.h"
#include "checker/source/graph.h"

static Language source_language(const Toolchain *toolchain, const Unit *unit) {
  Str extension = path_extension(unit->path);
  Language hinted = flags_language(list_concat(unit->flags, toolchain->project->settings->flags));
  unsigned signs = signs_in_any(unit->own_files);
  if (hinted > LANGUAGE_CXX)
    return hinted;
  if (str_in(extension, "hip") || (signs & SIGN_HIP && signs & SIGN_GPU_KERNEL && !hinted))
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
    bool is_c_source = unit->kind == UNIT_SOURCE && source_language(toolchain, unit) == LANGUAGE_C;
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

static bool stands_for_extern_c(const MacroIndex *macros, Str word, Map *seen) {
  EACH (const MacroSite *, site,
        macros_get(macros, word)->changes && map_add(seen, word) ? macros_get(macros, word)->changes
                                                                 : NULL) {
    const Directive *define = site->directive;
    for (guint i = MAX(define->body, 1); i < define->count; i++)
      if (token_is(&define->tokens[i], "\"C\"")
              ? token_is(&define->tokens[i - 1], "extern")
              : stands_for_extern_c(macros, define->tokens[i].text, seen))
        return true;
  }
  return false;
}

/* Through a macro, or through a file that leaves the block open for its includer. */
static bool borrows_extern_c(const Project *project, const MacroIndex *macros, const Unit *unit) {
  Text *text = text_get(unit->path);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (const Token *token = text_code(text); token->kind; token++)
    if (token->kind == TOKEN_WORD && stands_for_extern_c(macros, token->text, seen))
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
  if (signs & SIGN_CXX)
    return C_USERS_UNLIKELY;
  if (signs & SIGN_FOR_C || map_has(dialect->used_by_c, unit->path))
    return C_USERS_CERTAIN;
  bool is_c_style = signs & SIGN_C_STYLE, is_among_c = dialect->lead_of_cxx + is_c_style < 0;
  if (is_among_c ||
      (!map_has(dialect->used_by_cxx, unit->path) && (is_c_style || dialect->lead_of_cxx <= 0)))
    return C_USERS_LIKELY;
  if (is_c_style && borrows_extern_c(project, project->macros, unit))
    return C_USERS_LIKELY;
  return is_c_style && dialect->lead_of_cxx <= 0 ? C_USERS_POSSIBLE : C_USERS_UNLIKELY;
}

bool language_serves_cxx(const Project *project, const MacroIndex *outside, const Unit *unit) {
  return signs_in(unit->path) & SIGN_TESTS_CXX ||
         borrows_extern_c(project, project->macros, unit) ||
         borrows_extern_c(project, outside, unit);
}

void language_choices(const Project *project, const Unit *unit, Language choices[LANGUAGE_COUNT]) {
  const Toolchain *toolchain = project->toolchain;
  unsigned own = signs_in(unit->path), all = signs_in_any(unit->own_files);
  Language cxx = project->dialect->cxx,
           gpu = all & SIGN_HIP || (!toolchain->cuda && toolchain->rocm) ? LANGUAGE_HIP
                                                                         : LANGUAGE_CUDA;
  Language given = unit->language ? unit->language : flags_language(project->settings->flags);
  guint n = 0;
  if (unit->kind == UNIT_SOURCE && !unit->language) {
    choices[n++] = source_language(toolchain, unit);
  } else if (given) {
    choices[n++] = given == LANGUAGE_CXX ? cxx : given;
  } else if (str_in(path_extension(unit->path), "cuh") || own & SIGN_GPU_KERNEL) {
    choices[n++] = gpu;
    /* A portable header may define the keywords away for other compilers. */
    if (!str_in(path_extension(unit->path), "cuh"))
      choices[n++] = cxx;
  } else {
    bool c_first = language_c_users(project, unit) != C_USERS_UNLIKELY;
    if (c_first)
      choices[n++] = LANGUAGE_C;
    choices[n++] = cxx;
    if (cxx == LANGUAGE_SYCL && !(all & SIGN_SYCL))
      choices[n++] = LANGUAGE_CXX;
    if (!c_first && !(own & SIGN_CXX))
      choices[n++] = LANGUAGE_C;
    if (all & SIGN_GPU)
      choices[n++] = gpu;
  }
  choices[n] = LANGUAGE_NONE;
}
