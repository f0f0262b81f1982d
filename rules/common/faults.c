#include "rules/common/faults.h"

#include "checker/ledger/errors.h"
#include "checker/ledger/faults.h"
#include "rules/common/discovered.h"
#include "rules/common/includes.h"

bool fault_is_unavailable(const Project *project, const Fault *fault) {
  return project_guesses(project, fault->compilation->configuration->variant) &&
         (fault->kind == FAULT_ERROR_DIRECTIVE ||
          (fault->outside_header_missing && !discovered_lacks_own_file(project, fault)) ||
          fault->diag->detail == DETAIL_FOREIGN_KEYWORD ||
          /* An assertion that fails on another GPU does what #error would. */
          (fault->diag->detail == DETAIL_ASSERTION &&
           fault->compilation->configuration->variant->architecture));
}

/* Whether the report's list of unavailable settings says all that there is to say. */
static bool needs_no_finding(const Project *project, const Fault *fault) {
  return fault_is_unavailable(project, fault) &&
         (fault->kind == FAULT_ERROR_DIRECTIVE || !discovered_doubt(project, fault));
}

static int compare_define_counts(const void *a, const void *b) {
  return COMPARE(((const Fault *)a)->compilation->configuration->variant->count,
                 ((const Fault *)b)->compilation->configuration->variant->count);
}

List *faults_unavailable(const Evidence *evidence) {
  List *all = list_new(), *least = list_new();
  EACH (const Fault *, fault, evidence->faults)
    if (fault_is_unavailable(evidence->project, fault))
      list_add_all(all, fault->sightings);
  EACH (const Fault *, sighting, list_sort(all, compare_define_counts)) {
    bool is_known = false;
    EACH (const Fault *, known, least)
      is_known |= variant_includes(sighting->compilation->configuration->variant,
                                   known->compilation->configuration->variant);
    if (!is_known)
      list_add(least, sighting);
  }
  return least;
}

bool faults_rule_out(const Evidence *evidence, const Unit *unit, const Variant *variant) {
  EACH (const Compilation *, each, subject_of(evidence, unit)->compilations)
    if (each->blocker && each->blocker->kind == FAULT_ERROR_DIRECTIVE &&
        variant_includes(variant, each->configuration->variant) &&
        fault_is_unavailable(evidence->project, each->blocker))
      return true;
  return false;
}

static const char *rule_for(const Fault *fault) {
  bool is_of_platform = fault->compilation->units->len == 1 &&
                        variant_has_platform(fault->compilation->configuration->variant);
  if (is_of_platform && fault->kind == FAULT_REDEFINITION)
    return "target-breakage";
  switch (fault->kind) {
  case FAULT_REENTRY:
    return "missing-guard";
  case FAULT_VANISHED:
    return "guard-collision";
  case FAULT_REDEFINITION:
    return "redefinition";
  case FAULT_MACRO_REDEFINITION:
    return "macro-redefinition";
  case FAULT_DEVICE_CALL:
    return "device-call";
  default:
    if (fault->compilation->units->len > 1)
      return "include-conflict";
    if (is_of_platform)
      return "target-breakage";
    return fault->compilation->configuration->variant->count ? "feature-breakage"
                                                             : "not-self-contained";
  }
}

List *faults_for(const Evidence *evidence, const Rule *rule) {
  List *faults = list_new();
  EACH (const Fault *, fault, evidence->faults)
    if (str_in(rule->info.id, rule_for(fault)) && !needs_no_finding(evidence->project, fault))
      list_add(faults, fault);
  return faults;
}

Str compilation_header(const Evidence *evidence, const Compilation *compilation, guint index) {
  return project_spell(evidence->project, ((const Unit *)compilation->units->pdata[index])->path);
}

