#include "checker/ledger/layouts.h"
#include "checker/project/roles/conventions.h"
#include "checker/source/branches.h"
#include "rules/common/faults.h"

enum { TYPES_SHOWN = 8, MEMBERS_SHOWN = 5 };

static bool is_meant(const Project *project, const Choice *choice) {
  const Feature *feature = feature_find(project->settings->features, choice->name);
  return feature && feature->changes_abi;
}

/* A compilation that is missing or has errors has no layouts to go by. */
static List *compare_with(const Compilation *compilation, const Compilation *usual) {
  return usual && usual->clean ? layouts_compare(compilation, usual) : NULL;
}

static void add_drifts(List *drifts, const Compilation *compilation, const Compilation *usual,
                       const Choice *choice) {
  EACH (Drift *, drift, compare_with(compilation, usual)) {
    drift->choice = choice;
    list_add(drifts, drift);
  }
}

/* A type that is not there without the macro is compared with its earlier values. */
static void add_value_drifts(const Evidence *evidence, const Compilation *compilation,
                             const Compilation *without, const Choice *choice, List *drifts) {
  const Feature *feature = feature_find(evidence->features, choice->name);
  if (!feature)
    return;
  EACH (const Choice *, value, feature->choices) {
    if (value == choice)
      break;
    const Compilation *other =
        alone_find(evidence, compilation->unit, compilation->configuration->language,
                   variant_plus(without->configuration->variant, value));
    EACH (Drift *, drift, compare_with(compilation, other))
      if (!without->clean || !layouts_find(without, drift->usual)) {
        drift->choice = choice;
        drift->usual_choice = value;
        list_add(drifts, drift);
      }
  }
}

/* What each of the compilation's macros changes, given the others. */
static void add_macro_drifts(const Evidence *evidence, const Compilation *compilation,
                             List *drifts) {
  const Configuration *configuration = compilation->configuration;
  bool is_explained = false;
  EACH (const Choice *, choice, configuration->variant->choices) {
    const Compilation *without = alone_find(evidence, compilation->unit, configuration->language,
                                            variant_minus(configuration->variant, choice));
    is_explained |= without || is_meant(evidence->project, choice);
    /* No program mixes two platforms, and what another GPU changes shows against the host. */
    if (without && choice_is_macro(choice) && !is_meant(evidence->project, choice)) {
      add_drifts(drifts, compilation, without, choice);
      add_value_drifts(evidence, compilation, without, choice, drifts);
    }
  }
  /* Macros that need each other are never set singly. */
  if (!is_explained && configuration->variant->count &&
      !variant_has_platform(configuration->variant))
    add_drifts(drifts, compilation,
               alone_find(evidence, compilation->unit, configuration->language, NULL),
               list_last(configuration->variant->choices));
}

/* A type that only holds a vendor's, or that cannot be copied to a device, may differ there. */
static void add_device_drifts(const Evidence *evidence, const Compilation *device, List *drifts) {
  const Configuration *configuration = device->configuration;
  const Compilation *host = alone_nearest(
      evidence, device->unit, language_host_pass(configuration->language), configuration->variant);
  const Variant *further = variant_difference(configuration->variant, host->configuration->variant);
  if (further->count != (further->architecture ? 1 : 0))
    return;
  EACH (Drift *, drift, compare_with(device, host)) {
    drift->is_on_device = true;
    if (project_checks(evidence->project, drift->usual->at.file) && drift->usual->may_cross &&
        drift->changed->may_cross && drift->usual->own_form != drift->changed->own_form)
      list_add(drifts, drift);
  }
}

static bool depends_on_order(const Drift *drift) { return !drift->choice && !drift->is_on_device; }

/* The project's `#pragma pack` that is still in force when the type is read; else no place. */
static Place leaked_packing(const Project *project, const Drift *drift) {
  if (!depends_on_order(drift))
    return (Place){0};
  EACH (const Entry *, entry, drift->compilation->facts->entries) {
    if (entry->path == drift->usual->at.file)
      break;
    const Directive *pragma =
        project_owns(project, entry->path) ? macro_leaked_packing(text_get(entry->path)) : NULL;
    if (pragma)
      return directive_place(text_get(entry->path), pragma);
  }
  return (Place){0};
}

