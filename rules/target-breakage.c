#include "rules/common/faults.h"
#include "rules/rule.h"

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_target_breakage)) {
    const List *defines = fault->compilation->configuration->defines;
    Finding *finding = fault_finding(
        evidence, findings, fault,
        str_f("%s does not compile%s: %s", compilation_header(evidence, fault->compilation, 0),
              compilation_condition(evidence, fault->compilation), fault->text));
    finding->is_guess = project_guesses(evidence->project, defines) > 0;
    finding->help = fault->provider
                        ? fault_advice(evidence, fault)
                        : str_f("mend the code for %s; if the library is not for that GPU, list "
                                "those that it is for under 'gpu-architectures' in .hdrcheck.yaml",
                                defines_architecture(defines));
  }
}

const Rule rule_target_breakage = {
    {"target-breakage", SEVERITY_ERROR,
     "A header is fine by default, and fails for another GPU architecture.",
     "A branch for a GPU that the maintainer does not build for goes stale.\n"
     "\n"
     "```c++\n"
     "#if __CUDA_ARCH__ >= 900\n"
     "  return x * factor_that_was_removed;\n"
     "#endif\n"
     "```\n"
     "\n"
     "For an architecture that the compilation database, the flags or `--gpu-arch` state, this\n"
     "is an error. Where none is stated, hdrcheck tries those that the headers' own tests tell\n"
     "apart, and it is a warning; `#error` or `static_assert` then only rules that GPU out.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_FEATURES,
    check};
