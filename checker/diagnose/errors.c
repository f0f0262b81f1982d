#include "checker/diagnose/errors.h"

#include "checker/base/path.h"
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

static const OldUse *old_use_behind(const Evidence *evidence, const Facts *facts,
                                    const Error *error) {
  const OldUse *use = old_use_at(evidence, facts, error, error->diag->at);
  EACH (const Diag *, note, error->notes)
    if (!use && note->detail == DETAIL_MACRO_EXPANSION)
      use = old_use_at(evidence, facts, error, note->at);
  return use ? use : hidden_old_use(evidence, error->diag);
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

/* Compilers say nothing of what a system header's macro expands to. */
static bool is_from_outside_macro(const Project *project, const Error *warning) {
  EACH (const Diag *, note, warning->notes)
    if (note->detail == DETAIL_MACRO_EXPANSION && !project_ships(project, note->at.file))
      return true;
  return false;
}

/* Where clang stands in for another compiler, its own doubts are nobody's warnings. */
static bool is_of_stand_in(const Compilation *compilation, const Diag *diag) {
  Language language = compilation->configuration->language;
  return str_in(diag->option, "-Wunknown-warning-option") ||
         (language >= LANGUAGE_SYCL_DEVICE && language < LANGUAGE_HIP) ||
         (language == LANGUAGE_SYCL &&
          str_starts_with_any(diag->option, "-Wunknown- -Wignored-attributes"));
}

/* A toolkit's own compiler makes its headers system headers. */
static bool is_system_header(const Project *project, const Diag *diag) {
  EACH (Str, root, project->roots)
    if (path_below(diag->at.file, path_real(root)) &&
        list_has(project->foreign_folders, path_real(root)))
      return true;
  return diag->in_system_header;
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
  const Compilation *usual =
      project_guesses(project, compilation->configuration->defines)
          ? alone_find(evidence, compilation->unit, compilation->configuration->language, NULL)
          : NULL;
  EACH (const Diag *, diag, compilation->facts->diags) {
    const Error *warning = diag->level == DIAG_WARNING && project_checks(project, diag->at.file)
                               ? read_error(compilation->facts->diags, diag_index)
                               : NULL;
    /* Between two files, a macro's second definition is a clash. */
    if (warning && (diag->kind == FAULT_OTHER || warning->other.file == diag->at.file) &&
        (!usual || warning_is_newly_deprecated(usual, diag)) &&
        !is_of_stand_in(compilation, diag) && arises_in_focus(compilation, warning) &&
        !is_system_header(project, diag) && !is_from_outside_macro(project, warning))
      list_add(warnings, warning);
  }
  return warnings;
}
