#include "checker/project/language.h"

#include "checker/project/flags.h"
#include "checker/source/text.h"

static bool looks_like_cxx(const Token *token) {
  const Token *next = token + 1;
  if (token->kind != TOKEN_WORD || !next->kind)
    return false;
  if (token_is(next, "::"))
    return !str_in(token->text, "gnu clang volatile __volatile__");
  if (token_is(token, "template"))
    return token_is(next, "<");
  if (token_is(token, "extern"))
    return next->kind == TOKEN_LITERAL;
  if (token_is(token, "namespace") && token_is(next, "{"))
    return true;
  return next->kind == TOKEN_WORD &&
         str_in(token->text, "namespace class using constexpr typename");
}

static bool looks_like_cxx20(const Token *token) {
  if (!token[1].kind)
    return false;
  return str_in(token->text, "<=> consteval constinit co_await co_return co_yield") ||
         (token_is(token, "concept") && token[1].kind == TOKEN_WORD && token_is(token + 2, "=")) ||
         (token_is(token, ">") && token_is(token + 1, "requires"));
}

static unsigned gpu_signs(const Token *token, bool always) {
  if (token->length < strlen("<<<") || !strchr("_<tb", *token->text))
    return 0;
  if (str_in(token->text, "__global__ threadIdx blockIdx blockDim __syncthreads __shared__") ||
      (token_is(token, "<<<") && !token_is(token - 1, "operator")))
    return always ? SIGN_GPU | SIGN_GPU_KERNEL : SIGN_GPU;
  return str_in(token->text, "__device__ __host__ __constant__ __forceinline__") ? SIGN_GPU : 0;
}

static unsigned include_signs(Str name, bool always) {
  unsigned signs = 0;
  if (always && str_in(path_extension(name), " hpp hh hxx cuh"))
    signs |= SIGN_CXX;
  if (always && str_in(name, "concepts span ranges bit compare coroutine numbers source_location"))
    signs |= SIGN_CXX20;
  if (str_starts_with_any(name, "sycl/ CL/sycl SYCL/sycl"))
    signs |= SIGN_SYCL;
  if (str_starts_with_any(name, "hip/"))
    signs |= SIGN_HIP;
  if (str_starts_with_any(name, "thrust/ cub/ cuda/ cooperative_groups hipcub/ rocprim/") ||
      g_str_has_suffix(name, ".cuh"))
    signs |= SIGN_GPU;
  return signs;
}

static unsigned directive_signs(const Text *text, const Directive *directive) {
  if (directive->kind == DIRECTIVE_INCLUDE && directive->name)
    return include_signs(directive->name, !directive_condition(text, directive));
  unsigned signs = 0;
  for (guint i = 0; i < directive->count; i++) {
    const Token *token = &directive->tokens[i];
    if (directive->kind == DIRECTIVE_DEFINE && i >= directive->body)
      signs |= gpu_signs(token, false);
    if (directive_is_test(directive) && token_is(token, "__cplusplus"))
      signs |= SIGN_TESTS_CXX;
    if (str_in(token->text, "__CUDA_ARCH__ __HIP_DEVICE_COMPILE__"))
      signs |= SIGN_DEVICE_TEST;
  }
  return signs;
}

static unsigned code_signs(const Token *code, guint from, guint to, bool always) {
  unsigned signs = 0;
  for (const Token *token = code + from; token < code + to; token++) {
    if (token > code || token->kind == TOKEN_WORD)
      signs |= gpu_signs(token, always);
    if (always && !(signs & SIGN_CXX) && looks_like_cxx(token))
      signs |= SIGN_CXX;
    if (always && strchr("<>c", *token->text) && looks_like_cxx20(token))
      signs |= SIGN_CXX20;
    if (!always && token_is(token, "extern") && token_is(token + 1, "\"C\""))
      signs |= SIGN_FOR_C;
  }
  return signs;
}

