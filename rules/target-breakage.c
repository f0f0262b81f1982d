#include "rules/common/advice.h"
#include "rules/rule.h"

static Str advise(const Evidence *evidence, const Fault *fault) {
  const Variant *variant = fault->compilation->configuration->variant;
  Str where = variant_describe(variant_platform(variant));
  if (fault->provider || fault->macro)
    return fault_advice(evidence, fault);
  if (!project_guesses_platform(evidence->project, variant))
    return str_f("mend the code so that it compiles%s too", where);
  if (variant->without)
    return str_f("the project tests whether it has %s; make this code do so too", variant->without);
  return str_f("mend the code so that it compiles%s too; if the library is not for that, list what "
               "it is for under '%s' in .hdrcheck.yaml",
               where, variant->architecture ? "gpu-architectures" : "standards");
}

/* All that a platform breaks in one file is mended at once. */
static bool have_one_cause(const Fault *a, const Fault *b) {
  return a->at.file == b->at.file && a->outside_header_missing == b->outside_header_missing;
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_target_breakage))
    breakage_finding(evidence, findings, fault)->help = advise(evidence, fault);
  breakages_fold(evidence, findings, have_one_cause);
}

const Rule rule_target_breakage = {
    {"target-breakage", SEVERITY_ERROR,
     "A header is fine by default, and fails under another standard, target, GPU or compiler.",
     "Users build with other standards and for other machines than the maintainer does.\n"
     "\n"
     "```c\n"
     "typedef int bool;              /* a keyword since C23 */\n"
     "void put(size_t value) {}\n"
     "void put(unsigned value) {}    // the same function on a 32-bit target\n"
     "```\n"
     "\n"
     "Under what `--std`, `--target`, `--gpu-arch`, `--compiler` or the build states, this is an\n"
     "error. Otherwise hdrcheck tries the newest standards, and the standards and GPUs that the\n"
     "headers' own tests tell apart. It tries C++ without exceptions or RTTI if they test for\n"
     "those. It is then a warning, and `#error` only rules that configuration out.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_FEATURES | NEED_PLATFORMS,
    check};
