#include "rules/common/faults.h"

static bool lacks_unknown_header(const Fault *fault) {
  return fault->kind == FAULT_MISSING_NAME && fault->name && !fault->provider;
}

/* Names with one prefix, which no header here declares, are of one library. */
static bool have_one_cause(const Fault *a, const Fault *b) {
  enum { PREFIX = 3 };
  return lacks_unknown_header(a) && lacks_unknown_header(b) && a->at.file == b->at.file &&
         strncmp(a->name, b->name, PREFIX) == 0;
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_not_self_contained)) {
    Str what = fault->macro ? str_f("the macro '%s' breaks %s (%s)", fault->macro,
                                    project_spell(evidence->project, fault->diag->at.file),
                                    fault->diag->text)
                            : fault->diag->text;
    Finding *finding =
        fault_finding(evidence, findings, fault,
                      str_f("%s does not compile alone%s: %s",
                            compilation_header(evidence, fault->compilation, 0),
                            compilation_condition(evidence, fault->compilation), what));
    Str advice = fault_advice(evidence, fault);
    if (!advice && fault->kind == FAULT_ERROR_DIRECTIVE)
      advice =
          "give the flags that it asks for after --, or exclude it if it is not for this platform";
    finding->help =
        str_f("%s%s", fault_remedy(evidence, fault),
              advice ? advice : "mend the error, or exclude the file if it is not a public header");
  }
  findings_fold(findings, have_one_cause);
}

const Rule rule_not_self_contained = {
    {"not-self-contained", SEVERITY_ERROR, "A header fails when it is included alone.",
     "A header that compiles only after some other header works for its authors, whose sources\n"
     "happen to include the right things first, and fails for its users.\n"
     "\n"
     "```c\n"
     "#pragma once\n"
     "uint32_t checksum(const char *text); /* needs <stdint.h> */\n"
     "```\n"
     "\n"
     "Include what the header uses. Where another header declares the missing name, the\n"
     "finding names it, and the header is checked further as if it were there.\n"
     "\n"
     "A header that stops with `#error` when it is included directly, and that another checked\n"
     "header includes cleanly, is private: it is checked as part of that header. If users must\n"
     "define a macro or include something first, say so with `requires` or `after` in the\n"
     "configuration.\n"},
    NEED_ALONE,
    check};
