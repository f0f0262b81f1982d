#include "checker/schedule/alone/mends.h"

#include "checker/diagnose/causes.h"
#include "checker/diagnose/providers.h"
#include "checker/ledger/errors.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/tree/units.h"

typedef struct {
  Failing *header;
  const List *earlier; /* operands: what the includer has read before it */
  List *providers;     /* operands: headers that declare what it still missed */
  Compilation *attempt;
  Fault *fault; /* the first that is left in the attempt */
} Trial;

/* Whether the compilation reads the header, or one of the files through which its includer does. */
static bool leads_back(const Compilation *compilation, const Failing *header) {
  const Facts *trace = header->includer.compilation->trace;
  for (const Entry *entry = facts_entry(trace, header->alone->unit->path); entry;
       entry = facts_parent(trace, entry))
    if (facts_entry(compilation->trace, entry->path))
      return true;
  return false;
}

/* Whether the header could include the file itself. A file that fails alone does not count until
   it is known to be mended, since it may be a part. */
static bool can_include(const Evidence *evidence, const Map *mended, const Failing *header,
                        Str path) {
  const Unit *unit = project_unit(evidence->project, path);
  if (!project_ships(evidence->project, path))
    return true;
  if (inclusions_depend_on_system(evidence->inclusions, path) &&
      !inclusions_depend_on_system(evidence->inclusions, header->alone->unit->path))
    return false;
  const Compilation *own = alone_default(evidence, unit);
  if (!own)
    return text_is_guarded(text_get(path)) && !inclusions_are_nested(evidence->inclusions, path);
  return subject_of(evidence, unit)->role == ROLE_PUBLIC && (own->clean || map_has(mended, unit)) &&
         !leads_back(own, header);
}

static Str operand_of(const Project *project, const Facts *trace, const Entry *entry) {
  const Directive *include = reading_include_of(trace, entry);
  if (!project_ships(project, entry->path) && include)
    return units_operand(include->name, *include->tokens->text == '<');
  return units_operand(entry->path, false);
}

/* The files that the includer has read in full before the header, as operands of #include. */
static List *read_earlier(const Evidence *evidence, const Map *mended, const Failing *header) {
  List *operands = list_new();
  if (!header->includer.compilation)
    return operands;
  const Facts *trace = header->includer.compilation->trace;
  const Entry *own = facts_entry(trace, header->alone->unit->path);
  g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL), taken = g_hash_table_new(NULL, NULL);
  for (const Entry *entry = own; entry; entry = facts_parent(trace, entry))
    map_add(open, entry);
  EACH (const Entry *, entry, trace->entries) {
    const Entry *parent = facts_parent(trace, entry);
    if (entry == own)
      break;
    if (map_has(open, entry))
      continue;
    if (!parent || map_has(taken, parent)) {
      map_add(taken, entry);
    } else if (can_include(evidence, mended, header, entry->path)) {
      map_add(taken, entry);
      list_add_all(operands, list_of(operand_of(evidence->project, trace, entry), NULL));
    }
  }
  return operands;
}

static void ask_attempt(Compiler *compiler, Trial *trial) {
  const Compilation *alone = trial->header->alone, *includer = trial->header->includer.compilation;
  Language language = alone->configuration->language;
  if (includer)
    language = MAX(language, includer->configuration->language);
  trial->attempt = compilation_new(language, NULL, alone->units);
  Job job = compiler_job(compiler, trial->attempt, 0);
  job.includes = list_concat(list_concat(trial->earlier, trial->providers), job.includes);
  compiler_ask_job(compiler, trial->attempt, &job, NULL);
}

/* Those of the attempt that are not in what was added. */
static List *own_errors(const Compilation *attempt) {
  g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
  EACH (const Entry *, entry, attempt->facts->entries) {
    if (entry->path == attempt->unit->path)
      break;
    map_add(added, entry->path);
  }
  List *own = list_new();
  EACH (const Error *, error, attempt->errors)
    if (!map_has(added, error->diag->at.file))
      list_add(own, error);
  return own;
}

/* A parse that did not finish shows no error, and so it excuses nothing. */
static void read_attempt(const Evidence *evidence, Trial *trial) {
  const Compilation *includer = trial->header->includer.compilation;
  List *own = own_errors(trial->attempt), *only_alone = list_new();
  EACH (const Error *, error, own)
    if (!includer || !errors_have(includer->errors, error))
      list_add(only_alone, error);
  trial->fault = list_first(causes_of(evidence, trial->attempt, only_alone));
  trial->header->compiles_with_includes = !own->len;
  trial->header->needs_its_includer = includer && !includer->facts->failure && only_alone->len;
}

/* To include a header that includes this one would make a cycle, and is no mend. */
static bool includes_back(const Evidence *evidence, Str operand, const Unit *header) {
  EACH (const Unit *, unit, evidence->project->units)
    if (unit->operand == operand && list_has(unit->own_files, header->path))
      return true;
  return false;
}

/* Parses each header after its includes so far. Returns the trials that have got a further one. */
static List *run_attempts(Compiler *compiler, const List *trials, Map *mended) {
  const Evidence *evidence = compiler->evidence;
  EACH (Trial *, trial, trials)
    ask_attempt(compiler, trial);
  compiler_finish(compiler);
  List *faults = list_new(), *going_on = list_new();
  EACH (Trial *, trial, trials) {
    read_attempt(evidence, trial);
    if (trial->fault)
      list_add(faults, trial->fault);
    else
      map_add(mended, trial->attempt->unit);
  }
  providers_find(compiler, faults);
  EACH (Trial *, trial, trials) {
    Str provider = trial->fault ? trial->fault->provider : NULL;
    if (provider && !includes_back(evidence, provider, trial->attempt->unit) &&
        list_add_once(trial->providers, provider))
      list_add(going_on, trial);
  }
  return going_on;
}

/* The trials that have more to include than at their last attempt. */
static List *find_due(const Evidence *evidence, const List *trials, const Map *mended) {
  List *due = list_new();
  EACH (Trial *, trial, trials) {
    if (trial->attempt && !trial->fault)
      continue;
    const List *earlier = list_intern(read_earlier(evidence, mended, trial->header));
    if (earlier != trial->earlier)
      list_add(due, trial);
    trial->earlier = earlier;
  }
  return due;
}

void mends_try(Compiler *compiler, const List *failing) {
  List *trials = list_new();
  EACH (Failing *, header, failing) {
    const Compilation *includer = header->includer.compilation;
    if (includer && includer->clean &&
        includers_are_demanded(compiler->evidence->project, header->alone)) {
      header->needs_its_includer = true;
      continue;
    }
    Trial trial = {.header = header, .providers = list_new()};
    list_add(trials, COPY(trial));
  }
  Map *mended = map_new();
  for (List *due; (due = find_due(compiler->evidence, trials, mended))->len;)
    while (due->len)
      due = run_attempts(compiler, due, mended);
}
