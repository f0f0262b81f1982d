#include "checker/diagnose/errors.h"

#include "checker/diagnose/old_uses.h"
#include "checker/project/toolchain/standards.h"
#include "checker/source/outline.h"

/* The identifier at the place, or for `std::vector` the last one. */
static Str word_at(Place at, bool qualified) {
  if (!at.file)
    return NULL;
  Text *text = text_get(at.file);
  Lexer lexer = lexer_new(text->bytes + MIN(text_offset(text, &at), text->size));
  Token word = lexer_next(&lexer), joint = lexer_next(&lexer);
  if (qualified && joint.length == 2 && g_str_has_prefix(lexer.text + joint.offset, "::"))
    word = lexer_next(&lexer);
  return word.kind == TOKEN_WORD ? str_n(lexer.text + word.offset, word.length) : NULL;
}

static Str subject(const Diag *diag) {
  if (diag->kind == FAULT_REDEFINITION && !diag->name)
    return word_at(diag->at, false);
  Str member = diag->kind == FAULT_MISSING_NAME && str_in(diag->name, "std")
                   ? word_at(diag->at, true)
                   : NULL;
  return member ? member : diag->name;
}

static Error *read_error(const List *diags, guint index) {
  const Diag *diag = diags->pdata[index];
  Error error = {diag, list_new(), subject(diag), {0}};
  for (index++; index < diags->len && ((const Diag *)diags->pdata[index])->level == DIAG_NOTE;
       index++) {
    const Diag *note = diags->pdata[index];
    list_add(error.notes, note);
    if (!error.other.file &&
        (note->detail == DETAIL_PREVIOUS || note->detail == DETAIL_DECLARED_HERE))
      error.other = note->at;
    /* Clang says this in place of "previous definition" when that is the same text. */
    if (note->detail == DETAIL_READ_TWICE)
      error.other = diag->at;
  }
  return COPY(error);
}

/* We ask for warnings in system headers, which a user's compiler keeps quiet. */
static bool is_quiet_for_users(const Project *project, const Diag *diag) {
  if (!diag->option || !diag->in_system_header)
    return false;
  EACH (const Directive *, pragma,
        project_checks(project, diag->at.file) ? text_get(diag->at.file)->directives : NULL)
    if (pragma->kind == DIRECTIVE_PRAGMA && directive_mentions(pragma, str("system_header")))
      return true;
  return !project_checks(project, diag->at.file);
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
    const Error *error = diag->level == DIAG_NOTE ? NULL : read_error(diag_part->diags, diag_index);
    if (error && diag->kind == FAULT_MACRO_REDEFINITION) {
      if (is_own_clash(evidence->project, error))
        list_add(compilation->clashes, error);
    } else if (error && diag->level == DIAG_ERROR && !is_quiet_for_users(evidence->project, diag)) {
      sort_error(evidence, compilation, error, &excused);
    }
  }
  compilation->clean = !compilation->facts->failure && !compilation->errors->len;
}

bool errors_have(const List *errors, const Error *like) {
  EACH (const Error *, error, errors)
    if (error->diag->at.file == like->diag->at.file &&
        error->diag->at.line == like->diag->at.line &&
        (like->diag->kind != FAULT_MACRO_REDEFINITION || error->other.file == like->other.file))
      return true;
  return false;
}

Str error_bare_name(Str name) {
  Str type = str_n(name, strcspn(name, "<[*&"));
  Str last = list_last(list_split(type, " "));
  return last ? scope_leaf(last) : name;
}

/* Where clang stands in for another compiler, its own doubts are nobody's warnings. */
static bool is_of_stand_in(const Compilation *compilation, const Diag *diag) {
  Language language = compilation->configuration->language;
  return str_in(diag->option, "-Wunknown-warning-option") ||
         (language >= LANGUAGE_SYCL_DEVICE && language < LANGUAGE_HIP) ||
         (language == LANGUAGE_SYCL &&
          str_starts_with_any(diag->option, "-Wunknown- -Wignored-attributes"));
}

/* Any other is the business of the header that has it alone. */
static bool arises_in_focus(const Compilation *compilation, const Error *warning) {
  bool arises = list_has(compilation->focus, warning->diag->at.file);
  EACH (const Diag *, note, warning->notes)
    arises |= note->detail == DETAIL_INSTANTIATION && list_has(compilation->focus, note->at.file);
  return arises;
}

bool warning_is_newly_deprecated(const Compilation *usual, const Diag *warning) {
  EACH_FACT (Diag, diag, usual->facts, diags)
    if (diag->option == warning->option && place_compare(&diag->at, &warning->at) == 0)
      return false;
  return str_starts_with_any(warning->option, "-Wdeprecated");
}

bool warnings_count_in(const Project *project, const Configuration *configuration) {
  return !project_guesses(project, configuration->defines) ||
         (configuration->defines->len == 1 &&
          defines_value(configuration->defines, STANDARD_SWITCH) ==
              standard_newest(configuration->language));
}

List *errors_warnings(const Evidence *evidence, const Compilation *compilation) {
  const Project *project = evidence->project;
  List *warnings = list_new();
  if (!compilation->clean || compilation->same_as || compilation->unit->kind != UNIT_HEADER ||
      !warnings_count_in(project, compilation->configuration) ||
      list_has(compilation->job->flags, str("-w")))
    return warnings;
  EACH (const Diag *, diag, compilation->facts->diags) {
    if (diag->level != DIAG_WARNING || diag->in_system_header ||
        !project_checks(project, diag->at.file) || is_of_stand_in(compilation, diag))
      continue;
    const Error *warning = read_error(compilation->facts->diags, diag_index);
    /* Between two files, a macro's second definition is a clash. */
    if ((diag->kind == FAULT_OTHER || warning->other.file == diag->at.file) &&
        arises_in_focus(compilation, warning))
      list_add(warnings, warning);
  }
  return warnings;
}
