#include "checker/clang/parse.h"

#include "checker/clang/declarations.h"
#include "checker/clang/diagnostics.h"
#include "checker/clang/entries.h"
#include "checker/clang/launches.h"
#include "checker/clang/names.h"
#include "checker/clang/translate.h"

#include <dlfcn.h>

Str parse_libclang_version(void) {
  Str text = clang_text(clang_getClangVersion());
  const char *number = text + strcspn(text, "0123456789");
  return str_n(number, strspn(number, "0123456789."));
}

Str parse_libclang_path(void) {
  Dl_info info;
  return dladdr(dlsym(RTLD_NEXT, "clang_getClangVersion"), &info) ? str(info.dli_fname) : str("");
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
  EACH (Str, path, job->own)
    map_add(parse->own, path);
  collect_diagnostics(parse);
  collect_entries(parse);
  collect_references(parse);
  if (job->wants & WANT_TRACE)
    collect_skipped(parse);
  if (job->wants & (WANT_NAMES | WANT_USES | WANT_DEFINITIONS | WANT_LAYOUTS))
    collect_declarations(parse);
  if (job->wants & WANT_LAUNCHES)
    collect_launches(parse);
  if (job->save_to && !has_errors(parse->facts))
    parse->facts->saved = clang_saveTranslationUnit(parse->unit, job->save_to, 0) == 0;
}

Facts *parse_job(KnownFiles *known, const Job *job) {
  /* With the first argument set, a walk of the top level also yields instantiated functions. */
  CXIndex index = clang_createIndex(1, 0);
  /* A crash is to end the worker: libclang's own recovery would leave it in an unknown state. */
  clang_toggleCrashRecovery(0);
  Parse parse = {.job = job,
                 .known = known,
                 .facts = NEW(Facts),
                 .paths = map_new(),
                 .own = map_new(),
                 .focus = map_new(),
                 .digests = map_new(),
                 .scopes = map_new(),
                 .uses = map_new()};
  if (translate(index, &parse) == CXError_Success)
    collect(&parse);
  else
    parse.facts->failure = str("clang could not start the parse");
  clang_disposeTranslationUnit(parse.base ? parse.base->unit : NULL);
  clang_disposeIndex(parse.base_index);
  clang_disposeTranslationUnit(parse.unit);
  clang_disposeIndex(index);
  return parse.facts;
}
