#include "checker/schedule/alone/passes.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/language.h"
#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/implementation.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/alone/newer_standards.h"
#include "checker/source/branches.h"
#include "checker/source/reading.h"

typedef struct {
  Evidence *evidence;
  Compiler *compiler;
  Map *read_as_cxx; /* files */
  List *pending;
  Map *offered; /* pending compilations that only the header's own branches ask for */
} Passes;

static void waive(Evidence *evidence, const Unit *unit, Language language, Str reason) {
  ledger_note(evidence->ledger,
              (Obligation){CHECK_ALONE, unit->path, configuration_get(language, NULL), false,
                           WAIVED(WAIVER_ROLE, reason)});
}

static void ask(Passes *passes, const Unit *unit, Language language, bool is_required) {
  Evidence *evidence = passes->evidence;
  bool is_known = alone_find(evidence, unit, language, NULL);
  EACH (const Compilation *, each, passes->pending)
    is_known |= each->unit == unit && each->configuration->language == language;
  Str obstacle = is_known ? NULL
                          : toolchain_obstacle(evidence->project->toolchain, language, unit,
                                               subject_of(evidence, unit)->platform);
  if (obstacle && is_required)
    ledger_note(evidence->ledger,
                (Obligation){CHECK_ALONE, unit->path, configuration_get(language, NULL), true,
                             BLOCKED(obstacle, NULL)});
  else if (obstacle)
    waive(evidence, unit, language,
          str_f("their branches for %s were not compiled, for want of its toolkit",
                language_title(language)));
  if (obstacle || is_known)
    return;
  list_add(passes->pending, alone_new(unit, language, NULL));
  if (!is_required)
    map_add(passes->offered, list_last(passes->pending));
}

static bool reads_sycl_device_test(const Compilation *host) {
  EACH (Reading *, reading, readings_of(host->trace))
    if (reading_uses(reading, str("__SYCL_DEVICE_ONLY__")))
      return true;
  EACH_FACT (Launch, launch, host->facts, launches)
    return launch != NULL;
  return false;
}

/* Where nothing asks which pass it is and nothing is launched, SYCL's two passes are one. */
static void ask_device_pass(Passes *passes, const Compilation *host) {
  Language device = language_device_pass(host->configuration->language);
  if (device == LANGUAGE_SYCL_DEVICE && !reads_sycl_device_test(host))
    return;
  const Implementation *sycl =
      device == LANGUAGE_SYCL_DEVICE ? implementation_get(passes->evidence->project) : NULL;
  if (sycl && sycl->found && !sycl->has_extension_names)
    waive(passes->evidence, host->unit, device,
          str("SYCL's device pass is made only with DPC++'s headers"));
  else if (device)
    ask(passes, host->unit, device, true);
}

/* A header that builds on one with extern "C" has that one's users. */
static bool has_cxx_users(const Passes *passes, const Compilation *as_c) {
  const Project *project = passes->evidence->project;
  const Unit *unit = as_c->unit;
  EACH (const Entry *, entry, as_c->trace->entries)
    if (project_checks(project, entry->path) && signs_in(entry->path) & SIGN_FOR_C)
      return true;
  return map_has(passes->read_as_cxx, unit->path) || unit->includers & 1U << LANGUAGE_CXX ||
         list_has(project->settings->with, str("std")) ||
         language_serves_cxx(project, passes->evidence->outside, unit) ||
         signs_in_any(as_c->focus) & SIGN_TESTS_CXX;
}

static void ask_further(Passes *passes, const Compilation *clean) {
  const Project *project = passes->evidence->project;
  const Unit *unit = clean->unit;
  Language language = clean->configuration->language;
  ask_device_pass(passes, clean);
  if (language >= LANGUAGE_CUDA && !unit->language && unit->includers & 1U << LANGUAGE_CXX)
    ask(passes, unit, LANGUAGE_CXX, true);
  if (unit->kind != UNIT_HEADER || unit->language || language >= LANGUAGE_SYCL_DEVICE)
    return;
  if (language == LANGUAGE_C && has_cxx_users(passes, clean))
    ask(passes, unit, language_cxx_of(project, unit), true);
  if (flags_language(project->settings->flags))
    return;
  EACH (const void *, each, language_offers(project, unit, clean->trace, clean->focus))
    ask(passes, unit, GPOINTER_TO_INT(each),
        GPOINTER_TO_INT(each) == (int)flags_includer(unit->flags));
}

