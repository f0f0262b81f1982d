#include "checker/source/outline.h"
#include "rules/common/discovered.h"
#include "rules/common/faults.h"
#include "rules/common/inlining.h"

/* A single-header library emits its definitions in the one source that sets a macro for that. No
   convention is needed to know such a macro where it brings `main`. */
static bool is_for_one_source(const Project *project, const Compilation *compilation) {
  const Variant *variant = unit_variant(compilation->unit, compilation->configuration->variant);
  EACH_FACT (Definition, definition, compilation->facts, definitions)
    if (str_in(definition->name, "main") && variant->count)
      return true;
  return discovered_by_convention(project, variant, CONVENTION_BODIES_MACRO);
}

/* After an error, a definition may only seem to lack the macro that makes it inline, or the class
   around it; and a macro that is missing may seem to be a variable. */
static bool is_spoilt(const Project *project, const Compilation *compilation,
                      const Definition *definition) {
  Place at = definition->at;
  EACH (const Error *, error, compilation->errors) {
    Place wrong = error->diag->at;
    if (error->diag->kind == FAULT_ERROR_DIRECTIVE ||
        macros_definition(project->macros, definition->name) ||
        (wrong.file == at.file &&
         (wrong.line == at.line || (wrong.line < at.line && !text_has_between(wrong, at, "; }")))))
      return true;
  }
  Str scope = compilation->clean ? "" : outline_scope_at(at);
  return *scope && !scope_encloses(scope, definition->name);
}

/* A library that can be compiled apart stops including its bodies under the macro for that. */
static bool is_compiled_apart(const Evidence *evidence, const Variant *variant, Str file) {
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *usual = alone_default(evidence, unit);
    if (!variant->count || !usual || !list_has(unit->own_files, file))
      continue;
    const Compilation *varied =
        alone_nearest(evidence, unit, usual->configuration->language, variant);
    if (varied != usual && facts_entry(usual->trace, file) && !facts_entry(varied->trace, file))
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
  const Compilation *least;
  List *names;
  List *settings; /* under which it is defined */
} Seen;

static void note(const Project *project, Map *by_place, const Compilation *compilation,
                 const Definition *definition) {
  Str key = place_key(&definition->at);
  Seen *seen = map_get(by_place, key);
  if (!seen) {
    Seen first = {.definition = definition,
                  .least = compilation,
                  .names = list_new(),
                  .settings = list_new()};
    map_set(by_place, key, seen = COPY(first));
  }
  if (compilation_compare(project, compilation, seen->least) < 0) {
    seen->least = compilation;
    seen->definition = definition;
  }
  list_add_once(seen->names, definition->name);
  list_add_once(seen->settings, compilation->job->variant);
}

static int compare_seen(const void *left, const void *right) {
  return place_compare(&((const Seen *)left)->definition->at,
                       &((const Seen *)right)->definition->at);
}

static Str describe(const Evidence *evidence, const Compilation *compilation, Str name,
                    guint others) {
  return str_f("'%s' %s defined in a header%s, so two sources that include %s do not link", name,
               others ? str_f("and %s are", str_count(others, "other name")) : "is",
               compilation_condition(evidence, compilation),
               compilation->units->len == 1
                   ? "it"
                   : str_f("%s and %s", compilation_header(evidence, compilation, 0),
                           compilation_header(evidence, compilation, 1)));
}