static Str cause_of(const Project *project, const Drift *drift) {
  Place pragma = leaked_packing(project, drift);
  if (pragma.file)
    return str_f("pack %s", place_key(&pragma));
  if (drift->is_on_device)
    return str_f("device %s", drift->usual->at.file);
  if (!depends_on_order(drift))
    return str_f("macro %s", drift->choice->name);
  return str_f("order %s", ((const Unit *)list_first(drift->compilation->units))->path);
}

/* A type is far from the cause if its file does not name the macros, or includes many files. */
static guint distance_from_cause(const Project *project, const Drift *drift) {
  const Unit *owner = project_unit(project, drift->usual->at.file);
  guint distance = owner ? list_length(owner->own_files) : 0;
  EACH (const Choice *, choice, drift->compilation->configuration->variant->choices)
    if (!text_mentions(text_get(drift->usual->at.file), choice->name))
      distance += G_MAXUINT16;
  return distance;
}

/* The type that is closest to the cause comes first, since others may only contain it. */
static int compare_closeness(const void *project, const void *left, const void *right) {
  const Drift *a = left, *b = right;
  int order = variant_compare_sizes(a->compilation->configuration->variant,
                                    b->compilation->configuration->variant);
  if (!order)
    order = COMPARE(distance_from_cause(project, a), distance_from_cause(project, b));
  if (!order)
    order = place_compare(&a->usual->at, &b->usual->at);
  return order ? order : compilation_compare(project, a->compilation, b->compilation);
}

/* Under what the type has its usual layout. */
static Str usual_circumstance(const Drift *drift) {
  if (depends_on_order(drift))
    return "alone";
  if (drift->is_on_device)
    return "on the host";
  if (drift->usual_choice)
    return str_f("with %s defined", drift->usual_choice->spelling);
  if (drift->compilation->configuration->variant->count > 1)
    return str_f("without %s", drift->choice->spelling);
  return "by default";
}

static Str circumstance(const Evidence *evidence, const Drift *drift) {
  if (drift->is_on_device)
    return str_f(" in %s%s", language_title(drift->compilation->configuration->language),
                 variant_describe(drift->compilation->configuration->variant));
  if (drift->compilation->units->len == 1)
    return str_f("%s%s",
                 !depends_on_order(drift)
                     ? ""
                     : str_f(" inside %s", compilation_header(evidence, drift->compilation, 0)),
                 compilation_condition(evidence, drift->compilation));
  return str_f(" after %s%s", compilation_header(evidence, drift->compilation, 0),
               compilation_condition(evidence, drift->compilation));
}

static Str advise(const Evidence *evidence, const Drift *root, Place pragma) {
  if (pragma.file)
    return "put #pragma pack(push, N) and #pragma pack(pop) around the packed types, and include "
           "nothing between them";
  if (depends_on_order(root))
    return str_f("make %s include what its layout depends on, which %s brings",
                 project_spell(evidence->project, root->usual->at.file),
                 compilation_header(evidence, root->compilation, 0));
  if (root->is_on_device)
    return "give it the same members in both passes: a kernel gets its arguments as the bytes that "
           "the host laid out";
  Str macro = root->choice->name;
  return str_f("keep the layout the same either way; or, if all code in a program must agree on "
               "%s, give it 'changes-abi: true' in .hdrcheck.yaml",
               macro);
}

/* Its type is told where nothing else sets it apart. */
static Str describe_member(const Member *member, const Member *twin) {
  if (member->offset < 0)
    return str_f("the base %s", member->name);
  Str place = member->width < 0 ? str_f("%ld", member->offset / CHAR_BIT)
                                : str_f("bit %ld (%ld wide)", member->offset, member->width);
  bool is_retyped = twin && twin->name == member->name && twin->form != member->form;
  return str_f("%s at %s%s", member->name, place, is_retyped ? str_f(" (%s)", member->type) : "");
}

/* A long list of members is cut down to the first that differ from the other layout's. */
static Str shape_against(const Layout *layout, const Layout *other) {
  Str size = str_f("size %ld, alignment %ld", layout->size, layout->alignment);
  bool is_long = list_length(layout->members) > MEMBERS_SHOWN;
  List *shown = list_new();
  EACH (const Member *, member, layout->members) {
    const Member *twin =
        member_index < list_length(other->members) ? other->members->pdata[member_index] : NULL;
    if (shown->len < MEMBERS_SHOWN &&
        !(is_long && twin && twin->name == member->name && members_agree(member, twin)))
      list_add(shown, describe_member(member, twin));
  }
  if (!shown->len)
    return layout->type ? str_f("%s (%s)", layout->type, size) : size;
  return str_f(is_long ? "%s: ..., %s, ..." : "%s: %s", size, list_join(shown, ", "));
}

