#include "checker/project/roles/signs.h"

#include "checker/base/path.h"
#include "checker/project/roles/conventions.h"

/* What a fragment such as ring.inl or ring.ipp holds has to show by itself. */
#define CXX_EXTENSIONS "hh hpp hxx h++ cuh cc cpp cxx c++ cu hip"
#define KERNEL_WORDS "__global__ threadIdx blockIdx blockDim __syncthreads __shared__"
#define GPU_QUALIFIERS "__device__ __host__ __constant__ __forceinline__"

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
         str_in(token->text, "namespace class using constexpr consteval constinit typename");
}

static unsigned gpu_signs(const Token *token, bool always) {
  if (token->length < strlen("<<<") || !strchr("_<tb", *token->text))
    return 0;
  if (str_in(token->text, KERNEL_WORDS) ||
      (token_is(token, "<<<") && !token_is(token - 1, "operator")))
    return always ? SIGN_GPU | SIGN_GPU_KERNEL : SIGN_GPU;
  return str_in(token->text, GPU_QUALIFIERS) ? SIGN_GPU : 0;
}

bool signs_is_gpu_word(const char *word) { return str_in(word, KERNEL_WORDS " " GPU_QUALIFIERS); }

static bool lists_header(const char *names, const char *header) {
  for (const char *slash = header; (slash = strchr(slash, '/')); slash++)
    if (str_in(str_n(header, slash + 1 - header), names))
      return true;
  return *header && str_in(header, names);
}

unsigned signs_of_header(const char *name) {
  static const struct {
    unsigned signs;
    const char *names;
  } rows[] = {
#define TOOLKIT_HEADERS(signs, names) {signs, names},
#include "checker/project/toolchain/toolkit_headers.def"
#undef TOOLKIT_HEADERS
  };
  unsigned signs = g_str_has_suffix(name, ".cuh") ? SIGN_GPU : 0;
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    if (lists_header(rows[i].names, name))
      signs |= rows[i].signs;
  return signs;
}

static bool is_toolkit_folder(Str folder) {
  EACH (Str, header,
        list_split("sycl/sycl.hpp sycl/backend_types.hpp CL/sycl.hpp SYCL/sycl.hpp cuda_runtime.h "
                   "hip/hip_runtime.h",
                   " "))
    if (text_find_in(folder, header))
      return true;
  return false;
}

unsigned signs_of_include(Str includer, Str name) {
  unsigned signs = name ? signs_of_header(name) : 0;
  for (Str at = path_folder(includer); signs && at != path_folder(at); at = path_folder(at))
    if (text_find_in(at, name) && !is_toolkit_folder(at))
      return g_str_has_suffix(name, ".cuh") ? SIGN_GPU : 0;
  return signs;
}

static unsigned directive_signs(const Text *text, const Directive *directive) {
  if (directive->kind == DIRECTIVE_INCLUDE && directive->name) {
    bool is_cxx = !directive_condition(text, directive) &&
                  str_in(path_extension(directive->name), "hpp hh hxx cuh");
    return signs_of_include(text->path, directive->name) | (is_cxx ? SIGN_CXX : 0);
  }
  /* A branch for C that only stops with #error holds no code. */
  const Directive *ended = directive->earlier;
  bool is_for_c = ended && str_in(directive_absent_macro(ended), "__cplusplus") &&
                  directive->code_before > ended->code_before;
  unsigned signs = is_for_c ? SIGN_FOR_C : 0;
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
    if (token_is(token, "sycl") && token_is(token + 1, "::"))
      signs |= SIGN_NAMES_SYCL;
    if (!always && token_is(token, "extern") && token_is(token + 1, "\"C\""))
      signs |= SIGN_FOR_C;
    if ((token_is(token, "typedef") && str_in(token[1].text, "struct union enum")) ||
        (token_is(token, "(") && token_is(token + 1, "void") && token_is(token + 2, ")") &&
         token > code && token[-1].kind == TOKEN_WORD))
      signs |= SIGN_C_STYLE;
  }
  return signs;
}

/* All its code is in one branch for a system, and so tells its language as if it were in none. */
static bool holds_all_code(const Text *text, const Directive *end) {
  const Directive *test = end->earlier;
  if (!test || test->code_before || end->code_before != text->code_count)
    return false;
  EACH (const Token *, token, directive_tested(test))
    if (!macro_names_a_system(token->text))
      return false;
  return list_length(directive_tested(test));
}

/* The file's guard, or that of a first part with all but a single-header library's bodies. */
static bool is_leading_guard(const Text *text, const Directive *test) {
  if (text->guard)
    return test == text->wrapper;
  Str macro = !test->branch && !test->code_before ? directive_absent_macro(test) : NULL;
  const Directive *define = macro ? text_find_define(text, macro) : NULL;
  return define && define->branch == test && !define->code_before && define->count == 1;
}

static unsigned read_signs(Text *text) {
  const Token *code = text_code(text);
  unsigned signs = str_in(path_extension(text->path), CXX_EXTENSIONS) ? SIGN_CXX : 0;
  guint done = 0;
  bool always = true;
  EACH (const Directive *, directive, text->directives) {
    signs |= code_signs(code, done, directive->code_before, always);
    signs |= directive_signs(text, directive);
    if (holds_all_code(text, directive))
      signs |= code_signs(code, 0, text->code_count, true) & SIGN_CXX;
    done = directive->code_before;
    const Directive *branch = directive->end_line ? directive : directive->branch;
    always = !branch || is_leading_guard(text, branch);
  }
  signs |= code_signs(code, done, text->code_count, always);
  return str_in(path_extension(text->path), "hip") ? signs | SIGN_HIP : signs;
}

unsigned signs_in(Str path) {
  Text *text = text_get(path);
  if (!text->has_signs)
    text->signs = read_signs(text);
  text->has_signs = true;
  return text->signs;
}

unsigned signs_in_any(const List *paths) {
  unsigned signs = 0;
  EACH (Str, path, paths)
    signs |= signs_in(path);
  return signs;
}
