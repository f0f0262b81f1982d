#include "checker/schedule/pairs/conflicts.h"

#include "checker/diagnose/causes.h"
#include "checker/diagnose/narrow.h"
#include "checker/diagnose/providers.h"
#include "checker/ledger/errors.h"
#include "checker/ledger/faults.h"
#include "checker/ledger/layouts.h"
#include "checker/obligations/pairs.h"
#include "checker/schedule/pairs/misfits.h"
#include "rules/policy/pair_excuses.h"

static Str clash_key(const Error *clash) {
  return str_f("%s %s %s", clash->name, clash->diag->at.file, clash->other.file);
}

static Str type_key(const Layout *layout) { return str_f("%s %s", layout->at.file, layout->name); }

Conflicts *conflicts_new(Evidence *evidence, Compiler *compiler) {
  Conflicts conflicts = {.evidence = evidence,
                         .compiler = compiler,
                         .forbidden = list_new(),
                         .examined = map_new(),
                         .known = map_new(),
                         .definers = map_new()};
  EACH (const Compilation *, alone, evidence->compilations)
    if (alone->unit->kind == UNIT_HEADER && alone->clean)
      EACH (const Error *, clash, alone->clashes)
        map_add(conflicts.known, clash_key(clash));
  return COPY(conflicts);
}

void conflicts_forbid(Conflicts *conflicts, const List *units, const Configuration *configuration,
                      Outcome outcome) {
  ForbiddenSequence sequence = {.units = units, .configuration = configuration, .outcome = outcome};
  list_add(conflicts->forbidden, COPY(sequence));
}

unsigned conflicts_wants(const Conflicts *conflicts) {
  unsigned needs = conflicts->evidence->needs;
  return WANT_NAMES | (needs & NEED_LAYOUTS ? WANT_LAYOUTS : 0) |
         (needs & NEED_DEFINITIONS ? WANT_DEFINITIONS : 0);
}

Outcome conflicts_blocked_by(const Conflicts *conflicts, const Fault *fault) {
  return BLOCKED(
      fault_describe(conflicts->evidence->project, "some of its pairs do not compile", fault),
      fault);
}

static Fault *record(Conflicts *conflicts, const Fault *cause) {
  Fault *fault = faults_add(conflicts->evidence, cause);
  if (cause->kind == FAULT_REDEFINITION)
    EACH (const Site *, error, cause->errors)
      if (!error->follows) {
        map_set(map_map(conflicts->definers, error->name), error->at.file, fault);
        map_set(map_map(conflicts->definers, error->name), error->other.file, fault);
      }
  return fault;
}

/* Whether one of the pair's headers has an error of its own on that line. */
static bool is_broken_line(const Evidence *evidence, const Compilation *pair, Place at) {
  EACH (const Unit *, unit, pair->units) {
    const Compilation *alone = alone_in(evidence, pair, unit);
    if (alone && errors_have(alone->errors, &(Error){.diag = &(Diag){.at = at}}))
      return true;
  }
  return false;
}

/* A header that does not compile gets further after some others, to errors of its own. Without one
   of its includes, any of its lines can be misread. */
static bool is_between_headers(const Evidence *evidence, const Fault *cause) {
  const Compilation *pair = cause->compilation;
  EACH (const Error *, error, pair->errors)
    if (error->diag->kind == FAULT_MISSING_INCLUDE)
      return false;
  if (!cause->macro)
    return cause->kind == FAULT_REDEFINITION && cause->other.file != cause->at.file &&
           !is_broken_line(evidence, pair, cause->at) &&
           !is_broken_line(evidence, pair, cause->other);
  const Compilation *first = alone_in(evidence, pair, list_first(pair->units));
  return cause->diag->kind != FAULT_MISSING_NAME && (!first || compilation_reads(first, cause->at));
}

static void examine_errors(Conflicts *conflicts, const Compilation *compilation) {
  const Evidence *evidence = conflicts->evidence;
  bool has_broken_unit = false;
  EACH (const Unit *, unit, compilation->units)
    has_broken_unit |=
        alone_in(evidence, compilation, unit) && !alone_in(evidence, compilation, unit)->clean;
  List *faults = list_new();
  EACH (const Fault *, cause,
        causes_of(evidence, compilation,
                  errors_new_together(evidence, compilation, compilation->errors)))
    if (!has_broken_unit || is_between_headers(evidence, cause))
      list_add(faults, record(conflicts, cause));
  providers_find(conflicts->compiler, faults);
  const Fault *first = list_first(faults);
  if (!first)
    EACH (const Unit *, unit, compilation->units)
      if (alone_in(evidence, compilation, unit) && alone_in(evidence, compilation, unit)->blocker)
        first = alone_in(evidence, compilation, unit)->blocker;
  conflicts_forbid(conflicts, compilation->units, compilation->configuration,
                   conflicts_blocked_by(conflicts, first));
  ((ForbiddenSequence *)list_last(conflicts->forbidden))->was_parsed = true;
}

