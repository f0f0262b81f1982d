#include "checker/source/outline.h"
#include "rules/common/kernels.h"

static bool are_related(Str a, Str b) {
  return a == b || scope_encloses(a, b) || scope_encloses(b, a);
}

static void check_name(const Evidence *evidence, Programs *programs, List *findings,
                       const List *kernels) {
  Finding *finding = NULL;
  Map *scopes = map_new();
  EACH (const Kernel *, a, kernels)
    EACH (const Kernel *, b, kernels) {
      Meeting meeting;
      if (a_index >= b_index || are_related(a->launch->scope, b->launch->scope) ||
          map_has(scopes, b->launch->scope) || a->launch->kernel_key == b->launch->kernel_key ||
          !kernels_meet(evidence, programs, a, b, &meeting))
        continue;
      if (!finding) {
        finding = launch_finding(
            evidence, findings, meeting.a, launch_place(evidence, a->launch),
            str_f("'%s' names different kernels in unrelated namespaces: '%s' and '%s'",
                  a->launch->short_name, a->launch->name, b->launch->name));
        finding->help = "this is legal; distinct names are easier to tell apart in a profile, and "
                        "stay legal if the code moves";
        map_add(scopes, a->launch->scope);
      }
      map_add(scopes, b->launch->scope);
      finding_relate(finding, launch_place(evidence, b->launch),
                     str_f("'%s' is launched here", b->launch->name));
      launch_attach(evidence, finding, meeting.b);
    }
}

static void check(const Evidence *evidence, List *findings) {
  Programs *programs = programs_new(evidence);
  Map *by_short_name = map_new();
  EACH (const Kernel *, kernel, kernels_of(evidence))
    if (kernel->launch->scope && !kernel->launch->invalid)
      list_add(map_list(by_short_name, kernel->launch->short_name), kernel);
  EACH (Str, name, map_keys(by_short_name))
    check_name(evidence, programs, findings, map_get(by_short_name, name));
}

const Rule rule_kernel_name_homonym = {
    {"kernel-name-homonym", SEVERITY_NOTE,
     "One short name stands for different kernels in unrelated namespaces.",
     "`fan::work` and `pump::work` are different names, so this is legal. It becomes a\n"
     "conflict when one of the functions moves, or when a `work` is declared in a namespace\n"
     "around both: a `<class work>` at the call then refers to that one.\n"},
    KERNEL_NEEDS,
    check};
