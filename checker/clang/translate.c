#include "checker/clang/translate.h"

#include "checker/base/path.h"
#include "checker/clang/dialects.h"
#include "checker/clang/pragma_macros.h"
#include "checker/clang/wrappers.h"

/* No such file exists, so places in it have no path. */
#define MAIN_FILE "/hdrcheck-main"
#define PRELUDE MAIN_FILE "-prelude"
#define CUDA_RUNTIME_GUARD "__CLANG_CUDA_RUNTIME_WRAPPER_H__"

/* Clang's driver would take a precompiled header beside the file for it, whoever made that. */
static void force_include(List *args, const char *path) {
  list_add_all(args, list_of("-Xclang", "-include", "-Xclang", path, NULL));
}

static List *forced_includes(const Job *job) {
  List *paths = list_of(dialect_prelude(job) ? PRELUDE : NULL, NULL);
  EACH (Str, flag, job->flags)
    if (g_str_has_prefix(flag, "-include"))
      list_add(paths, flag + strlen("-include"));
  return paths;
}

/* A trace includes it where that is cheap, so its guard must keep the driver from doing so first.
 */
static bool delays_cuda_runtime(const Job *job) {
  return job->wants & WANT_TRACE && language_host_pass(job->language) == LANGUAGE_CUDA;
}

static List *arguments(const Job *job) {
  List *args =
      list_of(HDRCHECK_CLANG, delays_cuda_runtime(job) ? "-D" CUDA_RUNTIME_GUARD : NULL, NULL);
  if (!(job->wants & WANT_TRACE))
    EACH (const char *, path, forced_includes(job))
      force_include(args, path);
  if (g_hash_table_size(wrappers_for(job)))
    list_add(args, "-isystem" WRAPPERS_FOLDER);
  bool is_as_users = job->wants & WANT_USERS_ERRORS;
  if (job->wants & WANT_WARNINGS)
    list_add(args, "-Wall");
  EACH (Str, flag, job->flags)
    if (!g_str_has_prefix(flag, "-include") &&
        (is_as_users || (job_without_errors(flag) && !str_in(flag, "-w"))))
      list_add(args, is_as_users ? flag : job_without_errors(flag));
  list_add_all(
      args, list_split("-ferror-limit=0 -fno-spell-checking -Wno-nullability-completeness", " "));
  /* Before C11 it is a redefinition like any other to those who allow no warning, also in a pair.
   */
  if (list_has_any(job->flags, list_split("-Werror -pedantic-errors", " ")) &&
      !list_has_any(
          job->flags,
          list_split("-w -Wno-typedef-redefinition -Wno-error=typedef-redefinition", " ")))
    list_add(args, "-Werror=typedef-redefinition");
  /* Without -Wsystem-headers, clang is silent when a vendor's header redefines a macro. */
  if (!is_as_users)
    list_add_all(args, list_split("-Wsystem-headers -Wmacro-redefined", " "));
  if (!(job->wants & (WANT_WARNINGS | WANT_USERS_ERRORS)))
    list_add_all(args, list_split("-Wno-return-type -Wno-deprecated-declarations", " "));
  if (job->wants & WANT_SEARCH_PATH)
    list_add(args, "-v");
  /* Else a precompiled header leaves its templates, and their errors, to whoever loads it. */
  if (job->save_to)
    list_add(args, "-fpch-instantiate-templates");
  if (job->load_from)
    list_add_all(args,
                 list_of("-include-pch", job->load_from, "-Xclang", "-fno-validate-pch", NULL));
  list_add_all(args, variant_macro_flags(job->variant));
  return args;
}

/* In a function body that it is told to skip, the parser only matches braces. That leaves the
   preprocessor, at a twentieth of the cost of a parse. */
static Str main_text(const Job *job) {
  bool is_trace = job->wants & WANT_TRACE;
  g_autoptr(GString) text = g_string_new(is_trace ? "void hdrcheck_trace(void) {\n" : "\n");
  if (delays_cuda_runtime(job))
    g_string_append(text,
                    "#undef " CUDA_RUNTIME_GUARD "\n#include <__clang_cuda_runtime_wrapper.h>\n");
  if (is_trace)
    EACH (const char *, path, forced_includes(job))
      g_string_append_printf(text, strchr(path, '"') ? "#include <%s>\n" : "#include \"%s\"\n",
                             path);
  EACH (Str, operand, job->includes)
    g_string_append_printf(text, "#include %s\n", operand);
  return str(g_string_append(text, is_trace ? "}\n" : "")->str);
}

