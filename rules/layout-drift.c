#include "checker/source/conventions.h"
#include "rules/common/faults.h"

enum { TYPES_SHOWN = 8, MEMBERS_SHOWN = 5 };

static bool is_meant(const Project *project, const Drift *drift) {
  EACH (Str, define, drift->scene.defines) {
    const Feature *feature = feature_find(project->features, define_name(define));
    if (feature && feature->changes_abi)
      return true;
  }
  return false;
}

static bool depends_on_order(const Drift *drift) {
  return drift->scene.units->len > 1 || !list_length(drift->scene.defines);
}

/* The project's `#pragma pack` that is still in force when the type is read; else no place. */
static Place leaked_packing(const Project *project, const Drift *drift) {
  EACH (const Entry *, entry, depends_on_order(drift) ? drift->scene.facts->entries : NULL) {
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
  if (!depends_on_order(drift))
    return str_f("macro %s", define_name(list_last(drift->scene.defines)));
  return str_f("order %s", ((const Unit *)list_first(drift->scene.units))->path);
}

/* Of the types that change, the one that is closest to the cause: others may only contain it. */
static const Drift *root_of(const Project *project, const List *drifts) {
  const Drift *best = NULL;
  guint best_rank = 0;
  EACH (const Drift *, drift, drifts) {
    const Unit *owner = project_unit(project, drift->usual->at.file);
    guint rank = list_length(owner ? owner->own_files : NULL);
    EACH (Str, define, drift->scene.defines)
      rank += text_mentions(text_get(drift->usual->at.file), define_name(define)) ? 0 : G_MAXUINT16;
    int order =
        best ? COMPARE(list_length(drift->scene.defines), list_length(best->scene.defines)) : -1;
    order = order               ? order
            : rank != best_rank ? COMPARE(rank, best_rank)
                                : place_compare(&drift->usual->at, &best->usual->at);
    if (order < 0 || (!order && scene_compare(project, &drift->scene, &best->scene) < 0)) {
      best = drift;
      best_rank = rank;
    }
  }
  return best;
}

static Str circumstance(const Evidence *evidence, const Drift *drift) {
  if (drift->scene.units->len == 1)
    return list_length(drift->scene.defines)
               ? scene_condition(&drift->scene)
               : str_f(" inside %s", scene_header(evidence, &drift->scene, 0));
  return str_f(" after %s%s", scene_header(evidence, &drift->scene, 0),
               scene_condition(&drift->scene));
}

static Str advise(const Evidence *evidence, const Drift *root, Place pragma) {
  if (pragma.file)
    return "put #pragma pack(push, N) and #pragma pack(pop) around the packed types, and include "
           "nothing between them";
  if (depends_on_order(root))
    return str_f("make %s include what its layout depends on, which %s brings",
                 project_spell(evidence->project, root->usual->at.file),
                 scene_header(evidence, &root->scene, 0));
  Str macro = define_name(list_last(root->scene.defines));
  return str_f("keep the layout the same either way; or, if all code in a program must agree on "
               "%s, give it 'changes-abi: true' in .hdrcheck.yaml",
               macro);
}

/* A long list of members is cut down to the first that differ from the other layout's. */
static Str shape_against(const Layout *layout, const Layout *other) {
  const char *colon = strstr(layout->shape, ": "), *others = strstr(other->shape, ": ");
  List *members = colon ? list_split(colon + 2, ", ") : NULL, *shown = list_new();
  if (!colon || members->len <= MEMBERS_SHOWN)
    return layout->shape;
  List *same = others ? list_split(others + 2, ", ") : NULL;
  EACH (Str, member, members)
    if (!list_has(same, member) && shown->len < MEMBERS_SHOWN)
      list_add(shown, member);
  return str_f("%.*s%s", (int)(colon - layout->shape), layout->shape,
               shown->len ? str_f(": ..., %s, ...", list_join(shown, ", ")) : "");
}

static int compare_drifts(const void *left, const void *right) {
  return place_compare(&((const Drift *)left)->usual->at, &((const Drift *)right)->usual->at);
}

static void report(const Evidence *evidence, List *findings, List *drifts) {
  const Project *project = evidence->project;
  const Drift *root = root_of(project, drifts);
  Place pragma = leaked_packing(project, root);
  Map *types = map_new();
  EACH (const Drift *, drift, drifts)
    map_add(types, drift->usual->name);
  guint others = g_hash_table_size(types) - 1;
  Str cause = depends_on_order(root) ? "order" : define_name(list_last(root->scene.defines));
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
  list_add(finding->related,
           site_new(root->usual->at, str_f("'%s' %s: %s", root->usual->name,
                                           depends_on_order(root) ? "alone" : "by default",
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
      finding_mark(finding, drift->usual->at, str_f("%s %s", drift->usual->name, cause), change);
    list_add_once(finding->affected, drift->usual->at.file);
  }
  finding_trigger(finding, project, &root->scene);
  finding->is_guess = scene_guesses(project, &root->scene) > 1;
  finding->help = advise(evidence, root, pragma);
}

static void check(const Evidence *evidence, List *findings) {
  Map *by_cause = map_new();
  EACH (const Drift *, drift, evidence->drifts)
    if (!is_meant(evidence->project, drift))
      list_add(map_list(by_cause, cause_of(evidence->project, drift)), drift);
  EACH (Str, cause, map_keys(by_cause))
    report(evidence, findings, map_get(by_cause, cause));
}

const Rule rule_layout_drift = {
    {"layout-drift", SEVERITY_WARNING,
     "A type's layout changes with the order of includes or with a macro.",
     "Two sources then disagree on a type's size, alignment, offsets or underlying type. They\n"
     "compile and link, and corrupt memory when they pass it between them.\n"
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
     "The other usual causes are a `#pragma pack` that is not undone, and a header that tests\n"
     "a configuration macro without including the header that defines it. All types that\n"
     "change for one cause are one finding, which shows both layouts. Mark a macro that\n"
     "changes the ABI on purpose with `changes-abi: true` in the configuration.\n"},
    NEED_ALONE | NEED_PAIRS | NEED_FEATURES | NEED_LAYOUTS,
    check};
