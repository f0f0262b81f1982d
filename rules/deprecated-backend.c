#include "checker/source/text.h"
#include "rules/rule.h"

static Str advise(const OldUse *use) {
  const Rename *rename = use->rename;
  Str advice = rename->advice;
  if (rename->new_name)
    advice = str_f("use %s%s", rename->new_name,
                   advice && !(rename->builtin && use->replacement) ? str_f("; %s", advice) : "");
  return str_f("%s%s", advice ? advice : "it has no successor; remove the code that needs it",
               use->replacement ? " (--fix does this)" : "");
}

static void check(const Evidence *evidence, List *findings) {
  EACH (const OldUse *, use, evidence->old_uses) {
    const Rename *rename = use->rename;
    Str line = text_trimmed_line(use->at);
    Str old_name = *rename->old_name == '<' ? rename->old_name : str_f("'%s'", rename->old_name);
    Finding *finding = finding_add(
        findings, use->at, str_f("%s %s", rename->old_name, line),
        rename->new_name
            ? str_f("%s was renamed to %s", old_name,
                    *rename->new_name == '<' ? rename->new_name : str_f("'%s'", rename->new_name))
            : str_f("%s is no longer supported", old_name));
    finding->help = advise(use);
    Fix fix = {use->at, use->length, use->replacement};
    finding->fix =
        use->replacement && project_checks(evidence->project, use->at.file) ? COPY(fix) : NULL;
    list_add(finding->affected, use->at.file);
    EACH (const Unit *, unit, use->breaks)
      list_add_once(finding->affected, unit->path);
    if (use->rejected_in) {
      finding->job = use->rejected_in->scene.job;
      finding_trigger(finding, evidence->project, &use->rejected_in->scene);
    } else {
      list_add(finding->includes, project_spell(evidence->project, use->at.file));
    }
  }
}

const Rule rule_deprecated_backend = {
    {"deprecated-backend", SEVERITY_ERROR, "An old backend name, property or header is used.",
     "DPC++ gave its backends, their properties and their headers new names, and then removed\n"
     "the old ones. Uses survive in branches that a build does not take.\n"
     "\n"
     "```c++\n"
     "#ifdef WITH_CUDA\n"
     "if (q.get_backend() == sycl::backend::cuda) // now ext_oneapi_cuda\n"
     "#endif\n"
     "```\n"
     "\n"
     "Uses are found in every branch, through aliases, `using` and macros. Left alone are\n"
     "comments, strings, the old name's own declaration, an unrelated `backend::cuda`, and\n"
     "implementations in which the name is current, such as AdaptiveCpp, with the branches\n"
     "that are written for them. `--diff` shows the safe replacements and `--fix` applies\n"
     "them. Add your own renames under `renames` in the configuration.\n"},
    NEED_ALONE | NEED_SOURCES,
    check};
