#include "checker/diagnose/compiler.h"

#include "checker/base/path.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/units.h"
#include "checker/source/outline.h"
#include "rules/policy/counted_errors.h"

typedef struct {
  Compilation *compilation;
  Task *task;
} Request;

Compiler *compiler_new(const Evidence *evidence, Runner *runner) {
  Compiler compiler = {
      .evidence = evidence, .runner = runner, .waiting = list_new(), .tasks = map_new()};
  return COPY(compiler);
}

/* The newest standard that one of the units needs, or NULL. */
static const Choice *needed_standard(const Evidence *evidence, const List *units) {
  Str newest = NULL;
  EACH (const Unit *, unit, units) {
    Str own = subject_of(evidence, unit)->platform->standard;
    if (own && (!newest || standard_number(own) > standard_number(newest)))
      newest = own;
  }
  return newest ? choice_of_platform(CHOICE_STANDARD, newest) : NULL;
}

static const List *flags_of(const Evidence *evidence, const Compilation *compilation) {
  Language language = compilation->configuration->language;
  const Variant *platform = variant_platform(compilation->configuration->variant);
  if (!platform->standard)
    platform = variant_plus(platform, needed_standard(evidence, compilation->units));
  EACH (const Unit *, unit, compilation->units)
    EACH (const Choice *, needed, subject_of(evidence, unit)->platform->choices)
      if (!variant_value(platform, needed->kind) &&
          (language_is_device(language) || needed->kind != CHOICE_ARCHITECTURE))
        platform = variant_plus(platform, needed);
  return toolchain_flags(evidence->project->toolchain, language, compilation->units, platform);
}

static const List *focus_of_units(const Evidence *evidence, const Compilation *compilation) {
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  const Configuration *configuration = compilation->configuration;
  EACH (const Unit *, unit, compilation->units) {
    const Compilation *alone =
        alone_nearest(evidence, unit, configuration->language, configuration->variant);
    if (alone)
      EACH (Str, path, alone->focus)
        map_add(paths, path);
  }
  return map_keys(paths);
}

/* The compiler is asked what each old name in the text really refers to. */
static void add_queries(const Evidence *evidence, Job *job) {
  List *files = list_new(), *words = list_new();
  EACH (const OldUse *, use, evidence->old_uses) {
    Str old_name = use->rename->old_name;
    if (*old_name != '<' && list_has(job->own, use->word.file)) {
      list_add_once(files, use->word.file);
      list_add_once(words, scope_leaf(str_n(old_name, strcspn(old_name, "<"))));
    }
  }
  job->queried = files;
  job->words = words;
}

Job compiler_job(const Compiler *compiler, Compilation *compilation, unsigned wants) {
  const Evidence *evidence = compiler->evidence;
  List *includes = list_new(), *once = list_new(), *own = list_new();
  Job job = {.language = compilation->configuration->language,
             .flags = flags_of(evidence, compilation),
             .variant = compilation->configuration->variant,
             .includes = includes,
             .once = once,
             .wants = wants};
  EACH (const Unit *, unit, compilation->units) {
    job.variant = unit_variant(unit, job.variant);
    /* A trace needs a main file of our own around the unit. */
    Str operand =
        unit->operand || !(wants & WANT_TRACE) ? unit->operand : units_operand(unit->path, false);
    job.source = operand ? NULL : unit->path;
    list_add_all(includes,
                 operand ? list_concat(unit->after, subject_of(evidence, unit)->added) : NULL);
    if (operand)
      list_add(includes, operand);
    if (path_below(unit->path, BUILT_IN_FOLDER))
      job.overlays =
          list_concat(job.overlays, list_of(unit->path, text_get(unit->path)->bytes, NULL));
  }
  EACH (Str, path, evidence->unguarded)
    if (compilation->units->len > 1 || list_has(compilation->unit->own_files, path))
      list_add(once, path);
  list_sort_text(once);
  if (wants & WANT_TRACE || (!wants && !compilation->trace))
    return job;
  job.own = job.focus = compilation->focus =
      compilation->focus ? compilation->focus : focus_of_units(evidence, compilation);
  if (compilation->trace && compilation->units->len == 1) {
    EACH (const Entry *, entry, compilation->trace->entries)
      if (project_ships(evidence->project, entry->path))
        list_add(own, entry->path);
    job.own = own;
    add_queries(evidence, &job);
  }
  return job;
}

static Task *ask(Compiler *compiler, Compilation *compilation, const Job *job, Task *base) {
  guint64 weight = compilation->weight + 1;
  if (!compilation->weight)
    EACH (const Unit *, unit, compilation->units)
      weight += text_get(unit->path)->size;
  Request request = {.compilation = compilation,
                     .task = runner_add(compiler->runner, job, base, weight)};
  list_add(compiler->waiting, COPY(request));
  return request.task;
}

void compiler_ask_job(Compiler *compiler, Compilation *compilation, const Job *job, Task *base) {
  map_set(compiler->tasks, compilation, ask(compiler, compilation, job, base));
}

void compiler_ask_trace(Compiler *compiler, Compilation *compilation) {
  Job job = compiler_job(compiler, compilation, WANT_TRACE);
  ask(compiler, compilation, &job, NULL);
}

Compilation *compiler_ask(Compiler *compiler, Language language, const Variant *variant,
                          const List *units, unsigned wants) {
  Compilation *compilation = compilation_new(language, variant, units);
  Job job = compiler_job(compiler, compilation, wants);
  compiler_ask_job(compiler, compilation, &job, NULL);
  return compilation;
}

void compiler_finish(Compiler *compiler) {
  runner_finish(compiler->runner);
  EACH (const Request *, request, compiler->waiting) {
    Compilation *compilation = request->compilation;
    if (task_job(request->task)->wants & WANT_TRACE) {
      compilation->trace = task_facts(request->task);
      EACH (const Reading *, reading, readings_of(compilation->trace))
        compilation->weight += reading->text->size;
      compilation->cost =
          compilations_cost(compiler->evidence->project, list_of(compilation, NULL));
    } else {
      compilation->job = task_job(request->task);
      compilation->facts = task_facts(request->task);
      errors_sort(compiler->evidence, compilation);
    }
  }
  g_ptr_array_set_size(compiler->waiting, 0);
}