static Finding *report(const Evidence *evidence, List *findings, List *group) {
  const Seen *first = list_first(list_sort(group, compare_seen));
  const Definition *definition = first->definition;
  const Compilation *compilation = first->least;
  Finding *finding = finding_add(findings, definition->at, definition->name,
                                 describe(evidence, compilation, definition->name, group->len - 1));
  EACH (const Seen *, seen, group) {
    EACH (Str, name, seen->names) {
      finding_mark(finding, seen->definition->at, name);
      EACH (const Variant *, variant, seen->settings)
        finding_part(finding,
                     (Part){.at = seen->definition->at,
                            .name = name,
                            .message = str_f("'%s' is defined here too", name),
                            .headline = describe(evidence, compilation, name, 0)},
                     variant);
    }
    inlining_propose(evidence, finding, seen->definition, seen->least);
    finding_relate(finding, seen->definition->at,
                   str_f("'%s' is defined here too", seen->definition->name));
  }
  List *advice = list_new();
  EACH (const Seen *, seen, group)
    list_add_once(advice,
                  str(advise(seen->definition, subject_of(evidence, seen->least->unit)->language)));
  finding->help = list_join(advice, "; for others, ");
  const Variant *variant = compilation->configuration->variant;
  if (variant->count == 1 && project_guesses(evidence->project, variant) &&
      !variant_has_platform(variant))
    finding->help =
        str_f("%s; if only one source is meant to set %s, give it 'vary: false' in .hdrcheck.yaml",
              finding->help, ((const Choice *)list_first(variant->choices))->name);
  finding->is_guess = compilation_is_doubtful(evidence, compilation);
  finding_trigger(finding, evidence->project, compilation);
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *includer =
        unit->kind == UNIT_HEADER && list_has(unit->own_files, definition->at.file)
            ? alone_nearest(evidence, unit, subject_of(evidence, unit)->language,
                            compilation->configuration->variant)
            : NULL;
    if (unit == compilation->unit ||
        (includer && facts_entry(includer->trace, definition->at.file)))
      list_add(finding->affected, unit->path);
  }
  return finding;
}

/* The definitions of one file are mended at one sitting. */
static Str cause_of(const Seen *seen) {
  return str_f("%s with %s", seen->definition->at.file,
               list_join(variant_spellings(seen->least->configuration->variant), " "));
}

static void report_all(const Evidence *evidence, List *findings, const Map *by_place, Str waiver) {
  Map *by_cause = map_new();
  EACH (Str, key, map_keys(by_place))
    list_add(map_list(by_cause, cause_of(map_get(by_place, key))), map_get(by_place, key));
  EACH (Str, cause, map_keys(by_cause)) {
    const Seen *seen = list_first(map_get(by_cause, cause));
    Finding *finding = report(evidence, findings, map_get(by_cause, cause));
    finding->waiver = waiver;
    if (!waiver &&
        is_compiled_apart(evidence, seen->least->configuration->variant, seen->definition->at.file))
      finding->waiver = str("definitions that are taken to be compiled apart, into a library");
  }
}

static void check(const Evidence *evidence, List *findings) {
  Map *by_place = map_new(), *for_one_source = map_new();
  /* In C, one header's declaration can make another's inline definition external. */
  EACH (const Compilation *, compilation,
        list_concat(evidence->compilations, evidence->clean_pairs)) {
    const Configuration *configuration = compilation->configuration;
    /* What inline means in C89 is nothing that a library without it has to bear. */
    if (compilation->same_as ||
        (configuration->language == LANGUAGE_C &&
         project_guesses_platform(evidence->project, configuration->variant)))
      continue;
    Map *into = is_for_one_source(evidence->project, compilation) ? for_one_source : by_place;
    EACH_FACT (Definition, definition, compilation->facts, definitions)
      if (!is_spoilt(evidence->project, compilation, definition))
        note(evidence->project, into, compilation, definition);
  }
  EACH (Str, key, map_keys(by_place))
    g_hash_table_remove(for_one_source, key);
  report_all(evidence, findings, by_place, NULL);
  report_all(evidence, findings, for_one_source,
             str("definitions under a macro that one source is meant to set"));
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
     "Mark it `inline` or `static`, or move it to a source; `--fix` does that for functions.\n"
     "All definitions of one file are one finding. Weak symbols are fine, and so are\n"
     "tentative definitions under `-fcommon`. So are definitions under a macro that one source\n"
     "is meant to set: one that brings `main`, or a discovered one that is named like\n"
     "`LIB_IMPLEMENTATION`. So are the bodies of a library that can be compiled apart, under the\n"
     "macro that makes its other headers stop including them. The report lists the files that\n"
     "are excused in these two ways.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_FEATURES | NEED_DEFINITIONS,
    check};
