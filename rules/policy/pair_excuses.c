#include "rules/policy/pair_excuses.h"

#include "checker/project/roles/inclusions.h"
#include "checker/source/reading.h"

static bool redefines_a_specialization(const Error *error) {
  Place at = error->diag->at;
  const Token *name = at.file ? text_token_at(text_get(at.file), at) : NULL;
  return error->diag->kind == FAULT_REDEFINITION && name && name->kind && token_is(name + 1, "<");
}

/* Two back ends that the project chooses between may each define their own names. A specialization
   is no name of their own: it changes a template for every header that uses that. */
static bool are_alternatives(const Evidence *evidence, const Compilation *compilation) {
  EACH (const Error *, error, compilation->errors)
    if (redefines_a_specialization(error))
      return false;
  List *paths = list_new();
  EACH (const Entry *, entry, compilation->facts->entries)
    list_add(paths, entry->path);
  return inclusions_exclude_each_other(evidence->inclusions, paths);
}

/* Whether the includer defines macros that the header tests, itself or in a file that it includes
   directly. One that comes by way of other headers is there only by chance. */
static bool sets_up_macros(const Evidence *evidence, const Compilation *alone,
                           const Compilation *whole) {
  const Entry *includer = facts_entry(whole->trace, whole->unit->path);
  bool sets_up = false;
  EACH (const Directive *, test, text_get(alone->unit->path)->directives)
    EACH (const Token *, token, directive_tested(test))
      EACH (const MacroSite *, site,
            list_concat(macros_get(evidence->project->macros, token->text)->changes,
                        macros_get(evidence->outside, token->text)->changes)) {
        const Entry *definer = facts_entry(whole->trace, site->text->path);
        if (!definer || facts_entry(alone->trace, definer->path))
          continue;
        if (definer != includer && facts_parent(whole->trace, definer) != includer)
          return false;
        sets_up = true;
      }
  return sets_up;
}

/* A header that only one other includes, and that only breaks that one by coming first, is a piece
   of it. The includer has set up what it tests. */
static bool is_piece_of_includer(const Evidence *evidence, const Compilation *compilation) {
  const Unit *first = list_first(compilation->units);
  const List *inclusions = map_get(evidence->inclusions, first->path);
  if (list_length(inclusions) != 1 || compilation->clean || compilation->clashes->len)
    return false;
  Str includer = ((const Inclusion *)list_first(inclusions))->text->path;
  const Compilation *alone = alone_in(evidence, compilation, first),
                    *whole =
                        alone_in(evidence, compilation, project_unit(evidence->project, includer));
  const Entry *inside = whole ? facts_entry(whole->trace, first->path) : NULL;
  if (!alone || !inside || list_has(readings_of(alone->trace), reading_get(inside)) ||
      !sets_up_macros(evidence, alone, whole))
    return false;
  EACH (const Error *, error, compilation->errors)
    if (error->diag->at.file != includer)
      return false;
  return true;
}

Outcome excuse_for_pair(const Evidence *evidence, const Compilation *compilation) {
  if (are_alternatives(evidence, compilation))
    return WAIVED(WAIVER_ROLE,
                  str("not combined with the headers that an #if chooses in their place"));
  if (is_piece_of_includer(evidence, compilation))
    return WAIVED(WAIVER_ROLE,
                  str("not put ahead of their only includer, which sets up what they test"));
  return (Outcome){0};
}
