#include "checker/source/outline.h"
#include "rules/rule.h"

static Str advise(const OldUse *use, bool has_fix) {
  const Rename *rename = use->rename;
  Str advice = rename->advice;
  if (rename->new_name)
    advice = str_f("use %s%s", rename->new_name,
                   advice && !(rename->is_of_dpcpp && has_fix) ? str_f("; %s", advice) : "");
  return str_f("%s%s", advice ? advice : "it has no successor; remove the code that needs it",
               has_fix ? " (--fix does this)" : "");
}

static Str explain_no_fix(const OldUse *use) {
  if (!use->rename->new_name)
    return str("it has no successor");
  if (!use->rename->fixable)
    return str("its successor is not marked as a plain replacement");
  if (!use->replacement)
    return str("no edit at this place alone is safe");
  return str("no parse shows that it means the old entity here");
}

/* What the compiler has said of the old uses. */
typedef struct {
  Map *references; /* by place */
  Map *rejections; /* by the place of the use: compilations */
} Verdicts;

static Verdicts gather(const Evidence *evidence) {
  Verdicts verdicts = {.references = map_new(), .rejections = map_new()};
  EACH (const Compilation *, compilation, evidence->compilations) {
    EACH_FACT (Reference, reference, compilation->facts, references)
      list_add(map_list(verdicts.references, place_key(&reference->at)), reference);
    EACH (const OldUse *, use, compilation->old_uses)
      list_add(map_list(verdicts.rejections, place_key(&use->word)), compilation);
  }
  return verdicts;
}

/* An enumerator of an unscoped enum has a name with the enum's and one without. */
static bool names_old_entity(const Reference *reference, const Rename *rename) {
  Str entity = str(""), old_name = str_n(rename->old_name, strcspn(rename->old_name, "<"));
  EACH (Str, part, list_split(reference->entity, "::"))
    entity = scope_join(entity, part);
  return entity == old_name ||
         (reference->is_enumerator &&
          scope_join(scope_parent(scope_parent(entity)), scope_leaf(entity)) == old_name);
}

static void report(const Evidence *evidence, List *findings, const OldUse *use,
                   const List *rejections, bool is_sure) {
  const Project *project = evidence->project;
  const Rename *rename = use->rename;
  Str old_name = *rename->old_name == '<' ? rename->old_name : str_f("'%s'", rename->old_name);
  Finding *finding = finding_add(
      findings, use->at, str_f("%s %s", rename->old_name, text_trimmed_line(use->at)),
      rename->new_name
          ? str_f("%s was renamed to %s", old_name,
                  *rename->new_name == '<' ? rename->new_name : str_f("'%s'", rename->new_name))
          : str_f("%s is no longer supported", old_name));
  Fix fix = {.at = use->at, .length = use->length, .replacement = use->replacement};
  if (!is_sure || !use->replacement)
    finding->no_fix = explain_no_fix(use);
  else if (!project_checks(project, use->at.file))
    finding->no_fix = str("the file is not among those that are checked");
  else
    finding->fix = COPY(fix);
  finding->is_guess = rename->still_works && !rejections;
  finding->help = advise(use, finding->fix);
  list_add(finding->affected, use->at.file);
  const Compilation *least = NULL;
  EACH (const Compilation *, each, rejections) {
    list_add_once(finding->affected, each->unit->path);
    EACH (const OldUse *, rejected, each->old_uses)
      if (place_compare(&rejected->word, &use->word) == 0)
        list_add(finding->causes, rejected);
    least = !least || compilation_compare(project, each, least) < 0 ? each : least;
  }
  finding_part(finding,
               (Part){.at = use->at,
                      .name = ((const Mark *)list_first(finding->marks))->identity,
                      .message = finding->message},
               NULL);
  finding->job = least ? least->job : NULL;
  if (least)
    finding_trigger(finding, project, least);
  else
    list_add(finding->includes, project_spell(project, use->at.file));
}

static void check(const Evidence *evidence, List *findings) {
  Verdicts verdicts = gather(evidence);
  EACH (const OldUse *, use, evidence->old_uses) {
    const List *rejections = map_get(verdicts.rejections, place_key(&use->word));
    bool declares = false, is_old = rejections, is_other = false;
    EACH (const Reference *, reference, map_get(verdicts.references, place_key(&use->word))) {
      declares |= reference->declares;
      if (names_old_entity(reference, use->rename))
        is_old = true;
      else
        is_other = true;
    }
    /* With its scope written out, it is the old name even if that now leads elsewhere. */
    if (!declares && (rejections || !use->is_fallback) &&
        (use->is_certain || is_old || !(is_other || use->may_be_other)))
      report(evidence, findings, use, rejections, use->is_certain || (is_old && !is_other));
  }
}

const Rule rule_deprecated_backend = {
    {"deprecated-backend", SEVERITY_ERROR,
     "An old backend name, macro, property or header is used.",
     "DPC++ and HIP gave their backends, platform macros and headers new names, and then\n"
     "removed the old ones. Uses survive in branches that a build does not take.\n"
     "\n"
     "```c++\n"
     "#ifdef __HIP_PLATFORM_HCC__                 // now __HIP_PLATFORM_AMD__\n"
     "if (q.get_backend() == sycl::backend::rocm) // now ext_oneapi_hip\n"
     "#endif\n"
     "```\n"
     "\n"
     "A name that still works is a warning: `<CL/sycl.hpp>`, or CUDA's first interop with OpenGL.\n"
     "\n"
     "Uses are found in every branch, through aliases, `using` and macros. Left alone are\n"
     "comments, strings, the old name's own declaration, an unrelated `backend::cuda`, a fallback\n"
     "in a conditional that has the new name too, and implementations in which the name is\n"
     "current, such as AdaptiveCpp, with the branches and files that are written for them.\n"
     "`--diff` shows the safe replacements and `--fix` applies them. Add your own renames under\n"
     "`renames` in the configuration.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_SOURCES,
    check};
