#include "checker/obligations/files.h"

#include "checker/project/tree/files.h"

static void note_file(Evidence *evidence, Str path, Outcome outcome) {
  ledger_note(
      evidence->ledger,
      (Obligation){.check = CHECK_ALONE, .file = path, .required = true, .outcome = outcome});
}

void files_list_obligations(Evidence *evidence) {
  const Project *project = evidence->project;
  EACH (const Remark *, remark, project->unreadable)
    note_file(evidence, remark->file, BLOCKED(remark->reason, NULL));
  EACH (const Remark *, remark, project->skipped)
    note_file(evidence, remark->file, WAIVED(WAIVER_CONFIGURATION, remark->reason));
  if (!(evidence->needs & NEED_ALONE))
    return;
  EACH (Str, path, map_keys(project->files))
    if (!files_is_source(path) || (project_unit(project, path) && evidence->needs & NEED_SOURCES))
      note_file(evidence, path, (Outcome){0});
}

/* By file: a compilation of another unit that entered it, a clean one if there is any. */
static Map *find_includers(const Evidence *evidence) {
  Map *includers = map_new();
  EACH (const Compilation *, each, evidence->compilations) {
    if (each->same_as)
      continue;
    EACH (const Entry *, entry, each->trace->entries)
      if (entry->path != each->unit->path && (each->clean || !map_has(includers, entry->path)))
        map_set(includers, entry->path, each);
  }
  return includers;
}

/* For a part, a fragment or a header for another system. What blocks an includer is on record under
   the includer's name. */
static Outcome outcome_through(const Compilation *includer, const Subject *subject) {
  if (includer && includer->clean)
    return INFERRED(INFERENCE_IN_INCLUDER);
  if (subject->role == ROLE_OTHER_SYSTEM)
    return WAIVED(WAIVER_ROLE, str_f("not compiled, as they are %s", subject->role_reason));
  if (includer)
    return WAIVED(WAIVER_ROLE, str("only included by headers that do not compile"));
  return WAIVED(WAIVER_ROLE, str("meant to be included by other files, and entered by no parse"));
}

/* What becomes of the parse itself is a further obligation, in its language. */
static Outcome outcome_alone(const Compilation *alone) {
  if (!alone)
    return (Outcome){0};
  return alone->facts->failure ? BLOCKED(alone->facts->failure, NULL) : PROVED(alone->facts);
}

static bool has_compiled_a_header(const Evidence *evidence) {
  EACH (const Compilation *, each, evidence->compilations)
    EACH (const Entry *, entry, each->trace->entries)
      if (project_checks(evidence->project, entry->path) &&
          (each->unit->kind == UNIT_HEADER || !files_is_source(entry->path)))
        return true;
  return false;
}

void files_settle_obligations(Evidence *evidence) {
  const Project *project = evidence->project;
  const Map *includers = find_includers(evidence);
  bool has_header = has_compiled_a_header(evidence);
  EACH (Str, path, map_keys(project->files)) {
    const Unit *unit = project_unit(project, path);
    const Subject *subject = subject_of(evidence, unit);
    Outcome outcome;
    if (unit && subject->role == ROLE_PUBLIC)
      outcome = outcome_alone(alone_default(evidence, unit));
    else
      outcome = outcome_through(map_get(includers, path), subject);
    /* A gate that has compiled no header must not pass. */
    if (unit && outcome.state == STATE_WAIVED && !has_header)
      outcome =
          BLOCKED(str_f("no header at all could be compiled here, and this is one of those %s",
                        subject->role == ROLE_PART ? "that are only parts of others"
                                                   : subject->role_reason),
                  NULL);
    ledger_close(evidence->ledger, CHECK_ALONE, path, NULL, outcome);
  }
}

List *files_list_target(Evidence *evidence, const CrossTarget *target) {
  List *units = list_new();
  /* The other presets are for this system, on another processor or with another library. */
  if (!target->flags && !str_in(target->name, "mingw"))
    return units;
  EACH (const Unit *, unit, evidence->project->units)
    if (subject_of(evidence, unit)->role == ROLE_OTHER_SYSTEM && !unit->is_for_another_sycl) {
      files_target_obligation(evidence, unit, target);
      list_add(units, unit);
    }
  return units;
}

Obligation *files_target_obligation(Evidence *evidence, const Unit *unit,
                                    const CrossTarget *target) {
  const Variant *variant = variant_plus(NULL, choice_of_platform(CHOICE_TARGET, target->name));
  return evidence_obligation(evidence, CHECK_SYSTEM, unit,
                             configuration_get(LANGUAGE_NONE, variant));
}
