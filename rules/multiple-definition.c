#include "checker/source/text.h"
#include "rules/common/faults.h"

enum { OTHERS_SHOWN = 10 };

/* A single-header library emits its definitions in the one source that sets such a macro. */
static bool is_for_one_source(const Scene *scene) {
  EACH (Str, define, scene->job->defines)
    if (str_contains_any(
            define_name(define),
            "IMPLEMENT _IMPL INSTANTIATE DEFINE_ _DEFINITIONS _MAIN _RUNNER _SOURCE_FILE"))
      return true;
  return false;
}

/* A library that can be compiled apart stops including its bodies under the macro for that. */
static bool is_compiled_apart(const Project *project, const Scene *scene, Str file) {
  EACH (const Unit *, unit, list_length(scene->defines) ? project->units : NULL) {
    const Trial *usual = list_has(unit->own_files, file) ? trial_default(unit) : NULL;
    const Trial *varied = usual ? trial_nearest(unit, unit->language, scene->defines) : NULL;
    if (varied != usual && facts_reach(usual->scene.facts, file) &&
        !facts_reach(varied->scene.facts, file))
      return true;
  }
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

static int compare_seen(const void *left, const void *right) {
  return place_compare(&((const Seen *)left)->definition->at,
                       &((const Seen *)right)->definition->at);
}

static void report(const Evidence *evidence, List *findings, List *group) {
  const Seen *first = list_first(list_sort(group, compare_seen));
  const Definition *definition = first->definition;
  const Scene *scene = &first->least->scene;
  Str subject = group->len > 1 ? str_f("'%s' and %s are", definition->name,
                                       str_count(group->len - 1, "other name"))
                               : str_f("'%s' is", definition->name);
  Finding *finding =
      finding_add(findings, definition->at, definition->name,
                  str_f("%s defined in a header%s, so two sources that include it do not link",
                        subject, scene_condition(scene)));
  EACH (const Seen *, seen, group) {
    EACH (Str, name, seen->names)
      finding_mark(finding, seen->definition->at, name, str_f("'%s' is defined here too", name));
    if (seen_index <= OTHERS_SHOWN)
      finding_relate(finding, seen->definition->at,
                     str_f("'%s' is defined here too", seen->definition->name));
  }
  finding->help = advise(definition, first->least->unit->language);
  finding->is_guess = scene_guesses(evidence->project, scene) > 1;
  finding_trigger(finding, evidence->project, scene);
  EACH (const Unit *, unit, evidence->project->units) {
    const Trial *trial = unit->kind == UNIT_HEADER && list_has(unit->own_files, definition->at.file)
                             ? trial_nearest(unit, unit->language, scene->defines)
                             : NULL;
    if (unit == first->least->unit ||
        (trial && facts_reach(trial->scene.facts, definition->at.file)))
      list_add(finding->affected, unit->path);
  }
}

/* What loses its `inline` to one macro in one file has one cause. */
static Str cause_of(const Seen *seen) {
  Place at = seen->definition->at;
  const List *defines = seen->least->scene.defines;
  bool by_macro = list_length(defines) && !text_branch_at(text_get(at.file), at.line);
  return by_macro ? str_f("%s with %s", at.file, list_join(defines, " ")) : place_key(&at);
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
  Map *by_cause = map_new();
  EACH (Str, key, map_keys(by_place))
    list_add(map_list(by_cause, cause_of(map_get(by_place, key))), map_get(by_place, key));
  EACH (Str, cause, map_keys(by_cause)) {
    const Seen *seen = list_first(map_get(by_cause, cause));
    if (!is_compiled_apart(evidence->project, &seen->least->scene, seen->definition->at.file))
      report(evidence, findings, map_get(by_cause, cause));
  }
}

const Rule rule_multiple_definition = {
    {"multiple-definition", SEVERITY_ERROR,
     "A definition fails at the link once two sources include it.",
     "A function or variable that a header defines with external linkage, and not inline, is\n"
     "emitted by every source that includes it. Tests with one source pass; the first real\n"
     "program does not link.\n"
     "\n"
     "```c++\n"
     "int counter;                                   // in C, a tentative definition\n"
     "template <> int size_of<void>() { return 0; }  // a full specialization is not a template\n"
     "__global__ void fill(float *p) { *p = 0; }\n"
     "```\n"
     "\n"
     "Mark it `inline` or `static`, or move it to a source. Weak symbols are fine, and so are\n"
     "tentative definitions under `-fcommon` and definitions under a macro named like\n"
     "`LIB_IMPLEMENTATION`, which one source is meant to set. So are the bodies of a library\n"
     "that can be compiled apart, under the macro that makes its other headers stop including\n"
     "them.\n"},
    NEED_ALONE | NEED_FEATURES | NEED_DEFINITIONS,
    check};
