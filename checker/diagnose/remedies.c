#include "checker/diagnose/remedies.h"

#include "checker/project/roles/conventions.h"

enum { CANDIDATE_LIMIT = 8 };

typedef struct {
  Fault *fault;
  const Choice *choice;
  const Compilation *compilation;
} Attempt;

/* The macros that decide what the files on the way to the place include or say. */
static void add_candidates(const Evidence *evidence, const Facts *facts, Str file, List *choices) {
  for (const Entry *entry = facts_entry(facts, file); entry; entry = facts_parent(facts, entry)) {
    if (!project_ships(evidence->project, entry->path))
      continue;
    EACH (const Feature *, feature, evidence->features)
      EACH (const Choice *, choice, feature->choices)
        if (choice->kind == CHOICE_DEFINE && text_mentions(text_get(entry->path), choice->name))
          list_add_once(choices, choice);
  }
}

/* A switch that chooses an include on the way may be no feature: its file may be a toolkit's. */
static void add_choosers(const Facts *facts, Str file, List *choices) {
  for (const Entry *entry = facts_entry(facts, file); entry && facts_parent(facts, entry);
       entry = facts_parent(facts, entry))
    for (const Directive *test =
             text_branch_at(text_get(facts_parent(facts, entry)->path), entry->line);
         test; test = test->earlier)
      EACH (const Token *, token, directive_tested(test))
        if (!macro_belongs_to_platform(token->text))
          list_add_once(choices, choice_define(token->text));
}

static List *candidates(const Evidence *evidence, const Fault *fault) {
  const Compilation *shown = fault->compilation;
  List *choices = list_new();
  const Str files[] = {fault->diag->at.file, fault->at.file, fault->other.file};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    add_candidates(evidence, shown->facts, files[i], choices);
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    if (fault->kind == FAULT_REDEFINITION && evidence->project->settings->discover)
      add_choosers(shown->facts, files[i], choices);
  return choices;
}

/* One of the unit's own compilations may show it already. */
static const Choice *find_among_known(const Evidence *evidence, const Compilation *shown) {
  const Configuration *failing = shown->configuration;
  if (shown->units->len > 1)
    return NULL;
  EACH (const Compilation *, each, subject_of(evidence, shown->unit)->compilations) {
    const Configuration *other = each->configuration;
    const Choice *further = variant_only(variant_difference(other->variant, failing->variant));
    if (each->clean && other->language == failing->language &&
        variant_includes(other->variant, failing->variant) && further &&
        further->kind == CHOICE_DEFINE)
      return further;
  }
  return NULL;
}

/* No macro helps where the header itself includes the missing file, under no condition. */
static bool is_past_help(const Fault *fault) {
  Place at = fault->diag->at;
  return fault->kind == FAULT_MISSING_INCLUDE && at.file == fault->compilation->unit->path &&
         !text_branch_at(text_get(at.file), at.line);
}

void remedies_find(Compiler *compiler, const List *faults) {
  const Evidence *evidence = compiler->evidence;
  List *attempts = list_new();
  EACH (Fault *, fault, faults) {
    const Compilation *shown = fault->compilation;
    Language language = shown->configuration->language;
    if (fault->kind == FAULT_REENTRY || fault->kind == FAULT_VANISHED ||
        fault->kind == FAULT_MACRO_REDEFINITION || fault->provider || is_past_help(fault) ||
        variant_has_platform(shown->configuration->variant) ||
        (fault->remedy = find_among_known(evidence, shown)))
      continue;
    EACH (const Choice *, choice, candidates(evidence, fault)) {
      const Variant *setting =
          project_complete(evidence->project, variant_plus(shown->configuration->variant, choice));
      if (!setting || setting == shown->configuration->variant || choice_index >= CANDIDATE_LIMIT ||
          (shown->units->len == 1 && alone_find(evidence, shown->unit, language, setting)))
        continue;
      Attempt attempt = {.fault = fault,
                         .choice = choice,
                         .compilation = compiler_ask(compiler, language, setting, shown->units, 0)};
      list_add(attempts, COPY(attempt));
    }
  }
  compiler_finish(compiler);
  EACH (const Attempt *, attempt, attempts)
    if (!attempt->fault->remedy && attempt->compilation->clean)
      attempt->fault->remedy = attempt->choice;
}