Str compilation_condition(const Evidence *evidence, const Compilation *compilation) {
  bool foreign = false;
  EACH (const Unit *, unit, compilation->units)
    foreign |= unit->kind != UNIT_VENDOR &&
               subject_of(evidence, unit)->language != compilation->configuration->language;
  const Variant *target = variant_difference(subject_target(evidence, compilation->unit),
                                             compilation->configuration->variant);
  return str_f("%s%s%s", variant_describe(target),
               foreign && !compilation->configuration->variant->standard
                   ? str_f(" as %s", language_title(compilation->configuration->language))
                   : "",
               variant_describe(compilation->configuration->variant));
}

bool compilation_is_doubtful(const Evidence *evidence, const Compilation *compilation) {
  const Variant *variant = compilation->configuration->variant;
  return project_guesses(evidence->project, variant) > 1 ||
         project_guesses_platform(evidence->project, variant);
}

/* Those under which its header has the same error, or on which the fault was seen. */
static List *platforms_broken(const Evidence *evidence, const Fault *fault) {
  List *broken = list_new(), *shown = list_new();
  EACH (const Fault *, sighting, fault->sightings)
    list_add(shown, sighting->compilation);
  EACH (const Compilation *, each, subject_of(evidence, fault->compilation->unit)->compilations)
    if (errors_have(each->errors, &(Error){.diag = fault->diag, .other = fault->other}))
      list_add(shown, each);
  /* A fault of the default is one of every guessed standard too, which is not worth saying. */
  EACH (const Compilation *, each, shown)
    if (!project_guesses_platform(evidence->project, each->configuration->variant) ||
        project_guesses_platform(evidence->project, fault->compilation->configuration->variant))
      list_add_once(broken, variant_platform(each->configuration->variant));
  return broken;
}

/* Whatever brings in one side of a clash has it too. */
static void add_includers_of_sides(const Evidence *evidence, Finding *finding, const Fault *fault) {
  const Configuration *configuration = fault->compilation->configuration;
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *alone =
        alone_nearest(evidence, unit, configuration->language, configuration->variant);
    if (!alone || unit->kind != UNIT_HEADER)
      continue;
    bool has_this = facts_entry(alone->trace, fault->at.file),
         has_other = facts_entry(alone->trace, fault->other.file);
    if (has_this != has_other &&
        project_ships(evidence->project, has_this ? fault->at.file : fault->other.file))
      list_add_once(finding->affected, unit->path);
  }
}

void fault_attach(const Evidence *evidence, Finding *finding, const Fault *fault) {
  EACH (const Unit *, unit, list_concat(fault->affected, fault->compilation->units))
    if (unit->kind != UNIT_VENDOR)
      list_add_once(finding->affected, unit->path);
  if (fault_is_clash(fault) && fault->compilation->units->len > 1)
    add_includers_of_sides(evidence, finding, fault);
  list_add(finding->causes, fault);
  EACH (const Site *, error, fault->errors)
    list_add_once(finding->words, fault->macro ? fault->macro : error->name);
  if (finding->job)
    return;
  finding->fault = fault;
  finding->job = fault->compilation->job;
  if (!finding->includes->len)
    finding_trigger(finding, evidence->project, fault->compilation);
  finding->is_guess = compilation_is_doubtful(evidence, fault->compilation);
  finding->platforms = platforms_broken(evidence, fault);
  if (fault->diag->option && !fault->compilation->job->command)
    finding->reproduce_flag = str_f("-Werror=%s%s", fault->diag->option + strlen("-W"),
                                    fault->diag->in_system_header ? " -Wsystem-headers" : "");
}

/* The file whose coming first, or whose way of including the error's file, brings the error about.
 */
static Str culprit_of(const Evidence *evidence, const Fault *sighting, Str file) {
  const Compilation *shown = sighting->compilation;
  if (sighting->macro || sighting->other.file)
    return sighting->macro ? sighting->at.file : sighting->other.file;
  if (shown->units->len > 1)
    return ((const Unit *)list_first(shown->units))->path;
  const Compilation *alone =
      alone_nearest(evidence, project_unit(evidence->project, file), shown->configuration->language,
                    shown->configuration->variant);
  return file != shown->unit->path && alone && alone->clean ? shown->unit->path : NULL;
}

