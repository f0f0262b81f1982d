#include "checker/diagnose/remedies.h"

#include "checker/project/roles/conventions.h"

enum { CANDIDATE_LIMIT = 8 };

typedef struct {
  Fault *fault;
  Str define;
  const Compilation *compilation;
} Attempt;

/* The macros that decide what the files on the way to the place include or say. */
static void add_candidates(const Evidence *evidence, const Facts *facts, Str file, List *defines) {
  for (const Entry *entry = facts_entry(facts, file); entry; entry = facts_parent(facts, entry))
    EACH (const Feature *, feature,
          project_ships(evidence->project, entry->path) ? evidence->features : NULL)
      EACH (Str, define,
            text_mentions(text_get(entry->path), feature->name) ? defines_set(feature->defines)
                                                                : NULL)
        list_add_once(defines, define);
}

/* A switch that chooses an include on the way may be no feature: its file may be a toolkit's. */
static void add_choosers(const Facts *facts, Str file, List *defines) {
  for (const Entry *entry = facts_entry(facts, file); entry && facts_parent(facts, entry);
       entry = facts_parent(facts, entry))
    for (const Directive *test =
             text_branch_at(text_get(facts_parent(facts, entry)->path), entry->line);
         test; test = test->earlier)
      EACH (const Token *, token, directive_tested(test))
        if (!macro_belongs_to_platform(token->text))
          list_add_once(defines, token->text);
}

static List *candidates(const Evidence *evidence, const Fault *fault) {
  const Compilation *shown = fault->compilation;
  List *defines = list_new();
  const Str files[] = {fault->diag->at.file, fault->at.file, fault->other.file};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    add_candidates(evidence, shown->facts, files[i], defines);
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    if (fault->kind == FAULT_REDEFINITION && evidence->project->settings->discover)
      add_choosers(shown->facts, files[i], defines);
  return defines;
}

/* One of the unit's own compilations may show it already. */
static Str find_among_known(const Evidence *evidence, const Compilation *shown) {
  const List *defines = shown->configuration->defines;
  EACH (const Compilation *, each,
        shown->units->len == 1 ? subject_of(evidence, shown->unit)->compilations : NULL) {
    const Configuration *other = each->configuration;
    if (each->clean && other->language == shown->configuration->language &&
        other->defines->len == defines->len + 1 && list_has_all(other->defines, defines) &&
        defines_set(defines_without(other->defines, defines))->len)
      return list_first(defines_without(other->defines, defines));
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
        defines_platform(shown->configuration->defines)->len ||
        (fault->remedy = find_among_known(evidence, shown)))
      continue;
    EACH (Str, define, candidates(evidence, fault)) {
      const List *setting = project_complete(
          evidence->project, list_concat(shown->configuration->defines, list_of(define, NULL)));
      if (!setting || setting == shown->configuration->defines || define_index >= CANDIDATE_LIMIT ||
          (shown->units->len == 1 && alone_find(evidence, shown->unit, language, setting)))
        continue;
      Attempt attempt = {fault, define, compiler_ask(compiler, language, setting, shown->units, 0)};
      list_add(attempts, COPY(attempt));
    }
  }
  compiler_finish(compiler);
  EACH (const Attempt *, attempt, attempts)
    if (!attempt->fault->remedy && attempt->compilation->clean)
      attempt->fault->remedy = attempt->define;
}
