#include "rules/common/kernels.h"

#include "rules/common/faults.h"

static int compare_sightings(const void *project, const void *left, const void *right) {
  const Sighting *a = left, *b = right;
  int order = compilation_compare(project, a->compilation, b->compilation);
  return order ? order : place_compare(&a->launch->at, &b->launch->at);
}

static int compare_kernels(const void *left, const void *right) {
  const Launch *a = ((const Kernel *)left)->launch, *b = ((const Kernel *)right)->launch;
  int order = place_compare(&a->at, &b->at);
  order = order ? order : place_compare(&a->kernel_at, &b->kernel_at);
  order = order ? order : place_compare(&a->instance_at, &b->instance_at);
  order = order ? order : place_compare(&a->chosen_at, &b->chosen_at);
  order = order ? order : g_strcmp0(a->instance, b->instance);
  return order ? order : strcmp(a->kernel_key, b->kernel_key);
}

/* A header's own launch is no news in each header that includes it. */
static bool is_news(const Project *project, const Compilation *compilation, const Launch *launch) {
  return compilation->unit->kind == UNIT_SOURCE || launch->instance || launch->clash ||
         launch->unportable || !project_checks(project, launch->at.file) ||
         list_has(compilation->focus, launch->at.file);
}

static void add_sighting(List *kernels, Map *by_key, Sighting sighting) {
  const Launch *launch = sighting.launch;
  const Unit *unit = sighting.compilation->unit;
  /* Each build of a source makes its own kernel of a lambda that is written there. */
  bool is_of_one_build =
      unit->kind == UNIT_SOURCE && launch->is_lambda && launch->kernel_at.file == unit->path;
  Str key = str_f("%s\n%s\n%d", launch->name_key ? launch->name_key : "", launch->kernel_key,
                  is_of_one_build ? (int)unit->index : -1);
  if (!map_has(by_key, key)) {
    Kernel kernel = {.launch = launch, .sightings = list_new()};
    list_add(kernels, COPY(kernel));
    map_set(by_key, key, list_last(kernels));
  }
  list_add(((Kernel *)map_get(by_key, key))->sightings, COPY(sighting));
}

const List *kernels_of(const Evidence *evidence) {
  List *kernels = list_new();
  Map *by_key = map_new();
  EACH (const Compilation *, compilation, evidence->compilations) {
    if (compilation->same_as)
      continue;
    EACH_FACT (Launch, launch, compilation->facts, launches)
      if (is_news(evidence->project, compilation, launch) && launch_place(evidence, launch).file)
        add_sighting(kernels, by_key, (Sighting){.launch = launch, .compilation = compilation});
  }
  EACH (Kernel *, kernel, kernels) {
    list_sort_with(kernel->sightings, compare_sightings, evidence->project);
    kernel->launch = ((const Sighting *)list_first(kernel->sightings))->launch;
  }
  return list_sort(kernels, compare_kernels);
}

static bool has_kernel(const Compilation *compilation, const Launch *like) {
  EACH_FACT (Launch, launch, compilation->facts, launches)
    if (launch->kernel_key == like->kernel_key && launch->name_key == like->name_key)
      return true;
  return false;
}

/* Whether the unit, which has the kernel in the configuration `before`, loses it under `after`. */
static bool loses(const Evidence *evidence, const Unit *unit, const Launch *launch,
                  const Configuration *before, const Variant *after) {
  const Compilation *was = alone_nearest(evidence, unit, before->language, before->variant);
  const Compilation *is = alone_nearest(evidence, unit, before->language, after);
  return was && was != is && has_kernel(was, launch) && !has_kernel(is, launch);
}

static bool survives(const Evidence *evidence, const Sighting *sighting, const Sighting *other,
                     const Variant *variant) {
  const Launch *launch = sighting->launch;
  const Compilation *compilation = sighting->compilation;
  if (loses(evidence, compilation->unit, launch, compilation->configuration, variant) ||
      loses(evidence, project_unit(evidence->project, launch->at.file), launch,
            compilation->configuration, variant))
    return false;
  /* The other parse read the same header, under macros of its own that leave the launch out. */
  return compilation->unit->kind == UNIT_SOURCE || launch->instance ||
         compilation == other->compilation ||
         !facts_reach(other->compilation->facts, launch->at.file) ||
         has_kernel(other->compilation, launch);
}

/* Headers that define one function twice are a finding of their own. */
static bool is_redefinition(const Evidence *evidence, const Sighting *a, const Sighting *b) {
  if (a->compilation->unit->kind != UNIT_HEADER || b->compilation->unit->kind != UNIT_HEADER ||
      a->launch->at.file == b->launch->at.file ||
      (a->launch->function != b->launch->function && a->launch->kind != LAUNCH_UNNAMED))
    return false;
  EACH (const Fault *, fault, evidence->faults) {
    if (fault->kind != FAULT_REDEFINITION)
      continue;
    guint sides = 0;
    EACH (const Site *, side, fault->sides)
      sides +=
          side->at.file == a->launch->kernel_at.file || side->at.file == b->launch->kernel_at.file;
    if (sides == 2)
      return true;
  }
  return false;
}

/* One functor under one name is harmless in two sources, whoever declares the name. */
static bool is_one_kernel_in_two_sources(const Sighting *a, const Sighting *b) {
  return a->launch->functor_key && a->launch->functor_key == b->launch->functor_key &&
         a->compilation->unit != b->compilation->unit &&
         a->compilation->unit->kind == UNIT_SOURCE && b->compilation->unit->kind == UNIT_SOURCE;
}

/* Two builds of one source mostly define the same symbols, and then no program holds both. One
   target that holds both shows otherwise, and so does one launch that ends up in two functions. */