/* An error that may follow from another counts too: a new one would else pass with the old. */
static void add_error_parts(const Evidence *evidence, Finding *finding, const Fault *sighting) {
  EACH (const Site *, error, sighting->errors) {
    Part part = {.at = error->at, .name = error->name, .message = error->message};
    if (sighting->macro && !error->follows) {
      bool breaks_own = project_owns(evidence->project, error->other.file);
      part = (Part){.at = breaks_own ? error->other : sighting->at,
                    .name = sighting->macro,
                    .also = sighting->at};
      part.message = str_f("it breaks %s too", project_spell(evidence->project, error->other.file));
    } else if (error->follows && (sighting->macro || sighting->outside_header_missing)) {
      continue;
    }
    part.after = culprit_of(evidence, sighting, part.at.file);
    if (part.after == part.at.file)
      part.after = NULL;
    if (!part.also.file && !error->follows)
      part.also = sighting->other;
    finding_part(finding, part, sighting->compilation->job->variant);
  }
}

Finding *fault_finding(const Evidence *evidence, List *findings, const Fault *fault, Str message) {
  Finding *finding = finding_add(findings, fault->at, NULL, message);
  fault_attach(evidence, finding, fault);
  const Site *first = list_first(fault->errors);
  finding_mark(finding, fault->at, fault->macro ? fault->macro : first->name);
  finding_relate(finding, fault->diag->at, fault->diag->text);
  EACH (const Site *, note, fault->notes)
    finding_relate(finding, note->at, note->message);
  bool hides_others = (fault->blocks || fault->compilation->configuration->variant->count) &&
                      !fault->outside_header_missing;
  EACH (const Site *, error, fault->errors)
    if (!fault->macro && (error->at.file == fault->at.file ? hides_others : !error->follows)) {
      finding_mark(finding, error->at, error->name);
      if (!error->follows && finding->related->len < RELATED_LIMIT)
        finding_relate(finding, error->at, error->message);
    }
  EACH (const Fault *, sighting, fault->sightings) {
    add_error_parts(evidence, finding, sighting);
    EACH (const Site *, error, sighting->errors)
      if (fault->macro && !error->follows && error->other.file != fault->diag->at.file &&
          finding->related->len < RELATED_LIMIT)
        finding_relate(finding, error->other, error->message);
  }
  return finding;
}

Finding *breakage_finding(const Evidence *evidence, List *findings, const Fault *fault) {
  const Compilation *compilation = fault->compilation;
  Finding *finding =
      fault_finding(evidence, findings, fault,
                    str_f("%s does not compile%s: %s", compilation_header(evidence, compilation, 0),
                          compilation_condition(evidence, compilation), fault->text));
  finding->is_guess = project_guesses(evidence->project, compilation->configuration->variant) > 0;
  return finding;
}

/* All that one setting leaves for its user to supply is one thing to look into. */
static bool have_one_setting(const Fault *a, const Fault *b) {
  return a->compilation->configuration->variant == b->compilation->configuration->variant;
}

static void make_note(Finding *finding, Str doubt) {
  Str macro =
      ((const Choice *)list_last(finding->fault->compilation->configuration->variant->choices))
          ->name;
  finding->is_note = true;
  finding->help = str_f("%s. If it should compile as it is, declare %s under 'features' in "
                        ".hdrcheck.yaml; if not, give it 'vary: false' there",
                        doubt, macro);
}

void breakages_fold(const Evidence *evidence, List *findings,
                    bool (*have_one_cause)(const Fault *, const Fault *)) {
  List *notes = list_new();
  EACH (Finding *, finding, list_copy(findings)) {
    Str doubt = discovered_doubt(evidence->project, finding->fault);
    if (doubt) {
      make_note(finding, doubt);
      g_ptr_array_remove(findings, finding);
      list_add(notes, finding);
    }
  }
  findings_fold(findings, have_one_cause);
  EACH (Finding *, finding, findings)
    includes_advise(evidence, finding);
  findings_fold(notes, have_one_setting);
  list_add_all(findings, notes);
}
