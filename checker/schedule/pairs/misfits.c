#include "checker/schedule/pairs/misfits.h"

#include "checker/ledger/errors.h"
#include "checker/ledger/layouts.h"
#include "checker/project/build/flags.h"

static bool fails_alone(Compiler *compiler, const Unit *unit, Language language,
                        const Variant *variant) {
  const Compilation *alone = compiler_ask(compiler, language, variant, list_of(unit, NULL), 0);
  compiler_finish(compiler);
  return alone->errors->len;
}

/* Headers of a plainer language may be included from this one, but nothing says that they must
 * work. */
static Misfit find_in_languages(Compiler *compiler, const Compilation *compilation) {
  const Configuration *configuration = compilation->configuration;
  Str reason = str_f("not combined with headers that do not compile as %s",
                     language_title(configuration->language));
  bool has_native = false;
  EACH (const Unit *, unit, compilation->units)
    if (alone_in(compiler->evidence, compilation, unit))
      has_native |= unit->kind == UNIT_HEADER;
    else if (fails_alone(compiler, unit, configuration->language, configuration->variant))
      return (Misfit){.reason = reason, .sequences = list_of(list_of(unit, NULL), NULL)};
  if (has_native)
    return (Misfit){0};
  return (Misfit){.reason = reason, .sequences = list_of(compilation->units, NULL)};
}

static Str standard_of(const Compilation *compilation) {
  return list_last(flags_values(compilation->job->flags, "-std="));
}

/* The standard that one of the units needs and that they are all parsed in, or NULL. */
static Str raised_standard(const Evidence *evidence, const Compilation *compilation) {
  EACH (const Unit *, unit, compilation->units)
    if (subject_of(evidence, unit)->platform->standard == standard_of(compilation))
      return standard_of(compilation);
  return NULL;
}

/* A header that does not compile in a newer standard gets a finding of its own for that. */
static Misfit find_in_standards(Compiler *compiler, const Compilation *compilation) {
  const Evidence *evidence = compiler->evidence;
  const Configuration *configuration = compilation->configuration;
  Str standard = raised_standard(evidence, compilation);
  if (!standard || configuration->variant->standard)
    return (Misfit){0};
  const Variant *raised =
      variant_plus(configuration->variant, choice_of_platform(CHOICE_STANDARD, standard));
  EACH (const Unit *, unit, compilation->units) {
    const Compilation *alone = alone_in(evidence, compilation, unit);
    if (!alone || !alone->clean || standard_of(alone) == standard ||
        !fails_alone(compiler, unit, configuration->language, raised))
      continue;
    Misfit misfit = {
        .reason = str_f("not combined, since one needs %s and the other does not compile as that",
                        standard),
        .sequences = list_new()};
    EACH (const Unit *, other, evidence->project->units)
      if (subject_of(evidence, other)->platform->standard == standard) {
        list_add(misfit.sequences, list_of(unit, other, NULL));
        list_add(misfit.sequences, list_of(other, unit, NULL));
      }
    return misfit;
  }
  return (Misfit){0};
}

bool has_mixed_flags(const Compilation *compilation) {
  EACH (const Unit *, unit, compilation->units)
    if (unit->flags != compilation->unit->flags)
      return true;
  return false;
}

/* The compilation with all its flags, but without one of its units: each in turn. */
static List *each_left_out(Compiler *compiler, const Compilation *compilation) {
  List *rests = list_new();
  for (guint left_out = 0; has_mixed_flags(compilation) && left_out < compilation->units->len;
       left_out++) {
    List *units = list_copy(compilation->units);
    g_ptr_array_remove_index(units, left_out);
    Compilation *rest = compilation_new(compilation->configuration->language,
                                        compilation->configuration->variant, units);
    Job job = compiler_job(compiler, rest, compilation->job->wants);
    job.flags = compilation->job->flags;
    compiler_ask_job(compiler, rest, &job, NULL);
    list_add(rests, rest);
  }
  compiler_finish(compiler);
  return rests;
}

static Misfit find_in_flags(Compiler *compiler, const Compilation *compilation) {
  const Evidence *evidence = compiler->evidence;
  EACH (const Compilation *, rest, each_left_out(compiler, compilation)) {
    const Compilation *alone = alone_in(evidence, rest, rest->unit);
    bool changes = errors_new_together(evidence, rest, rest->clashes)->len ||
                   (alone && layouts_compare(rest, alone));
    if (errors_new_together(evidence, rest, rest->errors)->len || (compilation->clean && changes))
      return (Misfit){
          .reason = str("not combined with headers whose flags in the database do not suit it"),
          .sequences = list_of(compilation->units, NULL)};
  }
  return (Misfit){0};
}

Misfit misfit_find(Compiler *compiler, const Compilation *compilation) {
  Misfit misfit = {0};
  if (!compilation->clean || compilation->clashes->len)
    misfit = find_in_languages(compiler, compilation);
  if (!misfit.reason && !compilation->clean)
    misfit = find_in_standards(compiler, compilation);
  return misfit.reason ? misfit : find_in_flags(compiler, compilation);
}

const Compilation *misfit_in_same_standard(Compiler *compiler, const Compilation *compilation,
                                           const Compilation *alone) {
  Str standard = raised_standard(compiler->evidence, compilation);
  if (!standard || standard_of(alone) == standard)
    return alone;
  const Variant *variant =
      variant_plus(alone->configuration->variant, choice_of_platform(CHOICE_STANDARD, standard));
  Compilation *raised =
      compiler_ask(compiler, alone->configuration->language, variant, alone->units, WANT_LAYOUTS);
  compiler_finish(compiler);
  return raised->clean ? raised : alone;
}
