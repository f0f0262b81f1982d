#include "rules/policy/old_uses.h"

#include "checker/source/outline.h"

/* For a name that pasting or a template hides from the text. */
static const OldUse *hidden_old_use(const Evidence *evidence, const Diag *diag) {
  const Unit *unit = project_unit(evidence->project, diag->at.file);
  if (!diag->scope || !project_owns(evidence->project, diag->at.file) ||
      (unit && unit->is_for_another_sycl))
    return NULL;
  Str qualified = str("");
  EACH (Str, part, list_split(str_f("%s::%s", diag->scope, diag->name), "::"))
    qualified = scope_join(qualified, part);
  EACH (const Rename *, rename, evidence->renames) {
    OldUse use = {.rename = rename, .at = diag->at, .word = diag->at, .is_certain = true};
    if (rename->old_name == qualified || rename->old_name == str_f("%s<>", qualified))
      return COPY(use);
  }
  return NULL;
}

static bool is_resolved(const Facts *facts, const OldUse *use) {
  EACH_FACT (Reference, reference, facts, references)
    if (place_compare(&reference->at, &use->word) == 0)
      return true;
  return false;
}

/* An old name that still exists causes no error, and another name may be missing beside it. */
static const OldUse *old_use_at(const Evidence *evidence, const Facts *facts, const Error *error,
                                Place at) {
  const OldUse *found = NULL;
  EACH (const OldUse *, use, evidence_old_uses_at(evidence, at)) {
    bool names_it =
        error->name && !is_resolved(facts, use) &&
        (list_has(
             list_split(str_n(use->rename->old_name, strcspn(use->rename->old_name, "<")), "::"),
             error->name) ||
         use->rename->old_name == str_f("<%s>", error->name));
    if (names_it ||
        (use->is_certain && !is_resolved(facts, use) && !error->name &&
         !text_has_between(at, use->word, ";") && !text_has_between(use->word, at, ";")))
      found = !found || use->word.column <= at.column ? use : found;
  }
  return found;
}

const OldUse *old_use_behind(const Evidence *evidence, const Facts *facts, const Error *error) {
  const OldUse *use = old_use_at(evidence, facts, error, error->diag->at);
  EACH (const Diag *, note, error->notes)
    if (!use && note->detail == DETAIL_MACRO_EXPANSION)
      use = old_use_at(evidence, facts, error, note->at);
  return use ? use : hidden_old_use(evidence, error->diag);
}
