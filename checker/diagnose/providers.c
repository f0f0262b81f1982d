#include "checker/diagnose/providers.h"

#include "checker/diagnose/blame.h"
#include "checker/ledger/errors.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/toolchain/vendors.h"

enum { CANDIDATE_LIMIT = 3 };

typedef struct {
  Fault *fault;
  Str operand;
  const Compilation *compilation;
} Attempt;

static bool is_of_std(const Diag *diag) {
  EACH (Str, word, list_split(diag->scope ? diag->scope : diag->name ? diag->name : "", " "))
    if (str_in(word, "std") || g_str_has_prefix(word, "std::"))
      return true;
  return false;
}

static List *candidates(const Evidence *evidence, const Fault *fault) {
  const Unit *victim = fault->compilation->unit;
  Str name = error_bare_name(fault->name);
  List *own = list_new(), *found = list_new(), *circular = list_new();
  EACH (const Unit *, unit, evidence_declarers(evidence, name))
    list_add_once(own, unit);
  EACH (const MacroSite *, site, blame_macro_sites(evidence->project, name)) {
    const Unit *unit = project_unit(evidence->project, site->text->path);
    if (unit && unit->operand && subject_of(evidence, unit)->role != ROLE_PART &&
        site->directive->kind == DIRECTIVE_DEFINE)
      list_add_once(own, unit);
  }
  bool in_std = is_of_std(fault->diag);
  EACH (Str, header,
        vendor_providers(name, subject_of(evidence, victim)->language == LANGUAGE_C, in_std))
    list_add(found, str_f("<%s>", header));
  if (!in_std)
    EACH (const Unit *, unit, own)
      if (unit != victim && unit->path != fault->at.file &&
          inclusions_depend_on_system(evidence->inclusions, unit->path) <=
              inclusions_depend_on_system(evidence->inclusions, victim->path))
        list_add(list_has(unit->own_files, fault->at.file) ? circular : found, unit->operand);
  return list_concat(found, circular);
}

static Attempt *attempt(Compiler *compiler, Fault *fault, Str operand) {
  Compilation *compilation = COPY(*fault->compilation);
  Job job = *compilation->job;
  List *includes = list_copy(job.includes);
  g_ptr_array_insert(includes, (int)includes->len - 1, (void *)operand);
  job.includes = includes;
  compiler_ask_job(compiler, compilation, &job, NULL);
  Attempt each = {.fault = fault, .operand = operand, .compilation = compilation};
  return COPY(each);
}

static bool helped(const Attempt *attempt) {
  const Fault *fault = attempt->fault;
  EACH (const Error *, error, attempt->compilation->errors)
    if (place_compare(&error->diag->at, &fault->diag->at) == 0
            ? error->diag->text == fault->diag->text
            : (error->name == fault->name && error->diag->at.file == fault->diag->at.file) ||
                  (error->diag->at.file &&
                   !facts_reach(fault->compilation->facts, error->diag->at.file)))
      return false;
  return !attempt->compilation->facts->failure;
}

void providers_find(Compiler *compiler, const List *faults) {
  List *attempts = list_new();
  EACH (Fault *, fault, faults) {
    if (fault->kind != FAULT_MISSING_NAME || fault->provider || !fault->name ||
        fault->compilation->units->len > 1 || fault->compilation->job->source ||
        fault->compilation->job->command)
      continue;
    EACH (Str, operand, candidates(compiler->evidence, fault))
      if (operand_index < CANDIDATE_LIMIT)
        list_add(attempts, attempt(compiler, fault, operand));
  }
  compiler_finish(compiler);
  EACH (const Attempt *, each, attempts)
    if (!each->fault->provider && helped(each))
      each->fault->provider = each->operand;
}
