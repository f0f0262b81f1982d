#include "checker/source/outline.h"
#include "rules/common/faults.h"
#include "rules/rule.h"

static void report_rejected(const Evidence *evidence, List *findings, const Fault *fault) {
  Finding *finding =
      fault_finding(evidence, findings, fault,
                    str_f("device code uses '%s', which only the host has%s", fault->name,
                          variant_describe(fault->compilation->configuration->variant)));
  finding->is_guess =
      project_guesses(evidence->project, fault->compilation->configuration->variant) > 0;
  finding->help = str_in(fault->name, "throw try")
                      ? "report the error in another way on the device"
                      : str_f("mark '%s' __host__ __device__ if it is a function, or keep this use "
                              "out of device code",
                              fault->name);
}

/* Clang drops DPC++'s attribute where it is not written as SYCL_EXTERNAL. */
static bool has_attribute_in_text(const Project *project, Place declaration) {
  Text *text = text_get(declaration.file);
  const List *spellings = macros_derived(project->macros, str("sycl_device"));
  bool is_marked = false;
  for (const Token *token = text_code(text); token->kind && token->line <= declaration.line;
       token++)
    is_marked = list_has(spellings, token->text) ||
                (is_marked && (token->line == declaration.line || !str_in(token->text, "; }")));
  return is_marked;
}

static void report_missing(const Evidence *evidence, List *findings, const Compilation *compilation,
                           const DeviceCall *call) {
  const Project *project = evidence->project;
  bool is_own = project_owns(project, call->declared_at.file);
  if (is_own
          ? has_attribute_in_text(project, call->declared_at)
          : project_ships(project, call->declared_at.file) || !project_owns(project, call->at.file))
    return;
  Finding *finding =
      finding_add(findings, is_own ? call->declared_at : call->at, call->name,
                  str_f("device code calls '%s', which %s%s", call->name,
                        is_own ? "is neither defined nor SYCL_EXTERNAL" : "only the host has",
                        variant_describe(compilation->configuration->variant)));
  finding_relate(finding, call->at, str("it is called here"));
  finding_relate(finding, call->kernel_at, str("the device code starts here"));
  finding_trigger(finding, project, compilation);
  list_add(finding->affected, compilation->unit->path);
  list_add(finding->words, scope_leaf(call->name));
  finding->is_guess = project_guesses(project, compilation->configuration->variant) > 0;
  finding->help =
      is_own ? "define it in the header, or mark it SYCL_EXTERNAL here and where it is defined"
             : "keep the call out of device code; for output, use sycl::stream";
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_device_call))
    report_rejected(evidence, findings, fault);
  /* The compilations under no macro come first. */
  Map *seen = map_new();
  EACH (const Compilation *, compilation, evidence->compilations)
    if (compilation->clean && !compilation->same_as)
      EACH_FACT (DeviceCall, call, compilation->facts, device_calls)
        if (map_add(seen, str_f("%s %s %p", call->name, place_key(&call->declared_at),
                                (const void *)compilation->unit)))
          report_missing(evidence, findings, compilation, call);
}

const Rule rule_device_call = {
    {"device-call", SEVERITY_ERROR, "Device code calls what the device cannot have.",
     "In CUDA and HIP, that is a function without `__device__`, a host variable or `throw`. nvcc\n"
     "only warns where the caller is `__host__ __device__`, and the kernel then misbehaves.\n"
     "\n"
     "In SYCL, it is a function of the project that is neither defined nor `SYCL_EXTERNAL`, or\n"
     "a function of the C library such as `printf` or `malloc`.\n"
     "\n"
     "```c++\n"
     "class ring { public: int capacity() const; }; // defined in a source\n"
     "q.single_task([=] { *out = r.capacity(); });\n"
     "```\n"
     "\n"
     "Only calls that a kernel or a device function really reaches count, so a template is judged\n"
     "where a checked file instantiates it. Check the sources too.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_FEATURES | NEED_SOURCES | NEED_LAUNCHES,
    check};