static void add_unsaved(GArray *files, Str name, Str content) {
  struct CXUnsavedFile file = {name, content, strlen(content)};
  g_array_append_val(files, file);
}

/* Each link of a chain of precompiled headers needs a main file of its own. */
static Str main_name(const Job *job) {
  if (job->source)
    return job->source;
  return job->save_to ? str_f(MAIN_FILE "-%s", path_name(job->save_to)) : MAIN_FILE;
}

/* NULL if the file cannot be read. */
static Str current_text(const Map *texts, Str path) {
  g_autofree char *content = NULL;
  return !map_has(texts, path) && g_file_get_contents(path, &content, NULL, NULL)
             ? str(content)
             : map_get(texts, path);
}

/* By path: what clang is to read in place of a file. */
static Map *replaced_texts(const Parse *parse) {
  const Job *job = parse->job;
  Map *texts = wrappers_for(job);
  for (guint i = 0; i + 1 < list_length(job->overlays); i += 2)
    map_set(texts, job->overlays->pdata[i], job->overlays->pdata[i + 1]);
  EACH (Str, path, job->once) {
    Str text = current_text(texts, path);
    if (text)
      map_set(texts, path, str_f("%s\n\n#pragma once\n", text));
  }
  if (!dialect_is_nvcc(job))
    return texts;
  EACH (Str, path, pragma_macro_files(parse->known)) {
    Str text = current_text(texts, path);
    if (text)
      map_set(texts, path, pragma_macros_blank(text));
  }
  return texts;
}

static enum CXErrorCode translate_once(CXIndex index, Parse *parse) {
  const Job *job = parse->job;
  g_autoptr(GArray) unsaved = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
  if (!job->source)
    add_unsaved(unsaved, main_name(job), main_text(job));
  const Map *texts = replaced_texts(parse);
  EACH (Str, path, map_keys(texts))
    add_unsaved(unsaved, path, map_get(texts, path));
  List *args = arguments(job);
  if (dialect_prelude(job))
    add_unsaved(unsaved, PRELUDE, dialect_prelude(job));
  /* Older clang includes this header, which CUDA 13 has dropped. */
  EACH (Str, flag, job->flags) {
    Str dropped = g_str_has_prefix(flag, "--cuda-path=")
                      ? str_f("%s/include/texture_fetch_functions.h", strchr(flag, '=') + 1)
                      : NULL;
    if (dropped && !path_is_file(dropped))
      add_unsaved(unsaved, dropped, "\n");
  }
  unsigned options = CXTranslationUnit_KeepGoing;
  if (job->wants & WANT_TRACE)
    options |= CXTranslationUnit_SkipFunctionBodies;
  /* #pragma weak adds such an attribute. */
  if (job->wants & WANT_DEFINITIONS)
    options |= CXTranslationUnit_VisitImplicitAttributes;
  if (job->wants & (WANT_TRACE | WANT_DEFINITIONS))
    options |= CXTranslationUnit_DetailedPreprocessingRecord;
  if (job->save_to)
    options |= CXTranslationUnit_ForSerialization;
  return clang_parseTranslationUnit2FullArgv(
      index, main_name(job), (const char *const *)args->pdata, (int)args->len,
      &g_array_index(unsaved, struct CXUnsavedFile, 0), unsaved->len, options, &parse->unit);
}

enum CXErrorCode translate(CXIndex index, Parse *parse) {
  enum CXErrorCode code = translate_once(index, parse);
  if (code != CXError_Success || !dialect_is_nvcc(parse->job) ||
      !pragma_macros_find(parse->known, parse->unit))
    return code;
  clang_disposeTranslationUnit(parse->unit);
  return translate_once(index, parse);
}

Parse *parse_base(Parse *parse) {
  if (parse->base_index || !parse->job->load_from)
    return parse->base;
  Job job = {.language = parse->job->language,
             .flags = parse->job->flags,
             .variant = parse->job->variant,
             .load_from = parse->job->load_from};
  Parse base = {.job = COPY(job),
                .known = parse->known,
                .facts = parse->facts,
                .paths = map_new(),
                .digests = map_new()};
  parse->base_index = clang_createIndex(0, 0);
  if (translate(parse->base_index, &base) == CXError_Success)
    parse->base = COPY(base);
  else
    parse->facts->failure = str("clang could not read a precompiled header again");
  return parse->base;
}
