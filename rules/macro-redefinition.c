#include "rules/common/faults.h"

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_macro_redefinition)) {
    Finding *finding = clash_finding(evidence, findings, fault, "macro", "defined differently");
    finding->help =
        project_owns(evidence->project, fault->other.file)
            ? str_f("define '%s' in one header only, or give each a name of its own", fault->name)
            : str_f(
                  "give '%s' a name with the project's prefix, or take it from the outside header",
                  fault->name);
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
