/* Finds the header that declares a missing name, and proves it with a parse. */
#include "checker/diagnose/blame.h"
#include "checker/project/vendors.h"
#include "checker/schedule/stages.h"
#include "checker/schedule/trials.h"
#include "checker/source/outline.h"

enum { CANDIDATE_LIMIT = 3 };

typedef struct {
  Fault *fault;
  Str operand;
  Scene *scene;
} Attempt;

/* `vector` of `const std::vector<int>`. */
static Str bare_name(Str name) {
  Str type = str_n(name, strcspn(name, "<[*&"));
  Str last = list_last(list_split(type, " "));
  return last ? scope_leaf(last) : name;
}

static List *candidates(Explorer *explorer, const Fault *fault) {
  const Unit *victim = list_first(fault->scene.units);
  Str name = bare_name(fault->name);
  List *own = list_new(), *found = list_new(), *circular = list_new();
  EACH (const Unit *, unit, trials_declaring(explorer, name))
    list_add_once(own, unit);
  EACH (const Site *, site, blame_macro_sites(explorer, name)) {
    const Unit *unit = project_unit(explorer->project, site->at.file);
    if (unit && unit->operand && !unit->is_private && str_in(site->message, "define"))
      list_add_once(own, unit);
  }
  bool in_std = strstr(fault->diag->text, "'std") || strstr(fault->diag->text, " std::");
  EACH (Str, header, vendor_providers(name, victim->language == LANGUAGE_C, in_std))
    list_add(found, str_f("<%s>", header));
  EACH (const Unit *, unit, in_std ? NULL : own)
    if (unit != victim && unit->path != fault->at.file)
      list_add(list_has(unit->own_files, fault->at.file) ? circular : found, unit->operand);
  return list_concat(found, circular);
}

static Attempt *attempt(Explorer *explorer, Fault *fault, Str operand) {
  Attempt each = {fault, operand, COPY(fault->scene)};
  Job job = *fault->scene.job;
  List *includes = list_copy(job.includes);
  g_ptr_array_insert(includes, (int)includes->len - 1, (void *)operand);
  job.includes = includes;
  scene_ask_job(explorer, each.scene, &job, NULL);
  return COPY(each);
}

static bool helped(Explorer *explorer, const Attempt *attempt) {
  const Fault *fault = attempt->fault;
  const List *errors = errors_of(explorer, attempt->scene->facts);
  EACH (const Error *, error, errors)
    if ((error->name == fault->name && error->diag->at.file == fault->diag->at.file) ||
        (error->diag->at.file && !facts_reach(fault->scene.facts, error->diag->at.file)))
      return false;
  return !attempt->scene->facts->failure;
}

void providers_find(Explorer *explorer, const List *faults) {
  List *attempts = list_new();
  EACH (Fault *, fault, faults) {
    if (fault->kind != FAULT_MISSING_NAME || fault->provider || !fault->name ||
        fault->scene.units->len > 1 || fault->scene.job->source)
      continue;
    EACH (Str, operand, candidates(explorer, fault))
      if (operand_index < CANDIDATE_LIMIT)
        list_add(attempts, attempt(explorer, fault, operand));
  }
  scenes_finish(explorer);
  EACH (const Attempt *, each, attempts)
    if (!each->fault->provider && helped(explorer, each))
      each->fault->provider = each->operand;
}