static void compare_layouts(Conflicts *conflicts, const Compilation *compilation,
                            const Compilation *alone) {
  /* Under other macros than the header's own compilation, it is the macros that differ. */
  if (!alone || !alone->clean ||
      !pairs_is_exact(conflicts->evidence, alone, compilation->job->variant) ||
      !layouts_compare(compilation, alone))
    return;
  alone = misfit_in_same_standard(conflicts->compiler, compilation, alone);
  EACH (const Drift *, drift, layouts_compare(compilation, alone)) {
    map_add(conflicts->known, type_key(drift->usual));
    list_add(conflicts->evidence->drifts, drift);
  }
}

static bool changes_a_layout(const Evidence *evidence, const Compilation *compilation) {
  EACH (const Unit *, unit, compilation->units)
    if (alone_in(evidence, compilation, unit) &&
        layouts_compare(compilation, alone_in(evidence, compilation, unit)))
      return true;
  return false;
}

/* The report lists it also where a budget has closed the pair. */
static void waive(Conflicts *conflicts, const List *units, const Configuration *configuration,
                  Outcome outcome) {
  conflicts_forbid(conflicts, units, configuration, outcome);
  ledger_note(conflicts->evidence->ledger,
              (Obligation){.check = CHECK_PAIRS,
                           .file = ((const Unit *)list_first(units))->path,
                           .configuration = configuration,
                           .outcome = outcome});
}

/* If what the compilation shows is no fault of its headers, keeps them apart from now on. */
static bool is_excused(Conflicts *conflicts, const Compilation *compilation) {
  const Evidence *evidence = conflicts->evidence;
  bool fails = !compilation->clean || compilation->clashes->len;
  Outcome excuse = fails ? excuse_for_pair(evidence, compilation) : (Outcome){0};
  if (excuse.state) {
    waive(conflicts, compilation->units, compilation->configuration, excuse);
    return true;
  }
  if (!fails && !(has_mixed_flags(compilation) && changes_a_layout(evidence, compilation)))
    return false;
  Misfit misfit = misfit_find(conflicts->compiler, compilation);
  EACH (const List *, units, misfit.sequences)
    waive(conflicts, units, compilation->configuration, WAIVED(WAIVER_ROLE, misfit.reason));
  return misfit.reason;
}

void conflicts_examine(Conflicts *conflicts, const Compilation *compilation) {
  Evidence *evidence = conflicts->evidence;
  const Configuration *configuration = compilation->configuration;
  if (!map_add(conflicts->examined, compilation->job))
    return;
  if (compilation->facts->failure) {
    const Unit *first = list_first(compilation->units);
    Outcome outcome = BLOCKED(str_f("after %s, %s", project_spell(evidence->project, first->path),
                                    compilation->facts->failure),
                              NULL);
    ledger_note(evidence->ledger, (Obligation){.check = CHECK_PAIRS,
                                               .file = compilation->unit->path,
                                               .configuration = configuration,
                                               .required = true,
                                               .outcome = outcome});
    conflicts_forbid(conflicts, compilation->units, configuration, outcome);
    return;
  }
  EACH (const Error *, clash, compilation->clashes)
    map_add(conflicts->known, clash_key(clash));
  if (is_excused(conflicts, compilation))
    return;
  if (compilation->clean)
    list_add(evidence->clean_pairs, compilation);
  else
    examine_errors(conflicts, compilation);
  EACH (const Fault *, cause,
        causes_of(evidence, compilation,
                  errors_new_together(evidence, compilation, compilation->clashes)))
    record(conflicts, cause);
  if (compilation->clean)
    EACH (const Unit *, unit, compilation->units)
      compare_layouts(conflicts, compilation, alone_in(evidence, compilation, unit));
}

/* The macro clashes and changed layouts in it that are not yet known. */
static List *find_symptoms(const Conflicts *conflicts, const Compilation *order,
                           const List *members) {
  List *symptoms = list_new();
  Map *seen = map_new();
  EACH (const Error *, clash, order->clashes) {
    Symptom symptom = {.clash = clash};
    if (!map_has(conflicts->known, clash_key(clash)) &&
        map_add(seen, str_f("%s %s", clash->diag->at.file, clash->other.file)))
      list_add(symptoms, COPY(symptom));
  }
  EACH (const Compilation *, member, members)
    EACH (const Drift *, drift, layouts_compare(order, member)) {
      Symptom symptom = {.usual = drift->usual, .owner = member};
      if (!map_has(conflicts->known, type_key(drift->usual)) && map_add(seen, member))
        list_add(symptoms, COPY(symptom));
    }
  return symptoms;
}

void conflicts_examine_order(Conflicts *conflicts, const Compilation *order, const List *members) {
  if (!order->clean)
    EACH (const Compilation *, least, narrow_errors(conflicts->compiler, order))
      conflicts_examine(conflicts, least);
  for (List *symptoms; order->clean && (symptoms = find_symptoms(conflicts, order, members))->len;)
    EACH (const Compilation *, least, narrow(conflicts->compiler, order, symptoms)) {
      const Symptom *symptom = symptoms->pdata[least_index];
      if (!least)
        continue;
      map_add(conflicts->known,
              symptom->clash ? clash_key(symptom->clash) : type_key(symptom->usual));
      conflicts_examine(conflicts, least);
      /* The type's header may have come in through another. */
      if (symptom->owner && !list_has(least->units, symptom->owner->unit) &&
          !has_mixed_flags(least) &&
          variant_includes(least->job->variant, symptom->owner->job->variant))
        compare_layouts(conflicts, least, symptom->owner);
    }
}
