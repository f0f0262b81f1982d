#include "checker/source/outline.h"
#include "rules/common/kernels.h"

static Finding *report(const Evidence *evidence, List *findings, const Sighting *sighting,
                       Str why) {
  const Launch *launch = sighting->launch;
  Finding *finding =
      launch_finding(evidence, findings, sighting, launch_place(evidence, launch),
                     str_f("SYCL 2020 forbids the kernel name '%s': %s", launch->name, why));
  finding->help = launch->declared_at_call
                      ? str_f("name it otherwise, such as '%s_kernel'", launch->short_name)
                      : "use a class or class template of your own, or leave the kernel unnamed";
  return finding;
}

static void check_outer_kernels(const Evidence *evidence, Programs *programs, List *findings,
                                const Kernel *inner, const List *namesakes) {
  EACH (const Kernel *, outer, namesakes) {
    Meeting meeting;
    if (!scope_encloses(outer->launch->scope, inner->launch->scope) ||
        !kernels_meet(evidence, programs, inner, outer, &meeting))
      continue;
    Finding *finding = report(
        evidence, findings, meeting.a,
        "it is declared at the call, and another kernel has that name in an enclosing namespace");
    finding_relate(finding, launch_place(evidence, outer->launch),
                   str("the other kernel is launched here"));
    launch_attach(evidence, finding, meeting.b);
    return;
  }
}

static void check(const Evidence *evidence, List *findings) {
  const List *kernels = kernels_of(evidence);
  Programs *programs = programs_new(evidence);
  Map *seen = map_new(), *by_short_name = map_new();
  EACH (const Kernel *, kernel, kernels) {
    if (kernel->launch->scope)
      list_add(map_list(by_short_name, kernel->launch->short_name), kernel);
    EACH (const Sighting *, sighting, kernel->sightings) {
      const Launch *launch = sighting->launch;
      Place at = launch_place(evidence, launch);
      if (launch->unportable && !launch->invalid && !launch->clash && map_add(seen, place_key(&at)))
        finding_relate(report(evidence, findings, sighting, launch->unportable), launch->other_at,
                       str("it is declared here"));
    }
  }
  EACH (const Kernel *, kernel, kernels) {
    Place at = launch_place(evidence, kernel->launch);
    if (kernel->launch->declared_at_call && !kernel->launch->clash && map_add(seen, place_key(&at)))
      check_outer_kernels(evidence, programs, findings, kernel,
                          map_get(by_short_name, kernel->launch->short_name));
  }
}

const Rule rule_kernel_name_portability = {
    {"kernel-name-portability", SEVERITY_WARNING,
     "SYCL 2020 forbids a kernel name that DPC++ accepts.",
     "Another implementation, or a later DPC++, may reject it. The usual cases are a name that\n"
     "holds a template from `std`, and a name that is declared at the call while something in\n"
     "an enclosing namespace has the same name.\n"
     "\n"
     "```c++\n"
     "void scan(sycl::queue &q) {\n"
     "  q.single_task<class scan>([] {}); // the function is called scan too\n"
     "}\n"
     "```\n"},
    KERNEL_NEEDS,
    check};
