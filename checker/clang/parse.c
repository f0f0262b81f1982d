#include "checker/clang/parse.h"

#include "checker/base/path.h"
#include "checker/clang/cursor.h"

#include <dlfcn.h>

/* No such file exists, so places in it have no path. */
#define MAIN_FILE "/hdrcheck-main"
#define CUDA_PRELUDE MAIN_FILE "-cuda"

Str parse_libclang_version(void) {
  Str text = clang_text(clang_getClangVersion());
  const char *number = text + strcspn(text, "0123456789");
  return str_n(number, strspn(number, "0123456789."));
}

Str parse_libclang_path(void) {
  Dl_info info;
  return dladdr(dlsym(RTLD_NEXT, "clang_getClangVersion"), &info) ? str(info.dli_fname) : str("");
}

static List *arguments(const Job *job) {
  List *args = list_concat(list_of(HDRCHECK_CLANG, NULL), job->flags);
  /* Without -Wsystem-headers, clang is silent when a vendor's header redefines a macro. */
  list_add_all(args, list_split("-ferror-limit=0 -fno-spell-checking -Wsystem-headers "
                                "-Wmacro-redefined -Wno-nullability-completeness "
                                "-Wno-return-type -Wno-deprecated-declarations",
                                " "));
  if (job->wants & WANT_SEARCH_PATH)
    list_add(args, "-v");
  /* Else a precompiled header leaves its templates, and their errors, to whoever loads it. */
  if (job->save_to)
    list_add(args, "-fpch-instantiate-templates");
  if (job->load_from)
    list_add_all(args,
                 list_of("-include-pch", job->load_from, "-Xclang", "-fno-validate-pch", NULL));
  EACH (Str, define, job->defines)
    list_add(args, str_f("-D%s", define));
  return args;
}