/* A branch that stops, or that asks for a header which is not here, is no offer on this machine.
 * And a C header may refuse C++. */
static bool is_withdrawn(const Passes *passes, const Compilation *compilation) {
  const Error *first = list_first(compilation->errors);
  FaultKind kind = first ? first->diag->kind : FAULT_OTHER;
  const Directive *test =
      kind == FAULT_ERROR_DIRECTIVE && first->diag->at.file == compilation->unit->path
          ? text_branch_at(text_get(first->diag->at.file), first->diag->at.line)
          : NULL;
  if (test && !test->earlier && directive_tested(test)->len == 1 &&
      directive_mentions(test, str("__cplusplus")) &&
      macro_is_tested_for_presence(test, list_first(directive_tested(test))))
    return true;
  return map_has(passes->offered, compilation) &&
         (kind == FAULT_MISSING_INCLUDE || kind == FAULT_ERROR_DIRECTIVE);
}

/* Code may be for newer GPUs only: it says so, or the very line that fails compiles there. A branch
   for older ones that is broken is a fault all the same. */
static bool needs_newer(const Compilation *failed, const Compilation *newer) {
  EACH (const Error *, error, failed->errors)
    if (error->diag->kind == FAULT_ERROR_DIRECTIVE)
      break;
    else if (!compilation_reads(newer, error->diag->at))
      return false;
  return newer->clean;
}

static const Compilation *with_fitting_architecture(Passes *passes,
                                                    const Compilation *compilation) {
  const Unit *unit = compilation->unit;
  Toolchain *toolchain = passes->evidence->project->toolchain;
  Language language = compilation->configuration->language;
  if (!language_is_device(language) || !compilation->errors->len ||
      toolchain_architectures(toolchain, language, unit->flags)->len)
    return compilation;
  Subject *subject = subject_of(passes->evidence, unit);
  const Variant *before = subject->platform;
  EACH (Str, name, architectures_newer(language, toolchain_cuda_version(toolchain, unit->flags))) {
    Compilation *newer = alone_new(unit, language, NULL);
    subject->platform = variant_plus(before, choice_of_platform(CHOICE_ARCHITECTURE, name));
    alone_compile(passes->compiler, list_of(newer, NULL));
    if (needs_newer(compilation, newer)) {
      waive(passes->evidence, unit, language,
            str_f("not for %s, and so checked for %s", architecture_default(language), name));
      return newer;
    }
  }
  subject->platform = before;
  return compilation;
}

void passes_add(Evidence *evidence, Compiler *compiler) {
  Passes passes = {
      .evidence = evidence, .compiler = compiler, .read_as_cxx = map_new(), .offered = map_new()};
  EACH (const Compilation *, each, evidence->compilations)
    if (each->unit->kind == UNIT_HEADER && each->configuration->language != LANGUAGE_C)
      EACH (const Entry *, entry, each->trace->entries)
        map_add(passes.read_as_cxx, entry->path);
  for (guint done = 0; done < evidence->compilations->len;) {
    passes.pending = list_new();
    for (; done < evidence->compilations->len; done++)
      if (((const Compilation *)evidence->compilations->pdata[done])->clean)
        ask_further(&passes, evidence->compilations->pdata[done]);
    alone_compile(compiler, passes.pending);
    newer_standards_adopt(evidence, compiler, passes.pending);
    List *kept = list_new();
    EACH (const Compilation *, each, passes.pending)
      if (is_withdrawn(&passes, each))
        waive(evidence, each->unit, each->configuration->language,
              str_f("their branches for %s stop on this machine",
                    language_title(each->configuration->language)));
      else
        list_add(kept, with_fitting_architecture(&passes, each));
    alone_examine(evidence, compiler, kept);
  }
}
