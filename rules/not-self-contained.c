#include "rules/common/advice.h"
#include "rules/common/includes.h"

/* A missing outside header stands apart, since no baseline takes it. One of the project's own that
 * is missing, as before a build generates it, is one thing to do for all its includers. */
static bool have_one_cause(const Fault *a, const Fault *b) {
  bool lack_one_file = a->kind == FAULT_MISSING_INCLUDE && b->kind == a->kind && a->name == b->name;
  return (a->at.file == b->at.file || lack_one_file) && !a->outside_header_missing &&
         !b->outside_header_missing;
}

/* Once an include has been added for one name, the others from that header show no fault. */
static void list_lacked(Finding *finding) {
  finding->lacked = list_new();
  EACH (const Fault *, fault, finding->causes)
    EACH (const Error *, error, fault->compilation->errors) {
      Part part = {.at = error->diag->at, .name = error->name, .message = error->diag->text};
      if (fault->provider && error->diag->kind == FAULT_MISSING_NAME && error->name &&
          part.at.file == finding->at.file)
        list_add(finding->lacked, COPY(part));
    }
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_not_self_contained)) {
    Str what = fault->macro ? str_f("the macro '%s' breaks %s (%s)", fault->macro,
                                    project_spell(evidence->project, fault->diag->at.file),
                                    fault->diag->text)
                            : fault->text;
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
  EACH (Finding *, finding, findings) {
    includes_advise(evidence, finding);
    list_lacked(finding);
    if (finding->causes->len > 1)
      finding->message =
          str_f("%s, and %s", finding->message, str_count(finding->causes->len - 1, "more error"));
  }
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
     "Include what the header uses. The finding names the headers that declare what is missing,\n"
     "the header is checked further as if they were there, and `--fix` adds them.\n"
     "\n"
     "That holds also where an umbrella header includes it. But a header that needs what only\n"
     "its own includer declares is a part of that one, and is checked through it. So is one that\n"
     "stops with `#error` when it is included directly. If users must define a macro or include\n"
     "something first, say so with `requires` or `after` in the configuration.\n"},
    NEED_ALONE,
    check};