static unsigned read_signs(Text *text) {
  const Token *code = text_code(text);
  unsigned signs = str_in(path_extension(text->path), "h c inc def") ? 0 : SIGN_CXX;
  guint done = 0;
  bool always = true;
  EACH (const Directive *, directive, text->directives) {
    signs |= code_signs(code, done, directive->code_before, always);
    signs |= directive_signs(text, directive);
    done = directive->code_before;
    always = directive->end_line ? text->guard && directive == text->wrapper
                                 : !directive_condition(text, directive);
  }
  signs |= code_signs(code, done, text->code_count, always);
  return str_in(path_extension(text->path), "hip") ? signs | SIGN_HIP : signs;
}

unsigned language_signs(Str path) {
  static Map *known;
  map_once(&known);
  if (!map_has(known, path))
    map_set(known, path, GUINT_TO_POINTER(read_signs(text_get(path))));
  return GPOINTER_TO_UINT(map_get(known, path));
}

unsigned language_signs_of(const Unit *unit) {
  unsigned signs = 0;
  EACH (Str, path, unit->own_files)
    signs |= language_signs(path);
  return signs;
}

Dialect language_dialect(const Toolchain *toolchain) {
  guint cxx = 0, cxx_in_h = 0, plain = 0;
  Dialect dialect = {LANGUAGE_CXX, false, false};
  EACH (const Unit *, unit, toolchain->project->units) {
    if (unit->kind != UNIT_HEADER)
      continue;
    bool is_cxx = language_signs(unit->path) & SIGN_CXX;
    cxx += is_cxx;
    cxx_in_h += is_cxx && str_in(path_extension(unit->path), "h");
    plain += !is_cxx;
    if (toolchain->has_sycl && language_signs_of(unit) & SIGN_SYCL)
      dialect.cxx = LANGUAGE_SYCL;
  }
  if (list_has(toolchain->project->settings->flags, str("-fsycl")))
    dialect.cxx = LANGUAGE_SYCL;
  dialect.has_cxx = cxx > 0;
  dialect.mostly_cxx = cxx + cxx_in_h > plain;
  return dialect;
}

static Language source_language(const Toolchain *toolchain, const Unit *unit) {
  Str extension = path_extension(unit->path);
  Language hinted = flags_language(list_concat(unit->flags, toolchain->project->settings->flags));
  unsigned signs = language_signs_of(unit);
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

void language_ladder(const Toolchain *toolchain, const Dialect *dialect, const Unit *unit,
                     Language ladder[LANGUAGE_COUNT]) {
  unsigned own = language_signs(unit->path), all = language_signs_of(unit);
  Language gpu =
      all & SIGN_HIP || (!toolchain->cuda && toolchain->rocm) ? LANGUAGE_HIP : LANGUAGE_CUDA;
  Language given = unit->language_is_given ? unit->language
                                           : flags_language(toolchain->project->settings->flags);
  guint n = 0;
  if (unit->kind == UNIT_SOURCE && !unit->language_is_given) {
    ladder[n++] = source_language(toolchain, unit);
  } else if (given) {
    ladder[n++] = given == LANGUAGE_CXX ? dialect->cxx : given;
  } else if (str_in(path_extension(unit->path), "cuh") || own & SIGN_GPU_KERNEL) {
    ladder[n++] = gpu;
    /* A portable header may define the keywords away for other compilers. */
    if (!str_in(path_extension(unit->path), "cuh"))
      ladder[n++] = dialect->cxx;
  } else {
    bool c_first = !dialect->mostly_cxx || own & SIGN_FOR_C;
    if (!(own & SIGN_CXX) && c_first)
      ladder[n++] = LANGUAGE_C;
    ladder[n++] = dialect->cxx;
    if (dialect->cxx == LANGUAGE_SYCL && !(all & SIGN_SYCL))
      ladder[n++] = LANGUAGE_CXX;
    if (!(own & SIGN_CXX) && !c_first)
      ladder[n++] = LANGUAGE_C;
    if (all & SIGN_GPU)
      ladder[n++] = gpu;
  }
  ladder[n] = LANGUAGE_NONE;
}