static Str main_text(const Job *job) {
  g_autoptr(GString) text = g_string_new("\n");
  EACH (Str, operand, job->includes)
    g_string_append_printf(text, "#include %s\n", operand);
  return str(text->str);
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

static enum CXErrorCode translate(CXIndex index, const Job *job, CXTranslationUnit *unit) {
  g_autoptr(GArray) unsaved = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
  if (!job->source)
    add_unsaved(unsaved, main_name(job), main_text(job));
  EACH (Str, path, job->once) {
    g_autofree char *content = NULL;
    if (g_file_get_contents(path, &content, NULL, NULL))
      add_unsaved(unsaved, path, str_f("%s\n\n#pragma once\n", content));
  }
  List *args = arguments(job);
  /* Clang defines it as empty, which breaks the `#if __CUDACC__` that nvcc accepts. */
  if (list_has(job->flags, str("-xcuda"))) {
    add_unsaved(unsaved, CUDA_PRELUDE, "#undef __CUDACC__\n#define __CUDACC__ 1\n");
    list_add_all(args, list_of("-include", CUDA_PRELUDE, NULL));
  }
  /* Older clang includes this header, which CUDA 13 has dropped. */
  EACH (Str, flag, job->flags) {
    Str dropped = g_str_has_prefix(flag, "--cuda-path=")
                      ? str_f("%s/include/texture_fetch_functions.h", strchr(flag, '=') + 1)
                      : NULL;
    if (dropped && !path_is_file(dropped))
      add_unsaved(unsaved, dropped, "\n");
  }
  unsigned options = CXTranslationUnit_KeepGoing;
  if (job_records_preprocessing(job))
    options |= CXTranslationUnit_DetailedPreprocessingRecord;
  if (job->save_to)
    options |= CXTranslationUnit_ForSerialization;
  return clang_parseTranslationUnit2FullArgv(
      index, main_name(job), (const char *const *)args->pdata, (int)args->len,
      &g_array_index(unsaved, struct CXUnsavedFile, 0), unsaved->len, options, unit);
}

Parse *parse_base(Parse *parse) {
  if (parse->base_index || !parse->job->load_from)
    return parse->base;
  Job job = {parse->job->language, parse->job->flags, parse->job->defines,
             .load_from = parse->job->load_from};
  Parse base = {COPY(job), NULL, parse->facts, map_new(), parse->focus, map_new(), NULL, NULL};
  parse->base_index = clang_createIndex(0, 0);
  if (translate(parse->base_index, base.job, &base.unit) == CXError_Success)
    parse->base = COPY(base);
  else
    parse->facts->failure = str("clang could not read a precompiled header again");
  return parse->base;
}

typedef struct {
  Parse *parse;
  GArray *open; /* the index of the entry being read at each depth */
} Inclusions;

static void add_entry(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
  Inclusions *inclusions = data;
  Parse *parse = inclusions->parse;
  Entry entry = {parse_path(parse, file), clang_text(clang_getFileName(file)), -1, 0};
  if (!entry.path)
    return;
  if (entry.name == entry.path)
    entry.name = NULL;
  Place from = depth ? parse_place(parse, stack[0]) : (Place){0};
  if (from.file && depth <= inclusions->open->len) {
    entry.parent = g_array_index(inclusions->open, long, depth - 1);
    entry.line = from.line;
  }
  FACTS_ADD(parse->facts->entries, entry);
  g_array_set_size(inclusions->open, depth + 1);
  g_array_index(inclusions->open, long, depth) = parse->facts->entries->len - 1;
}

static void collect_entries(Parse *parse) {
  g_autoptr(GArray) open = g_array_new(FALSE, TRUE, sizeof(long));
  Inclusions inclusions = {parse, open};
  clang_getInclusions(parse->unit, add_entry, &inclusions);
}

static void collect_skips(Parse *parse) {
  CXSourceRangeList *ranges = clang_getAllSkippedRanges(parse->unit);
  for (unsigned i = 0; i < ranges->count; i++) {
    CXFile file = NULL;
    clang_getFileLocation(clang_getRangeStart(ranges->ranges[i]), &file, NULL, NULL, NULL);
    if (!map_has(parse->focus, parse_path(parse, file)))
      continue;
    Place first = parse_place(parse, clang_getRangeStart(ranges->ranges[i]));
    Skip skip = {first.file, first.line,
                 parse_place(parse, clang_getRangeEnd(ranges->ranges[i])).line};
    FACTS_ADD(parse->facts->skips, skip);
  }
  clang_disposeSourceRangeList(ranges);
}

static bool has_errors(const Facts *facts) {
  EACH (const Diag *, diag, facts->diags)
    if (diag->level == DIAG_ERROR)
      return true;
  return false;
}

static void collect(Parse *parse) {
  const Job *job = parse->job;
  EACH (Str, path, job->focus)
    map_add(parse->focus, path);
  collect_diagnostics(parse);
  collect_entries(parse);
  if (job->wants & WANT_SKIPS)
    collect_skips(parse);
  if (job->wants & (WANT_NAMES | WANT_DEFINITIONS | WANT_LAYOUTS))
    collect_declarations(parse);
  if (job->wants & WANT_LAUNCHES)
    collect_launches(parse);
  if (job->save_to && !has_errors(parse->facts))
    parse->facts->saved = clang_saveTranslationUnit(parse->unit, job->save_to, 0) == 0;
}

Facts *parse_job(const Job *job) {
  /* With the first argument set, a walk of the top level also yields instantiated functions. */
  CXIndex index = clang_createIndex(1, 0);
  /* A crash is to end the worker: libclang's own recovery would leave it in an unknown state. */
  clang_toggleCrashRecovery(0);
  Parse parse = {job, NULL, NEW(Facts), map_new(), map_new(), map_new(), NULL, NULL};
  if (translate(index, job, &parse.unit) == CXError_Success)
    collect(&parse);
  else
    parse.facts->failure = str("clang could not start the parse");
  clang_disposeTranslationUnit(parse.base ? parse.base->unit : NULL);
  clang_disposeIndex(parse.base_index);
  clang_disposeTranslationUnit(parse.unit);
  clang_disposeIndex(index);
  return parse.facts;
}