/* Whether the code or another macro uses the number that the project gives the macro by default. */
static bool is_used_as_number(const Project *project, Str name) {
  const MacroSite *fallback = macros_definition(project->macros, name);
  if (!fallback)
    return false;
  EACH (Str, derived, macros_get(project->macros, name)->derived)
    EACH (const MacroSite *, site, macros_get(project->macros, derived)->changes)
      if (derived != name && directive_mentions(site->directive, name))
        return true;
  for (const Token *token = text_code(fallback->text); token->kind; token++)
    if (token->text == name)
      return true;
  return false;
}

static bool is_switch(const Project *project, const Directive *define) {
  EACH (const MacroSite *, test, macros_get(project->macros, define->name)->tests)
    if (macro_is_tested_for_presence(test->directive, test->token))
      return true;
  return define->count == 1;
}

/* Whether the file has no code, and either turns a switch on or is empty but for its guard. Such a
   file is there to be edited or generated, once for all code in a program. */
static bool holds_switches(const Project *project, const Text *text) {
  bool is_empty = true, has_switch = false;
  EACH (const Directive *, directive, text->directives) {
    if (directive->kind == DIRECTIVE_DEFINE && directive->name != text->guard) {
      is_empty = false;
      has_switch |= !directive_condition(text, directive) && is_switch(project, directive);
    }
    is_empty &= directive->kind != DIRECTIVE_INCLUDE && directive->kind != DIRECTIVE_UNDEF;
  }
  return !text->code_count && (is_empty || has_switch);
}

/* Why a discovered macro may be meant to change the layout; NULL if nothing shows that. */
static Str doubt_about(const Project *project, const Drift *drift) {
  Str macro = drift->choice->name;
  if (!project_guesses(project, variant_plus(NULL, drift->choice)) || macro_is_build_type(macro))
    return NULL;
  if (is_used_as_number(project, macro))
    return str_f("the code uses %s as a number, so it may be meant to set a size", macro);
  const Unit *owner = project_unit(project, drift->usual->at.file);
  EACH (Str, path, (owner ? owner : drift->compilation->unit)->own_files)
    if (holds_switches(project, text_get(path)))
      return str_f("%s may be meant to be set in %s, once for the library and all its users", macro,
                   project_spell(project, path));
  return NULL;
}

static int compare_drifts(const void *left, const void *right) {
  return place_compare(&((const Drift *)left)->usual->at, &((const Drift *)right)->usual->at);
}

static void report(const Evidence *evidence, List *findings, List *drifts) {
  const Project *project = evidence->project;
  const Drift *root = list_first(list_sort_with(list_copy(drifts), compare_closeness, project));
  Place pragma = leaked_packing(project, root);
  Map *types = map_new();
  EACH (const Drift *, drift, drifts)
    map_add(types, drift->usual->name);
  guint others = g_hash_table_size(types) - 1;
  Str cause = root->is_on_device ? "device" : "order";
  if (root->choice)
    cause = root->choice->name;
  Str subject = str_f("'%s'%s", root->usual->name,
                      others ? str_f(" and %s", str_count(others, "other type")) : "");
  Str message =
      pragma.file
          ? str_f("this #pragma pack outlasts its header, and changes the layout of %s", subject)
          : str_f("the layout%s of %s change%s%s", others ? "s" : "", subject, others ? "" : "s",
                  circumstance(evidence, root));
  Finding *finding =
      finding_add(findings, pragma.file ? pragma : root->usual->at,
                  pragma.file ? str("pack") : str_f("%s %s", root->usual->name, cause), message);
  list_add(
      finding->related,
      site_new(root->usual->at, str_f("'%s' %s: %s", root->usual->name, usual_circumstance(root),
                                      shape_against(root->usual, root->changed))));
  list_add(finding->related,
           site_new(root->changed->at,
                    str_f("'%s'%s: %s", root->usual->name, circumstance(evidence, root),
                          shape_against(root->changed, root->usual))));
  EACH (const Drift *, drift, list_sort(drifts, compare_drifts)) {
    Str change = str_f("'%s' changes from (%s) to (%s)", drift->usual->name,
                       shape_against(drift->usual, drift->changed),
                       shape_against(drift->changed, drift->usual));
    if (finding->related->len < TYPES_SHOWN)
      finding_relate(finding, drift->usual->at, change);
    if (!pragma.file)
      finding_mark(finding, drift->usual->at, str_f("%s %s", drift->usual->name, cause));
    Str after = pragma.file;
    if (!after && depends_on_order(drift))
      after = ((const Unit *)list_first(drift->compilation->units))->path;
    finding_part(finding,
                 (Part){.at = drift->usual->at,
                        .name = str_f("%s %s", drift->usual->name, cause),
                        .message = change,
                        .headline = after,
                        .also = pragma},
                 drift->compilation->job->variant);
    list_add_once(finding->affected, drift->usual->at.file);
  }
  finding_trigger(finding, project, root->compilation);
  finding->is_guess = project_guesses(project, root->compilation->configuration->variant) > 1;
  finding->help = advise(evidence, root, pragma);
  Str doubt = root->choice ? doubt_about(project, root) : NULL;
  if (doubt) {
    finding->is_note = true;
    finding->help = str_f("%s; %s", doubt, finding->help);
  }
}

