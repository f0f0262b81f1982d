#include "rules/common/advice.h"
#include "rules/common/clashes.h"

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_redefinition)) {
    Finding *finding = clash_finding(evidence, findings, fault, "name", "defined");
    const char *advice = "keep one definition, in a header that both include, or rename one";
    if (fault->other.file && !project_owns(evidence->project, fault->other.file))
      advice = project_owns(evidence->project, fault->diag->at.file) ||
                       place_compare(&fault->other, &fault->diag->at) == 0
                   ? "include the real header in place of this definition, or give ours a name of "
                     "its own"
                   : "these outside headers cannot be combined: include one only, or keep our "
                     "headers apart with 'never-with' in .hdrcheck.yaml";
    else if (fault->other.file == fault->at.file)
      advice = "remove one definition, or make their conditions exclude each other";
    finding->help = str_f("%s%s", fault_remedy(evidence, fault), advice);
  }
}

const Rule rule_redefinition = {
    {"redefinition", SEVERITY_ERROR,
     "A type, specialization, function, variable or typedef is defined twice.",
     "Two headers define the same thing, or one does under some macro. Each may be fine alone;\n"
     "the user who needs both gets pages of errors.\n"
     "\n"
     "```c++\n"
     "// a.hpp\n"
     "template <> struct traits<backend::gpu> { using handle = int; };\n"
     "// b.hpp\n"
     "template <> struct traits<backend::gpu> { using handle = void *; };\n"
     "```\n"
     "\n"
     "All that two files define twice is one finding. It shows both sides, and names the macro\n"
     "that makes the clash go away if there is one. Keep one definition in a header that both\n"
     "include. With `--with`, the other side may be a vendor's header: include that, and drop\n"
     "the hand-written copy.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_PAIRS | NEED_FEATURES | NEED_MACRO_PAIRS,
    check};
