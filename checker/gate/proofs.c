#include "checker/gate/proofs.h"

#include "checker/gate/draft.h"

/* Files as their users include them, without the edits and with them. */
typedef struct {
  const Compilation *before, *after;
} Trial;

/* The file and its hard links, which an edit changes too. */
static List *names_of(const Project *project, Str path) {
  List *names = list_new();
  const Text *text = text_get(path);
  EACH (Str, other, map_keys(project->files))
    if (text_get(other)->size == text->size && path_is_same_file(path, other))
      list_add(names, other);
  return names;
}

List *proofs_edits(const Project *project, const List *findings) {
  List *edits = list_new();
  Map *seen = map_new();
  EACH (const Finding *, finding, findings)
    EACH (const Fix *, fix, list_concat(list_of(finding->fix, NULL), finding->edits))
      EACH (Str, name, names_of(project, fix->at.file)) {
        Text *text = text_get(name);
        Edit edit = {.path = name,
                     .text = str(text->bytes),
                     .offset = text_offset(text, &fix->at),
                     .length = fix->length,
                     .replacement = fix->replacement};
        if (map_add(seen, str_f("%s %u %s", name, edit.offset, edit.replacement)))
          list_add(edits, COPY(edit));
      }
  return edits;
}

static List *overlays_of(const Project *project, const List *findings) {
  Draft *draft = draft_new();
  draft_edit(draft, proofs_edits(project, findings));
  return draft_overlays(draft);
}

/* The includes that hdrcheck puts first, to check a header past what it lacks, are left out. */
static Compilation *ask(Compiler *compiler, const Compilation *known, const List *overlays) {
  Compilation *compilation = COPY(*known);
  Job job = compiler_job(compiler, compilation, WANT_DEFINITIONS);
  if (!job.source) {
    List *includes = list_new();
    EACH (const Unit *, unit, known->units)
      list_add_all(includes, list_concat(unit->after, list_of(unit->operand, NULL)));
    job.includes = includes;
  }
  job.overlays = list_concat(job.overlays, overlays);
  job.queried = job.words = NULL;
  compiler_ask_job(compiler, compilation, &job, NULL);
  return compilation;
}

/* Today's users get a missing name from any header that declares it, by including that first. The
   include that is added must not clash with their choice. */
static void add_users_orders(const Evidence *evidence, const Finding *finding, List *orders) {
  if (!finding->fault || !finding->fault->compilation->unit->operand)
    return;
  const Compilation *alone = finding->fault->compilation;
  List *declarers = list_new();
  EACH (const Fault *, fault, finding->causes)
    EACH (const Unit *, unit, evidence_declarers(evidence, fault->name))
      if (fault->name && unit != alone->unit && list_add_once(declarers, unit) &&
          !units_kept_apart(evidence->project, unit, alone->unit))
        list_add(orders,
                 compilation_new(alone->configuration->language, alone->configuration->variant,
                                 list_of(unit, alone->unit, NULL)));
}

/* The compilations that the findings' edits can change. */
static List *find_affected(const Evidence *evidence, const List *findings) {
  List *affected = list_new();
  Map *edited = map_new();
  EACH (const Edit *, edit, proofs_edits(evidence->project, findings))
    map_add(edited, edit->path);
  EACH (const Compilation *, known, evidence->compilations) {
    bool reads_one = false;
    EACH (const Entry *, entry, known->trace->entries)
      reads_one |= map_has(edited, entry->path);
    if (reads_one && !known->same_as)
      list_add(affected, known);
  }
  EACH (const Finding *, finding, findings)
    add_users_orders(evidence, finding, affected);
  return affected;
}

static List *run_trials(Compiler *compiler, const List *chosen, const List *candidates) {
  const List *all = list_concat(chosen, candidates),
             *overlays = overlays_of(compiler->evidence->project, all);
  List *trials = list_new();
  EACH (const Compilation *, known, find_affected(compiler->evidence, all)) {
    Trial trial = {.before = ask(compiler, known, NULL), .after = ask(compiler, known, overlays)};
    list_add(trials, COPY(trial));
  }
  compiler_finish(compiler);
  return trials;
}

/* The edits move lines, so errors are compared by their files and their words. */
static bool has_like(const List *errors, const Error *like) {
  EACH (const Error *, error, errors)
    if (error->diag->at.file == like->diag->at.file && error->diag->text == like->diag->text)
      return true;
  return false;
}

