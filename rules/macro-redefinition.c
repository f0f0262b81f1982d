#include "checker/project/roles/conventions.h"
#include "rules/common/advice.h"
#include "rules/common/clashes.h"

/* Whether the first holds nothing but macros, and the second defines each of them too. */
static bool is_replaced_by(const Text *text, const Text *other) {
  EACH (const Directive *, define, text->directives)
    if (define->kind == DIRECTIVE_DEFINE && define->name != text->guard &&
        !text_find_define(other, define->name))
      return false;
  return !text->code_count;
}

/* Whoever opts in to a header that redefines all of another does not want that one. */
static bool are_alternatives(const Project *project, const Fault *fault) {
  const Unit *a = project_unit(project, fault->at.file),
             *b = project_unit(project, fault->other.file);
  return a && b && !a->opt_in != !b->opt_in && fault->sides->len == 2 &&
         is_replaced_by(text_get(a->path), text_get(b->path)) &&
         is_replaced_by(text_get(b->path), text_get(a->path));
}

static Str advise(const Project *project, const Fault *fault) {
  if (macro_selects_library_features(fault->name))
    return library_features_advice(fault->name);
  if (project_owns(project, fault->other.file))
    return str_f("define '%s' in one header only, or give each a name of its own", fault->name);
  return str_f("give '%s' a name with the project's prefix, or take it from the outside header",
               fault->name);
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_macro_redefinition)) {
    Finding *finding = clash_finding(evidence, findings, fault, "macro", "defined differently");
    if (are_alternatives(evidence->project, fault))
      finding->waiver = str("macros of an opt-in header that stands in for another");
    finding->help = advise(evidence->project, fault);
  }
}

const Rule rule_macro_redefinition = {
    {"macro-redefinition", SEVERITY_ERROR, "Two headers give one macro different bodies.",
     "The macro's meaning then depends on the order of includes. Compilers only warn, and say\n"
     "nothing at all when the second header is a system header.\n"
     "\n"
     "```c\n"
     "#define BLOCK_SIZE 64  /* a.h */\n"
     "#define BLOCK_SIZE 128 /* b.h */\n"
     "```\n"
     "\n"
     "Define it once, or prefix the names. Repeating the same body is fine, and so is a new\n"
     "body after `#undef`.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_PAIRS | NEED_FEATURES | NEED_MACRO_PAIRS,
    check};
