#include "rules/common/faults.h"

/* A single-header library emits its definitions in the one source that sets such a macro. */
static bool is_for_one_source(const Scene *scene) {
  EACH (Str, define, scene->job->defines)
    if (str_contains_any(
            define_name(define),
            "IMPLEMENT _IMPL INSTANTIATE DEFINE_ _DEFINITIONS _MAIN _RUNNER _SOURCE_FILE"))
      return true;
  return false;
}

static Str advise(const Definition *definition, Language language) {
  switch (definition->kind) {
  case DEFINES_TENTATIVELY:
    return "declare it extern here, and define it in one source";
  case DEFINES_STATIC_MEMBER:
    return "mark it inline (C++17), or move the definition to one source";
  case DEFINES_SPECIALIZATION:
    return "mark it inline: a full specialization is not a template";
  case DEFINES_KERNEL:
    return "make it static or a template, or move the definition to one source";
  case DEFINES_VARIABLE:
    return language == LANGUAGE_C
               ? "declare it extern here and define it in one source, or make it static"
               : "mark it inline (C++17), or declare it extern here and define it in one source";
  default:
    return language == LANGUAGE_C ? "make it static inline, or move the body to one source"
                                  : "mark it inline, or move the body to one source";
  }
}

typedef struct {
  const Definition *definition;
  const Trial *least;
  List *names;
} Seen;

static void note(const Project *project, Map *by_place, const Trial *trial,
                 const Definition *definition) {
  Str key = place_key(&definition->at);
  Seen *seen = map_get(by_place, key);
  if (!seen) {
    Seen first = {definition, trial, list_new()};
    map_set(by_place, key, seen = COPY(first));
  }
  if (scene_compare(project, &trial->scene, &seen->least->scene) < 0) {
    seen->least = trial;
    seen->definition = definition;
  }
  list_add_once(seen->names, definition->name);
}

static void report(const Evidence *evidence, List *findings, const Seen *seen) {
  const Definition *definition = seen->definition;
  const Scene *scene = &seen->least->scene;
  Finding *finding =
      finding_add(findings, definition->at, definition->name,
                  str_f("'%s' is defined in a header%s, so two sources that include it do not link",
                        definition->name, scene_condition(scene)));
  EACH (Str, name, seen->names)
    finding_mark(finding, definition->at, name, str_f("'%s' is defined here too", name));
  finding->help = advise(definition, seen->least->unit->language);
  finding->is_guess = scene_guesses(evidence->project, scene) > 1;
  finding_trigger(finding, evidence->project, scene);
  EACH (const Unit *, unit, evidence->project->units) {
    const Trial *trial = unit->kind == UNIT_HEADER ? trial_default(unit) : NULL;
    if (unit == seen->least->unit || (trial && list_has(unit->own_files, definition->at.file) &&
                                      facts_reach(trial->scene.facts, definition->at.file)))
      list_add(finding->affected, unit->path);
  }
}

static void check(const Evidence *evidence, List *findings) {
  Map *by_place = map_new();
  EACH (const Trial *, trial, evidence->trials) {
    /* After an error, a definition may only seem to lack the macro that makes it inline. */
    if (!trial->clean || is_for_one_source(&trial->scene))
      continue;
    EACH (const Definition *, definition, trial->scene.facts->definitions)
      note(evidence->project, by_place, trial, definition);
  }
  EACH (Str, key, map_keys(by_place))
    report(evidence, findings, map_get(by_place, key));
}

const Rule rule_multiple_definition = {
    {"multiple-definition", SEVERITY_ERROR,
     "A definition fails at the link once two sources include it.",
     "A function or variable that a header defines with external linkage, and not inline, is "
     "emitted\n"
     "by every source that includes it. Tests with one source pass; the first real program does "
     "not\n"
     "link.\n"
     "\n"
     "```c++\n"
     "int counter;                                   // in C, a tentative definition\n"
     "template <> int size_of<void>() { return 0; }  // a full specialization is not a template\n"
     "__global__ void fill(float *p) { *p = 0; }\n"
     "```\n"
     "\n"
     "Mark it `inline` or `static`, or move it to a source. Weak symbols are fine, and so are\n"
     "tentative definitions under `-fcommon` and definitions under a macro named like\n"
     "`LIB_IMPLEMENTATION`, which one source is meant to set.\n"},
    NEED_ALONE | NEED_FEATURES | NEED_DEFINITIONS,
    check};
