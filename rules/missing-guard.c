#include "checker/project/roles/conventions.h"
#include "checker/source/branches.h"
#include "rules/common/discovered.h"
#include "rules/common/faults.h"

static bool has_plain_pragma_once(const Text *text) {
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_PRAGMA && str_in(directive->name, "once") &&
        (!directive->branch || directive->branch == text->wrapper))
      return true;
  return false;
}

/* `#ifndef A` and then `#define B`, or no #define at all. */
static Finding *check_mismatch(const Evidence *evidence, List *findings, Text *text) {
  if (text->guard || has_plain_pragma_once(text) || !macro_is_meant_as_guard(text))
    return NULL;
  Str tested = directive_absent_macro(text->wrapper),
      header = project_spell(evidence->project, text->path);
  const Directive *define = macro_guard_define(text);
  /* Without a #define, the test may be there to yield to another header. */
  if (!define || define->count > 1 || define->name == tested)
    return NULL;
  Finding *finding = finding_add(
      findings, directive_place(text, text->wrapper), "guard",
      str_f("the include guard of %s tests '%s' but defines '%s'", header, tested, define->name));
  finding_relate(finding, text_place(text, define->tokens),
                 str_f("'%s' is defined here", define->name));
  finding->help = str_f("change the #define to '%s'", tested);
  list_add_all(finding->includes, list_of(header, header, NULL));
  list_add(finding->affected, text->path);
  return finding;
}

static Finding *report_reentry(const Evidence *evidence, List *findings, const Fault *fault) {
  Text *text = text_get(fault->at.file);
  Str header = project_spell(evidence->project, text->path);
  bool has_test = text->wrapper ||
                  (text->directives->len && directive_absent_macro(list_first(text->directives)));
  Finding *finding =
      finding_add(findings, fault->at, "guard",
                  str_f("%s breaks when it is included twice%s: %s", header,
                        compilation_condition(evidence, fault->compilation), fault->diag->text));
  finding_relate(finding, fault->diag->at, fault->diag->text);
  EACH (const Fault *, sighting, fault->sightings)
    finding_part(finding,
                 (Part){.at = fault->at,
                        .name = str("guard"),
                        .message = finding->message,
                        .also = fault->diag->at},
                 sighting->compilation->job->variant);
  finding->help = has_test ? "make the guard hold the whole file and define the macro that it "
                             "tests, or add #pragma once"
                           : "add an include guard or #pragma once";
  if (((const Unit *)list_first(fault->compilation->units))->path == text->path &&
      fault->compilation->units->len == 1) {
    finding_trigger(finding, evidence->project, fault->compilation);
    list_add(finding->includes, header);
  }
  return finding;
}

/* Bodies stand outside the guard on purpose, so that a source can ask for them at any time. */
static void soften_for_bodies(const Evidence *evidence, Finding *finding, const Fault *fault) {
  Str macro = discovered_by_convention(
      evidence->project, fault->compilation->configuration->variant, CONVENTION_BODIES_MACRO);
  if (macro) {
    finding->is_guess = true;
    finding->help = str_f("give the part under %s a guard of its own", macro);
  }
}

static void check(const Evidence *evidence, List *findings) {
  Map *by_file = map_new();
  EACH (const Unit *, unit, evidence->project->units)
    if (unit->kind == UNIT_HEADER)
      map_set(by_file, unit->path, check_mismatch(evidence, findings, text_get(unit->path)));
  EACH (const Fault *, fault, faults_for(evidence, &rule_missing_guard)) {
    Finding *known = map_get(by_file, fault->at.file);
    Finding *finding = known ? known : report_reentry(evidence, findings, fault);
    fault_attach(evidence, finding, fault);
    if (!known)
      soften_for_bodies(evidence, finding, fault);
  }
}

const Rule rule_missing_guard = {
    {"missing-guard", SEVERITY_ERROR, "A header breaks when it is included twice.",
     "Sooner or later two headers include the same third one. Without a working guard, all\n"
     "that it defines is then defined twice.\n"
     "\n"
     "```c\n"
     "#ifndef LIB_POINT_H\n"
     "#define LIB_PIONT_H /* not the macro that was tested */\n"
     "struct point { int x, y; };\n"
     "#endif\n"
     "```\n"
     "\n"
     "Add `#pragma once`, or a guard around the whole file. A header without a guard that can\n"
     "be read twice, such as a list for an X-macro or one that only declares, is fine.\n"
     "Bodies under a discovered macro such as `LIB_IMPLEMENTATION` give only a warning.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_TWICE | NEED_FEATURES,
    check};
