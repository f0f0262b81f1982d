#include "checker/schedule/alone/passes.h"

#include "checker/project/toolchain/architectures.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/alone/newer_standards.h"
#include "rules/policy/platform_excuses.h"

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

static const Compilation *with_fitting_architecture(Evidence *evidence, Compiler *compiler,
                                                    const Compilation *compilation) {
  const Unit *unit = compilation->unit;
  Toolchain *toolchain = evidence->project->toolchain;
  Language language = compilation->configuration->language;
  if (!language_is_device(language) || !compilation->errors->len ||
      toolchain_architectures(toolchain, language, unit->flags)->len)
    return compilation;
  Subject *subject = subject_edit(evidence, unit);
  const Variant *before = subject->platform;
  EACH (Str, name, architectures_newer(language, toolchain_cuda_version(toolchain, unit->flags))) {
    Compilation *newer = alone_new(unit, language, NULL);
    subject->platform = variant_plus(before, choice_of_platform(CHOICE_ARCHITECTURE, name));
    alone_compile(compiler, list_of(newer, NULL));
    if (needs_newer(compilation, newer)) {
      Str reason = str_f("not for %s, and so checked for %s", architecture_default(language), name);
      ledger_note(evidence->ledger, (Obligation){.check = CHECK_ALONE,
                                                 .file = unit->path,
                                                 .configuration = newer->configuration,
                                                 .outcome = WAIVED(WAIVER_ROLE, reason)});
      return newer;
    }
  }
  subject->platform = before;
  return compilation;
}

void passes_add(Evidence *evidence, Compiler *compiler, const List *due) {
  List *compilations = list_new(), *kept = list_new();
  EACH (const Due *, each, due)
    list_add(compilations,
             alone_new(each->from->unit, each->obligation->configuration->language, NULL));
  alone_compile(compiler, compilations);
  newer_standards_adopt(evidence, compiler, compilations);
  EACH (const Due *, each, due) {
    const Compilation *compilation = compilations->pdata[each_index];
    Outcome excuse = excuse_for_language(compilation, each->is_offered);
    if (excuse.state)
      obligation_close(each->obligation, excuse);
    else
      list_add(kept, with_fitting_architecture(evidence, compiler, compilation));
  }
  alone_examine(evidence, compiler, kept);
}
