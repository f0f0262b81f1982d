#include "rules/common/kernels.h"

enum { KERNELS_SHOWN = 10 };

static bool same_place(Place a, Place b) { return place_compare(&a, &b) == 0; }

/* Behind a wrapper, the launch is the same for all, and the caller's lambda tells them apart. */
static Place place_among(const Evidence *evidence, const Launch *launch, const Launch *other) {
  bool wrapped =
      same_place(launch->at, other->at) && !same_place(launch->kernel_at, other->kernel_at);
  Place caller = launch->is_lambda ? launch->kernel_at : launch->instance_at;
  return wrapped && project_owns(evidence->project, caller.file) ? caller
                                                                 : launch_place(evidence, launch);
}

/* One lambda in a template of the project's, under a name that does not tell the instances apart.
 */
static bool are_instances(const Launch *launch, const Launch *other) {
  return same_place(launch->kernel_at, other->kernel_at) && launch->instance != other->instance &&
         same_place(launch->chosen_at, other->chosen_at);
}

static bool is_built_twice(const Meeting *meeting) {
  const Unit *a = meeting->a->compilation->unit, *b = meeting->b->compilation->unit;
  return a != b && a->path == b->path &&
         same_place(meeting->a->launch->kernel_at, meeting->b->launch->kernel_at);
}

static Str describe(const Launch *launch, const Launch *other) {
  if (launch->kind == LAUNCH_GLOBAL)
    return launch->name == other->name
               ? str_f("two different __global__ functions are both '%s'", launch->name)
               : str_f("the __global__ functions '%s' and '%s' have one symbol, since extern \"C\" "
                       "ignores namespaces",
                       launch->name, other->name);
  if (launch->kind == LAUNCH_UNNAMED && other->kind == LAUNCH_UNNAMED && launch->is_lambda)
    return str_f("two unnamed kernels get one generated name, since both are in a function '%s'",
                 launch->name);
  if (are_instances(launch, other) && launch->instance && other->instance &&
      !launch->chosen_at.file)
    return str_f("the kernel name '%s' is given to a different kernel in '%s' and in '%s'",
                 launch->name, other->instance, launch->instance);

  return str_f("the kernel name '%s' is given to two different kernels%s", launch->name,
               launch->is_dependent ? ", once both get the same template arguments" : "");
}

static Str propose(const Launch *launch, const Launch *other) {
  Str stem =
      launch->short_name ? launch->short_name : str_n(launch->name, strcspn(launch->name, "<"));
  Str file =
      str_n(path_name(launch->kernel_at.file), strcspn(path_name(launch->kernel_at.file), "."));
  Str suffix = launch->kernel_at.file != other->kernel_at.file ? file : "2";
  if (launch->function != other->function && !strchr(launch->function, '('))
    suffix = launch->function;
  return str_take(g_strcanon(g_strdup_printf("%s_%s", stem, suffix),
                             G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ":", '_'));
}

static Str advise(const Launch *launch, const Launch *other) {
  if (launch->kind == LAUNCH_GLOBAL)
    return str_f("rename one, such as to '%s', or make it static", propose(launch, other));
  if (launch->kind == LAUNCH_UNNAMED && other->kind == LAUNCH_UNNAMED)
    return str_f("give one a name of its own, such as '%s', or name the kernels; static and "
                 "anonymous namespaces do not keep kernel names apart",
                 propose(launch, other));
  if (launch->chosen_at.file && !are_instances(launch, other))
    return "give this call a kernel name of its own";
  if (are_instances(launch, other))
    return str_f("put the template's parameters in the name, as in 'template <class T> class %s;', "
                 "or leave the kernel unnamed",
                 launch->short_name ? launch->short_name : "name");
  return str_f("give this kernel a name of its own, such as '%s', or leave it unnamed",
               propose(launch, other));
}

