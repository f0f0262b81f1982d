#include "rules/common/advice.h"

static Str advise(const Evidence *evidence, const Fault *fault) {
  const Variant *variant = fault->compilation->configuration->variant;
  if (fault->kind == FAULT_ERROR_DIRECTIVE && variant->count > 1)
    return str_f("if %s exclude each other, list them under 'exclusive-features' in .hdrcheck.yaml",
                 list_join(variant_spellings(variant), " and "));
  Str advice =
      fault->kind == FAULT_MISSING_NAME && !fault->provider ? NULL : fault_advice(evidence, fault);
  if (!advice && ((const Choice *)list_first(variant->choices))->kind == CHOICE_UNDEFINE)
    return str_f("the build defines %s, and its users may not; mend the code for them, or if they "
                 "always get it, give it 'vary: false' in .hdrcheck.yaml",
                 ((const Choice *)list_first(variant->choices))->name);
  return advice ? advice
                : str_f("mend the code that %s selects; if users are not meant to set %s, give it "
                        "'vary: false' in .hdrcheck.yaml",
                        list_join(variant_spellings(variant), " with "),
                        ((const Choice *)list_last(variant->choices))->name);
}

/* The setting takes the name away in another file. */
static bool is_deprived(const Fault *fault) {
  EACH (const Choice *, choice, fault->compilation->configuration->variant->choices)
    if (!fault->at.file || text_mentions(text_get(fault->at.file), choice->name))
      return false;
  return fault->kind == FAULT_MISSING_NAME;
}

/* All that a setting breaks in one file is mended at once. And it may break one thing in many. */
static bool have_one_cause(const Fault *a, const Fault *b) {
  return a->outside_header_missing == b->outside_header_missing &&
         (a->at.file == b->at.file ||
          (a->provider == b->provider && is_deprived(a) && is_deprived(b)) ||
          (a->text == b->text &&
           (a->diag->detail == DETAIL_ASSERTION || (a->name && !a->provider && !b->provider))));
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_feature_breakage)) {
    Finding *finding = breakage_finding(evidence, findings, fault);
    const Compilation *usual = alone_find(evidence, fault->compilation->unit,
                                          fault->compilation->configuration->language, NULL);
    if (finding->is_guess && !usual->clean)
      finding->waiver =
          str("errors under discovered macros, in headers that do not compile without them");
    finding->help = str_f("%s%s", fault_remedy(evidence, fault), advise(evidence, fault));
  }
  breakages_fold(evidence, findings, have_one_cause);
}

const Rule rule_feature_breakage = {
    {"feature-breakage", SEVERITY_ERROR,
     "A header is fine by default, and fails under feature macros.",
     "Code in a branch that no regular build takes goes stale.\n"
     "\n"
     "```c\n"
     "#ifdef LIB_TRACE\n"
     "static inline void trace(const char *text) { fputs(text, stderr); } /* needs <stdio.h> */\n"
     "#endif\n"
     "```\n"
     "\n"
     "Under a macro that you declared (`--feature`, or `features` in the configuration) this\n"
     "is an error. One that hdrcheck discovered may not be meant for users, or may ask more of\n"
     "them. Under such a macro, a syntax error is a warning. So is a missing file that is named\n"
     "as one of the project's, and a missing name that a header of the project or of the\n"
     "standard supplies. Any other error is a note that says\n"
     "why it may be meant, one for each setting. A setting that the header refuses with `#error`\n"
     "is only listed as unavailable.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_FEATURES | NEED_MACRO_PAIRS,
    check};
