#include "rules/common/kernels.h"

/* Its instantiations already conflict, which says more. */
static bool is_proven(const List *conflicts, const Launch *pattern) {
  EACH (const Conflict *, conflict, conflicts) {
    guint instances = 0;
    EACH (const Sighting *, sighting, conflict->sightings)
      instances += place_compare(&sighting->launch->kernel_at, &pattern->kernel_at) == 0;
    if (instances > 1)
      return true;
  }
  return false;
}

static void check(const Evidence *evidence, List *findings) {
  const List *reported = NULL;
  if (rule_is_on(&rule_kernel_name_conflict, evidence->project->settings))
    reported = kernel_conflicts(evidence);
  EACH (const Kernel *, kernel, kernels_of(evidence)) {
    const Launch *launch = kernel->launch;
    if (!launch->omitted || launch->invalid || is_proven(reported, launch))
      continue;
    Finding *finding = launch_finding(evidence, findings, list_first(kernel->sightings),
                                      launch_place(evidence, launch),
                                      str_f("the kernel name '%s' omits %s, so a second "
                                            "instantiation of '%s' can give it to another kernel",
                                            launch->name, launch->omitted, launch->function));
    finding->help = str_f("make the name a template, declared at namespace scope, that holds %s; "
                          "or leave the kernel unnamed",
                          launch->omitted);
    if (launch->is_named_by_caller)
      finding->waiver =
          str("kernel names that callers are taken to pass in, by a parameter's name");
  }
}

const Rule rule_kernel_name_template = {
    {"kernel-name-template", SEVERITY_WARNING,
     "A kernel in a template has a name that omits one of its parameters.",
     "Each instantiation of a template has a lambda of its own, and so needs a name of its\n"
     "own. A library's tests may use one instantiation only; its users then find the second.\n"
     "\n"
     "```c++\n"
     "template <class T> void clear(sycl::queue &q, T *p) {\n"
     "  q.single_task<class clear_kernel>([=] { *p = T(); }); // needs clear_kernel<T>\n"
     "}\n"
     "```\n"
     "\n"
     "The template is judged as written, so it need not be instantiated. A name that the\n"
     "caller passes in is judged only where it is: that is a name which is a template\n"
     "parameter, or which holds one with the word `Name`, such as `KernelName`. The report lists\n"
     "the files in which that word excuses a name.\n"},
    KERNEL_NEEDS,
    check};