/* What the edits break in the trial, or NULL. */
static Str find_damage(const Project *project, const Trial *trial) {
  List *names = list_new();
  EACH (const Unit *, unit, trial->after->units)
    list_add(names, project_spell(project, unit->path));
  Str subject = str_f("%s%s", list_join(names, " followed by "),
                      variant_describe(trial->after->configuration->variant));
  if (trial->after->facts->failure)
    return str_f("the edit cannot be tried on %s: %s", subject, trial->after->facts->failure);
  /* Nobody includes two headers in an order that fails already. */
  if (names->len > 1 && list_length(trial->before->errors))
    return NULL;
  const List *known = list_concat(trial->before->errors, trial->before->clashes);
  EACH (const Error *, error, list_concat(trial->after->errors, trial->after->clashes))
    if (!has_like(known, error))
      return str_f("the edit would bring a new error to %s: %s", subject, error->diag->text);
  return NULL;
}

/* What is left of the finding's fault after the edits, or NULL. */
static Str find_remains(const Finding *finding, const Compilation *after) {
  if (finding->fault) {
    if (after->units->len > 1 || after->configuration != finding->fault->compilation->configuration)
      return NULL;
    EACH (const Error *, error, after->errors)
      if (error->diag->at.file == finding->at.file)
        return str_f("the file would still not compile: %s", error->diag->text);
    return NULL;
  }
  EACH_FACT (Definition, definition, after->facts, definitions)
    EACH (const Fix *, edit, finding->edits)
      if (definition->at.file == edit->at.file && definition->name == edit->definition)
        return str_f("with inline, '%s' would still be defined in every source", definition->name);
  return NULL;
}

/* Returns the candidates whose faults are gone in all trials, and refuses the others. */
static List *keep_effective(const List *candidates, const List *trials) {
  List *effective = list_new();
  EACH (Finding *, finding, candidates) {
    Str remains = NULL;
    EACH (const Trial *, trial, trials)
      if (!remains)
        remains = find_remains(finding, trial->after);
    if (remains)
      finding_refuse_fix(finding, remains);
    else
      list_add(effective, finding);
  }
  return effective;
}

/* Adds to `chosen` the candidates that are sound beside those. Where something breaks, the
   candidates are halved until the edit that does it is found. */
static void choose_sound(Compiler *compiler, List *chosen, const List *candidates) {
  if (!candidates->len)
    return;
  const List *trials = run_trials(compiler, chosen, candidates);
  const List *effective = keep_effective(candidates, trials);
  if (effective->len < candidates->len) {
    choose_sound(compiler, chosen, effective);
    return;
  }
  Str damage = NULL;
  EACH (const Trial *, trial, trials)
    if (!damage)
      damage = find_damage(compiler->evidence->project, trial);
  if (!damage) {
    list_add_all(chosen, candidates);
  } else if (candidates->len == 1) {
    finding_refuse_fix(list_first(candidates), damage);
  } else {
    List *halves[] = {list_new(), list_new()};
    EACH (const Finding *, finding, candidates)
      list_add(halves[finding_index >= candidates->len / 2], finding);
    choose_sound(compiler, chosen, halves[0]);
    choose_sound(compiler, chosen, halves[1]);
  }
}

static int compare_conditions(const void *left, const void *right) {
  return variant_compare_sizes(((const Finding *)left)->variant, ((const Finding *)right)->variant);
}

/* One finding of each file, since two may want the same include. That with the fewest macros goes
   first, because its include may mend the others too. */
static List *next_candidates(const List *findings) {
  List *candidates = list_new();
  Map *files = map_new();
  EACH (const Finding *, finding, list_sort(list_copy(findings), compare_conditions))
    if (finding->edits->len && map_add(files, finding->at.file))
      list_add(candidates, finding);
  return candidates;
}

/* A symlink can lead out of the checked paths. */
static bool may_edit(const Project *project, Str path) {
  return project_checks(project, path) && path_below_any(path, project->checked_paths);
}

List *proofs_choose(const Report *report, Compiler *compiler) {
  List *chosen = list_new();
  EACH (Finding *, finding, report->findings) {
    bool has_edits = finding->fix || finding->edits->len;
    if (has_edits && !may_edit(report->evidence->project, finding->at.file))
      finding_refuse_fix(finding, str("the file is not among those that are checked"));
    if (finding->fix)
      list_add(chosen, finding);
  }
  for (const List *next; !chosen->len && (next = next_candidates(report->findings))->len;)
    choose_sound(compiler, chosen, next);
  return chosen;
}
