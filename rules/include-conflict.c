#include "rules/common/advice.h"

/* Copies with one guard stand in for each other. */
static bool is_same_header(Str a, Str b) {
  return a == b || (text_get(a)->guard && text_get(a)->guard == text_get(b)->guard);
}

static Str first_path(const Fault *fault) {
  return ((const Unit *)list_first(fault->compilation->units))->path;
}

/* Whether the header that breaks would have included the first one itself, further on. */
static bool comes_too_early(const Fault *fault) {
  const Unit *victim = list_last(fault->compilation->units);
  if (fault->compilation->units->len != 2 || fault->macro || fault->other.file)
    return false;
  EACH (Str, path, victim->own_files)
    if (is_same_header(path, first_path(fault)))
      return true;
  return false;
}

static bool is_for_undef(const Fault *fault) {
  if (!fault->macro)
    return false;
  EACH (const Directive *, directive, text_get(fault->at.file)->directives)
    if (directive->line == fault->at.line)
      return directive->kind == DIRECTIVE_UNDEF;
  return false;
}

static bool have_one_cause(const Fault *a, const Fault *b) {
  const List *these = a->compilation->units, *those = b->compilation->units;
  if (a->kind == FAULT_ERROR_DIRECTIVE && b->kind == FAULT_ERROR_DIRECTIVE)
    return list_has_all(these, those) && list_has_all(those, these);
  if (a->at.file == b->at.file && is_for_undef(a) && is_for_undef(b))
    return true;
  return comes_too_early(a) && comes_too_early(b) && is_same_header(first_path(a), first_path(b));
}

static Str advise(const Evidence *evidence, const Fault *fault, Str before) {
  Str advice = fault_advice(evidence, fault);
  if (advice)
    return advice;
  if (fault->kind == FAULT_ERROR_DIRECTIVE)
    return "if the headers are not meant to be combined, say so with 'never-with' in "
           ".hdrcheck.yaml";
  if (fault->diag->detail == DETAIL_LATE_SPECIALIZATION)
    return str_f("declare the specialization where %s sees it before its first use", before);
  if (comes_too_early(fault))
    return str_f("the macros of %s depend on what its includer sets first; make it include that, "
                 "or stop with #error when it is included directly",
                 before);
  return str_f("qualify or rename what %s changes the meaning of; if the two are never combined, "
               "say so with 'never-with' in .hdrcheck.yaml",
               before);
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_include_conflict)) {
    const Compilation *compilation = fault->compilation;
    List *earlier = list_new();
    for (guint i = 0; i + 1 < compilation->units->len; i++)
      list_add(earlier, compilation_header(evidence, compilation, i));
    Str victim = compilation_header(evidence, compilation, compilation->units->len - 1),
        before = list_join(earlier, " and ");
    Finding *finding = fault_finding(
        evidence, findings, fault,
        str_f("%s%s breaks after %s%s: %s",
              fault->macro ? str_f("because of the macro '%s', ", fault->macro) : "", victim,
              before, compilation_condition(evidence, compilation), fault->diag->text));
    finding->help = str_f("%s%s", fault_remedy(evidence, fault), advise(evidence, fault, before));
    EACH (const Unit *, unit, compilation->units) {
      bool shown = unit->path == fault->at.file || unit->kind == UNIT_VENDOR;
      EACH (const Site *, site, finding->related)
        shown |= site->at.file == unit->path;
      if (!shown)
        finding_relate(finding, (Place){unit->path, 1, 1},
                       str(unit == list_last(compilation->units) ? "this header comes last"
                                                                 : "this header comes first"));
    }
  }
  findings_fold(findings, have_one_cause);
}

const Rule rule_include_conflict = {
    {"include-conflict", SEVERITY_ERROR,
     "Each header is fine alone, but one breaks after the other.",
     "The usual causes are a macro with a common name, a `using namespace` that makes a name\n"
     "ambiguous, a nested namespace that captures an unqualified name, two declarations that\n"
     "disagree, and a specialization that comes after its first use.\n"
     "\n"
     "```c++\n"
     "#define check(x) assert(x)            // a.hpp\n"
     "struct parser { bool check(int, int); }; // b.hpp\n"
     "```\n"
     "\n"
     "The trigger is the least list of includes that shows the fault. Where a macro of the\n"
     "project is to blame, the finding is at that macro. Headers that are alternatives can be\n"
     "kept apart with `never-with` in the configuration.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_PAIRS | NEED_FEATURES | NEED_MACRO_PAIRS,
    check};