static void report(const Evidence *evidence, List *findings, const Conflict *conflict) {
  const Launch *first = conflict->first.a->launch, *second = conflict->first.b->launch;
  Finding *finding =
      finding_add(findings, place_among(evidence, second, first), NULL, describe(second, first));
  list_add(finding->causes, first->name_key);
  EACH (const Sighting *, sighting, conflict->sightings) {
    const Launch *launch = sighting->launch;
    Place at = place_among(evidence, launch, launch == first ? second : first);
    Str role =
        launch == first ? "the other kernel is launched here" : "one more kernel has the name here";
    if (launch->kind == LAUNCH_GLOBAL)
      role = "the other is defined here";
    /* Two kernels in one function are two, though they have one name. */
    Mark mark = {.at = at,
                 .identity =
                     str_f("%s in %s", launch->name,
                           launch->instance && !launch->instance_holds_lambda ? launch->instance
                                                                              : launch->function)};
    Part part = {.at = at,
                 .name = mark.identity,
                 .message = role,
                 .conditions = list_of(sighting->compilation->job->variant, NULL),
                 .also = launch->at,
                 .entity = first->name};
    list_add(finding->marks, COPY(mark));
    list_add(finding->parts, COPY(part));
    if (sighting_index >= KERNELS_SHOWN) {
      list_add_once(finding->affected, sighting->compilation->unit->path);
      continue;
    }
    finding_relate(finding, at, role);
    if (!same_place(at, launch->at))
      finding_relate(finding, launch->at, str("the name is passed on to this launch"));
    if (!launch->is_lambda && launch->kind != LAUNCH_GLOBAL)
      finding_relate(finding, launch->kernel_at, str("a kernel's class is defined here"));
    launch_attach(evidence, finding, sighting);
  }
  finding->is_guess |= first->is_dependent;
  finding->help = advise(second, first);
  if (is_built_twice(&conflict->first))
    finding->help = "the build compiles this source twice, and each time makes a kernel of this "
                    "name; make the name a template that holds what differs, such as the type";
}

static void check(const Evidence *evidence, List *findings) {
  /* One call into a library may launch several kernels, all named after the caller's choice. */
  Map *by_calls = map_new();
  EACH (const Conflict *, conflict, kernel_conflicts(evidence)) {
    List *calls = list_new();
    EACH (const Sighting *, sighting, conflict->sightings)
      list_add(calls, place_key(&sighting->launch->chosen_at));
    if (!conflict->first.a->launch->chosen_at.file ||
        map_add(by_calls, list_join(list_sort_text(calls), " ")))
      report(evidence, findings, conflict);
  }
  EACH (const Kernel *, kernel, kernels_of(evidence))
    EACH (const Sighting *, sighting, kernel->sightings) {
      const Launch *launch = sighting->launch;
      if (!launch->clash)
        continue;
      Finding *finding = launch_finding(
          evidence, findings, sighting, launch_place(evidence, launch),
          str_f("the kernel name '%s' cannot be declared beside %s", launch->name, launch->clash));
      finding_relate(finding, launch->other_at, str_f("%s is declared here", launch->clash));
      finding->help = str_f("a class that is declared at the call belongs to the enclosing "
                            "namespace; name it otherwise, such as '%s_kernel'",
                            launch->short_name ? launch->short_name : launch->function);
      break;
    }
}

const Rule rule_kernel_name_conflict = {
    {"kernel-name-conflict", SEVERITY_ERROR,
     "Two different kernels get one name, or a name cannot be declared.",
     "A SYCL runtime finds a kernel by its name alone. Within one source the compiler rejects\n"
     "a name that is used twice. Across two sources nothing does: they compile and link, and\n"
     "one kernel runs in place of the other.\n"
     "\n"
     "```c++\n"
     "q.single_task<class Fill>([=] { *p = 1; }); // a.cpp\n"
     "q.single_task<class Fill>([=] { *p = 2; }); // b.cpp\n"
     "```\n"
     "\n"
     "Names are compared as types, as the device compiler does. `<class K>` at a call belongs\n"
     "to the nearest enclosing namespace, and cannot share it with a namespace, alias or\n"
     "template `K`. Anonymous namespaces and `static` do not keep names in different files\n"
     "apart, not even the generated names of unnamed lambdas. In CUDA and HIP, the rule\n"
     "reports `__global__` functions with one symbol.\n"
     "\n"
     "One kernel launched twice is fine. So are kernels that cannot meet in one program: under\n"
     "settings that exclude each other, in sources that each define `main`, in separate\n"
     "executables of the compilation database, or in separate `programs` of the configuration.\n"
     "Two templates that would conflict only for equal arguments get a warning.\n"},
    KERNEL_NEEDS,
    check};
