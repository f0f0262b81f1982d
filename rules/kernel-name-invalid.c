#include "rules/common/kernels.h"

static Str advise(const Launch *launch) {
  if (launch->flaw == FLAW_UNFIXED_ENUM)
    return "make it an enum class, or give it an underlying type, as in 'enum E : int'";
  if (launch->flaw == FLAW_LOCAL)
    return "declare the name at namespace scope, or at the call as <class NAME>";
  return "use a class of your own that is declared at namespace scope, or leave the kernel unnamed";
}

static void check(const Evidence *evidence, List *findings) {
  Map *seen = map_new();
  EACH (const Kernel *, kernel, kernels_of(evidence))
    EACH (const Sighting *, sighting, kernel->sightings) {
      const Launch *launch = sighting->launch;
      Place at = launch_place(evidence, launch);
      if (!kernel->launch->invalid || !launch->invalid ||
          !map_add(seen, str_f("%s %s", place_key(&at), place_key(&launch->other_at))))
        continue;
      Finding *finding = launch_finding(evidence, findings, sighting, at,
                                        str_f("the kernel name '%s' cannot be forward declared: %s",
                                              launch->name, launch->invalid));
      finding_relate(finding, launch->other_at, str("it is declared here"));
      finding->help = advise(launch);
      /* DPC++ names an unnamed kernel itself, and then needs no declaration of the enum. */
      finding->is_guess |= launch->kind == LAUNCH_UNNAMED && launch->flaw == FLAW_UNFIXED_ENUM;
    }
}

const Rule rule_kernel_name_invalid = {
    {"kernel-name-invalid", SEVERITY_ERROR, "A kernel name cannot be forward declared.",
     "A SYCL compiler declares every kernel name ahead of the source. That is not possible for\n"
     "a type that is nested in a class, declared inside a function, unnamed or from `std`, nor\n"
     "for an unscoped enum without a fixed underlying type. The same goes for a name's\n"
     "template arguments.\n"
     "\n"
     "```c++\n"
     "enum mode { fast, exact };\n"
     "template <mode> class step;\n"
     "q.single_task<step<fast>>([] {}); // needs 'enum class mode' or 'enum mode : int'\n"
     "```\n"
     "\n"
     "Only the device compiler says so, and for a template only once it is instantiated. Such\n"
     "an enum in the type of an unnamed functor is a warning: DPC++ 2025.3 accepts that.\n"},
    KERNEL_NEEDS,
    check};
