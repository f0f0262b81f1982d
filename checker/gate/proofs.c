#include "checker/gate/proofs.h"

#include "checker/gate/fixes.h"

/* A header as its users include it, without the edits and with them. */
typedef struct {
  Compilation *before, *after;
} Trial;

static Compilation *ask(Compiler *compiler, const Compilation *known, const List *overlays) {
  Compilation *compilation = COPY(*known);
  Job job = compiler_job(compiler, compilation, WANT_DEFINITIONS);
  job.includes = job.source ? job.includes
                            : list_concat(known->unit->after, list_of(known->unit->operand, NULL));
  job.overlays = overlays;
  job.queried = job.words = NULL;
  compiler_ask_job(compiler, compilation, &job, NULL);
  return compilation;
}

static List *run_trials(const Report *report, Compiler *compiler, const Map *edited) {
  const List *overlays = fixes_overlays(report);

  List *trials = list_new();
  EACH (const Compilation *, known, report->evidence->compilations) {
    bool reads_one = false;
    EACH (const Entry *, entry, known->trace->entries)
      reads_one |= map_has(edited, entry->path);
    if (!reads_one || known->same_as)
      continue;
    Trial trial = {ask(compiler, known, NULL), ask(compiler, known, overlays)};
    list_add(trials, COPY(trial));
  }
  compiler_finish(compiler);
  return trials;
}

/* The edits move lines. */
static bool has_like(const List *errors, const Error *like) {
  EACH (const Error *, error, errors)
    if (error->diag->at.file == like->diag->at.file && error->diag->text == like->diag->text)
      return true;
  return false;
}

static bool has_new_error(const Trial *trial) {
  const List *known = list_concat(trial->before->errors, trial->before->clashes);
  EACH (const Error *, error, list_concat(trial->after->errors, trial->after->clashes))
    if (!has_like(known, error))
      return true;
  return trial->after->facts->failure;
}

static bool still_shows(const Finding *finding, const Trial *trial) {
  EACH (const Error *, error,
        finding->fault && trial->after->configuration == finding->fault->compilation->configuration
            ? trial->after->errors
            : NULL)
    if (error->diag->at.file == finding->at.file)
      return true;
  EACH_FACT (Definition, definition, finding->fault ? NULL : trial->after->facts, definitions)
    EACH (const Fix *, edit, definition->at.file == finding->at.file ? finding->edits : NULL)
      if (edit->definition == definition->name)
        return true;
  return false;
}

static bool is_entered(const Finding *finding, const Trial *trial) {
  return facts_entry(trial->before->trace, finding->at.file);
}

/* Returns whether any finding has lost its edits. Those whose own file shows the trouble go first,
   since the others may be sound without them. */
static bool drop_unsound(const List *findings, const List *trials) {
  bool dropped = false;
  for (int is_wide = 0; is_wide <= 1 && !dropped; is_wide++)
    EACH (Finding *, finding, findings)
      EACH (const Trial *, trial, trials)
        if (finding->edits->len && is_entered(finding, trial) &&
            (is_wide || trial->before->unit->path == finding->at.file) &&
            (still_shows(finding, trial) || has_new_error(trial))) {
          g_ptr_array_set_size(finding->edits, 0);
          dropped = true;
        }
  return dropped;
}

void proofs_keep_sound_edits(Report *report, Compiler *compiler) {
  Map *edited = NULL;
  do {
    edited = map_new();
    EACH (const Finding *, finding, report->findings)
      if (finding->edits->len)
        map_add(edited, finding->at.file);
  } while (drop_unsound(report->findings, run_trials(report, compiler, edited)));
}
