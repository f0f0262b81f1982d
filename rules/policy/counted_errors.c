#include "rules/policy/counted_errors.h"

#include "checker/ledger/errors.h"
#include "rules/policy/old_uses.h"

/* We ask for warnings in system headers, which a user's compiler keeps quiet. */
static bool is_quiet_for_users(const Project *project, const Diag *diag) {
  if (!diag->option || !diag->in_system_header)
    return false;
  if (!project_checks(project, diag->at.file))
    return true;
  EACH (const Directive *, pragma, text_get(diag->at.file)->directives)
    if (pragma->kind == DIRECTIVE_PRAGMA && directive_mentions(pragma, str("system_header")))
      return true;
  return false;
}

static bool is_in_one_statement(Place earlier, Place later) {
  return earlier.file && earlier.file == later.file && earlier.line <= later.line &&
         !text_has_between(earlier, later, ";");
}

/* Clang takes `void f(ns::unknown x)` for a variable, and only then misses the name. */
static bool explains(const Error *error, const Error *before) {
  return before && before->diag->kind == FAULT_MISSING_NAME && str_in(before->name, "void") &&
         error->diag->kind == FAULT_MISSING_NAME && !str_in(error->name, "void") &&
         is_in_one_statement(before->diag->at, error->diag->at);
}

/* `excused` is the place of the last error that an old name accounts for. */
static void sort_error(const Evidence *evidence, Compilation *compilation, const Error *error,
                       Place *excused) {
  FaultKind kind = error->diag->kind;
  const OldUse *use =
      kind == FAULT_REDEFINITION ? NULL : old_use_behind(evidence, compilation->facts, error);
  bool follows = kind == FAULT_OTHER && is_in_one_statement(*excused, error->diag->at);
  /* What a lost header or class declared is missing from there on. */
  EACH (const OldUse *, earlier, compilation->old_uses)
    follows |= kind == FAULT_MISSING_NAME && strchr(earlier->rename->old_name, '<');
  if (explains(error, list_last(compilation->errors)))
    g_ptr_array_remove_index(compilation->errors, compilation->errors->len - 1);
  if (use)
    list_add_once(compilation->old_uses, use);
  if (use || follows)
    *excused = error->diag->at;
  else
    list_add(compilation->errors, error);
}

static const Directive *definition_at(Place at) {
  EACH (const Directive *, directive, text_get(at.file)->directives)
    if (directive->kind == DIRECTIVE_DEFINE && directive->count &&
        directive->tokens->line == at.line)
      return directive;
  return NULL;
}

/* Where a system header comes second, no compiler minds the blanks. */
static bool differs_only_in_blanks(const Error *error) {
  const Directive *a = error->diag->in_system_header ? definition_at(error->diag->at) : NULL,
                  *b = a ? definition_at(error->other) : NULL;
  return b && directives_equal(a, b);
}

static bool is_own_clash(const Project *project, const Error *error) {
  Str file = error->diag->at.file, other = error->other.file;
  return file && other && file != other && !differs_only_in_blanks(error) &&
         (project_owns(project, file) || project_owns(project, other) ||
          (project_ships(project, file) && project_ships(project, other)));
}

void errors_sort(const Evidence *evidence, Compilation *compilation) {
  compilation->errors = list_new();
  compilation->clashes = list_new();
  compilation->old_uses = list_new();
  Place excused = {0};
  EACH_FACT (Diag, diag, compilation->facts, diags) {
    if (diag->level == DIAG_NOTE)
      continue;
    const Error *error = error_read(diag_part->diags, diag_index);
    if (diag->kind == FAULT_MACRO_REDEFINITION) {
      if (is_own_clash(evidence->project, error))
        list_add(compilation->clashes, error);
    } else if (diag->level == DIAG_ERROR && !is_quiet_for_users(evidence->project, diag)) {
      sort_error(evidence, compilation, error, &excused);
    }
  }
  compilation->clean = !compilation->facts->failure && !compilation->errors->len;
}