static bool are_alternative_builds(const Sighting *a, const Sighting *b) {
  const Unit *first = a->compilation->unit, *second = b->compilation->unit;
  if (first == second || first->path != second->path ||
      list_has_any(first->targets, second->targets))
    return false;
  return a->launch->kernel_key == b->launch->kernel_key ||
         place_compare(&a->launch->kernel_at, &b->launch->kernel_at) != 0;
}

static bool sightings_meet(const Evidence *evidence, Programs *programs, const Sighting *a,
                           const Sighting *b) {
  const Project *project = evidence->project;
  /* A device pass may have other kernels in place of the host's, and so may a port. */
  Language first = a->compilation->configuration->language,
           second = b->compilation->configuration->language;
  if (MAX(first, LANGUAGE_SYCL) != MAX(second, LANGUAGE_SYCL) || is_one_kernel_in_two_sources(a, b))
    return false;
  if (are_alternative_builds(a, b) ||
      !programs_overlap(programs, a->compilation->unit, b->compilation->unit) ||
      units_kept_apart(project, a->compilation->unit, b->compilation->unit))
    return false;
  const Variant *variant =
      variant_union(a->compilation->job->variant, b->compilation->job->variant);
  return project_complete(project, variant) &&
         !faults_rule_out(evidence, a->compilation->unit, variant) &&
         !faults_rule_out(evidence, b->compilation->unit, variant) &&
         survives(evidence, a, b, variant) && survives(evidence, b, a, variant) &&
         !is_redefinition(evidence, a, b);
}

bool kernels_meet(const Evidence *evidence, Programs *programs, const Kernel *a, const Kernel *b,
                  Meeting *meeting) {
  EACH (const Sighting *, first, a->sightings)
    EACH (const Sighting *, second, b->sightings)
      if (sightings_meet(evidence, programs, first, second)) {
        *meeting = (Meeting){.a = first, .b = second};
        return true;
      }
  return false;
}

/* A template as written conflicts only where any use of it would. */
static bool can_conflict(const Launch *a, const Launch *b) {
  if (a->kind != LAUNCH_PATTERN && b->kind != LAUNCH_PATTERN)
    return true;
  bool own_instance = place_compare(&a->kernel_at, &b->kernel_at) == 0;
  bool alternatives = a->function == b->function && (a->is_constrained || b->is_constrained);
  return !own_instance && !alternatives && !(a->instance && a->function == b->function) &&
         !(b->instance && a->function == b->function);
}

static void find_conflict(const Evidence *evidence, Programs *programs, const List *kernels,
                          bool with_patterns, List *conflicts) {
  Conflict conflict = {.sightings = list_new()};
  Map *taking_part = map_new();
  EACH (const Kernel *, a, kernels)
    EACH (const Kernel *, b, kernels) {
      Meeting meeting;
      bool has_pattern = a->launch->kind == LAUNCH_PATTERN || b->launch->kind == LAUNCH_PATTERN;
      if (a_index >= b_index || has_pattern != with_patterns ||
          (map_has(taking_part, a) && map_has(taking_part, b)) ||
          !can_conflict(a->launch, b->launch) || !kernels_meet(evidence, programs, a, b, &meeting))
        continue;
      if (!conflict.sightings->len)
        conflict.first = meeting;
      if (map_add(taking_part, a))
        list_add(conflict.sightings, meeting.a);
      if (map_add(taking_part, b))
        list_add(conflict.sightings, meeting.b);
    }
  if (conflict.sightings->len)
    list_add(conflicts, COPY(conflict));
  else if (!with_patterns)
    find_conflict(evidence, programs, kernels, true, conflicts);
}

const List *kernel_conflicts(const Evidence *evidence) {
  Programs *programs = programs_new(evidence);
  Map *by_name = map_new();
  EACH (const Kernel *, kernel, kernels_of(evidence))
    if (kernel->launch->name_key)
      list_add(map_list(by_name, kernel->launch->name_key), kernel);
  List *conflicts = list_new();
  EACH (Str, name, map_keys(by_name))
    if (list_length(map_get(by_name, name)) > 1)
      find_conflict(evidence, programs, map_get(by_name, name), false, conflicts);
  return conflicts;
}

Place launch_place(const Evidence *evidence, const Launch *launch) {
  const Place places[] = {launch->at, launch->kernel_at, launch->instance_at, launch->chosen_at};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
    if (project_owns(evidence->project, places[i].file))
      return places[i];
  return (Place){0};
}

void launch_attach(const Evidence *evidence, Finding *finding, const Sighting *sighting) {
  const Launch *launch = sighting->launch;
  const Compilation *compilation = sighting->compilation;
  if (list_add_once(finding->affected, compilation->unit->path) && finding->includes->len < 2)
    finding_trigger(finding, evidence->project, compilation);
  if (finding->affected->len <= 2)
    finding->variant = variant_union(finding->variant, compilation->configuration->variant);
  list_add_all(finding->words, list_of(launch->short_name, NULL));
  if (launch->instance && !launch->chosen_at.file)
    list_add(finding->related, site_new(launch->instance_at.file ? launch->instance_at : launch->at,
                                        str_f("in the instantiation '%s'", launch->instance)));
  finding->is_guess = project_guesses(evidence->project, finding->variant) > 1;
}

Finding *launch_finding(const Evidence *evidence, List *findings, const Sighting *sighting,
                        Place at, Str message) {
  const Launch *launch = sighting->launch;
  Finding *finding =
      finding_add(findings, at, str_f("%s in %s", launch->name, launch->function), message);
  launch_attach(evidence, finding, sighting);
  return finding;
}