/* A header that brings in the one that causes a drift is not a second cause. */
static bool is_inherited(const Drift *drift, const List *namesakes) {
  const Unit *first = list_first(drift->compilation->units);
  EACH (const Drift *, other, namesakes) {
    const Unit *culprit = list_first(other->compilation->units);
    if (other->usual->at.file == drift->usual->at.file &&
        list_has(first->own_files, culprit->path) && !list_has(culprit->own_files, first->path) &&
        variant_includes(drift->compilation->job->variant, other->compilation->job->variant))
      return true;
  }
  return false;
}

static void check(const Evidence *evidence, List *findings) {
  List *drifts = list_new();
  Map *by_name = map_new(), *by_cause = map_new();
  EACH (const Drift *, drift, evidence->drifts)
    list_add(map_list(by_name, drift->usual->name), drift);
  EACH (const Drift *, drift, evidence->drifts)
    if (!is_inherited(drift, map_get(by_name, drift->usual->name)))
      list_add(drifts, drift);
  EACH (const Compilation *, compilation, evidence->compilations)
    if (compilation->clean && !compilation->same_as) {
      add_macro_drifts(evidence, compilation, drifts);
      if (language_is_device(compilation->configuration->language))
        add_device_drifts(evidence, compilation, drifts);
    }
  EACH (const Drift *, drift, drifts)
    list_add(map_list(by_cause, cause_of(evidence->project, drift)), drift);
  EACH (Str, cause, map_keys(by_cause))
    report(evidence, findings, map_get(by_cause, cause));
}

const Rule rule_layout_drift = {
    {"layout-drift", SEVERITY_WARNING,
     "A type's layout changes with the order of includes, a macro or the device pass.",
     "Two sources then disagree on a type's size, alignment, offsets, bases or members' types.\n"
     "They compile and link, and corrupt memory when they pass it between them.\n"
     "\n"
     "```c\n"
     "struct buffer {\n"
     "#ifndef NDEBUG\n"
     "  int owner; /* a debug program and a release library disagree on where data is */\n"
     "#endif\n"
     "  char *data;\n"
     "};\n"
     "```\n"
     "\n"
     "The other usual causes are a `#pragma pack` that is not undone, and a header that tests a\n"
     "configuration macro without including the header that defines it. All types that change\n"
     "for one cause are one finding, which shows both layouts. Mark a macro that changes the ABI\n"
     "on purpose with `changes-abi: true` in the configuration.\n"
     "\n"
     "Under a discovered macro this is only a note if the code uses the macro as a number, or if\n"
     "the header includes a file of nothing but switches, where the macro may be meant to be\n"
     "set. A union may lose or gain a member, as long as its size, alignment and other members\n"
     "stay.\n"
     "\n"
     "In SYCL, CUDA and HIP, the host is also compared with the device. A type counts if its\n"
     "bytes can be copied there, so not one with a virtual function or a host destructor. A\n"
     "vendor's types may differ by design, and a type that differs only by holding one is fine.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_PAIRS | NEED_FEATURES | NEED_LAYOUTS,
    check};
