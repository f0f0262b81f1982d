#include "checker/diagnose/errors.h"

#include "checker/source/outline.h"
#include "rules/common/old_names.h"

enum { STATEMENT_LINES = 2 };

typedef struct {
  List *errors, *clashes;
  List *broken_uses; /* old uses that clang rejects */
} Sorted;

/* The text between the `index`th pair of single quotes, or NULL. */
static Str quoted(const char *text, guint index) {
  for (const char *open = strchr(text, '\''); open; open = strchr(open + 1, '\'')) {
    const char *close = strchr(open + 1, '\'');
    if (!close)
      break;
    if (!index--)
      return str_n(open + 1, close - open - 1);
    open = close;
  }
  return NULL;
}

static bool says_any(Str text, const char *phrases) {
  g_auto(GStrv) each = g_strsplit(phrases, "|", -1);
  for (char **phrase = each; *phrase; phrase++)
    if (strstr(text, *phrase))
      return true;
  return false;
}

static bool is_error_directive(Place at) {
  EACH (const Directive *, directive, at.file ? text_get(at.file)->directives : NULL)
    if (directive->line == at.line)
      return directive->kind == DIRECTIVE_ERROR;
  return false;
}

static FaultKind classify(const Diag *diag) {
  if (is_error_directive(diag->at))
    return FAULT_ERROR_DIRECTIVE;
  if (g_str_has_prefix(diag->text, "static assertion") ||
      g_str_has_prefix(diag->text, "static_assert"))
    return FAULT_OTHER;
  if (strstr(diag->text, "' file not found"))
    return FAULT_MISSING_INCLUDE;
  if (says_any(diag->text, "redefinition of|alias redefinition|typedef redefinition|"
                           "template redefinition|redefines default|conflicts with typedef|"
                           "conflicts with type alias|duplicate explicit instantiation"))
    return FAULT_REDEFINITION;
  if (says_any(diag->text, "unknown type name|undeclared|no member named|no type named|"
                           "no template named|unknown template name|incomplete type|"
                           "undefined template|incomplete definition|is not defined"))
    return FAULT_MISSING_NAME;
  return FAULT_OTHER;
}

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

static Str subject(const Error *error) {
  Str text = error->diag->text, name = quoted(text, 0);
  if (error->kind == FAULT_MISSING_INCLUDE)
    return str_n(text + 1, strstr(text, "' file not found") - text - 1);
  if (error->kind == FAULT_REDEFINITION)
    return name && !strstr(text, "different types") ? name : word_at(error->diag->at, false);
  if (error->kind != FAULT_MISSING_NAME)
    return NULL;
  if (str_in(name, "std") && word_at(error->diag->at, true))
    return word_at(error->diag->at, true);
  return strstr(text, "incomplete type '") ? quoted(strstr(text, "incomplete type '"), 0) : name;
}

static Error *read_error(const List *diags, guint index) {
  Error *error = NEW(Error);
  *error = (Error){.diag = diags->pdata[index], .notes = list_new()};
  for (index++; index < diags->len && ((const Diag *)diags->pdata[index])->level == DIAG_NOTE;
       index++) {
    const Diag *note = diags->pdata[index];
    list_add(error->notes, note);
    if (!error->other.file &&
        (g_str_has_prefix(note->text, "previous") || strstr(note->text, "declared here")))
      error->other = note->at;
    /* Clang says this in place of "previous definition" when that is the same text. */
    if (strstr(note->text, "included multiple times") ||
        g_str_has_prefix(note->text, "unguarded header"))
      error->other = error->diag->at;
  }
  return error;
}

/* We ask for warnings in system headers, which a user's compiler keeps quiet. */
static bool is_quiet_for_users(const Project *project, const Diag *diag) {
  if (!diag->option || !diag->in_system_header)
    return false;
  return !project_checks(project, diag->at.file) ||
         strstr(text_get(diag->at.file)->bytes, "system_header");
}

static Str line_key(Place at) { return str_f("%s:%ld", at.file ? at.file : "", at.line); }

/* For a name that pasting or a template hides from the text. */
static const Rename *rename_in(const Explorer *explorer, const Diag *diag) {
  Str name = quoted(diag->text, 0), scope = quoted(diag->text, 1);
  if (!name || !scope || !g_str_has_prefix(diag->text, "no member named"))
    return NULL;
  g_autoptr(GString) qualified = g_string_new(scope_join(scope, name));
  g_string_replace(qualified, "_V1::", "", 1);
  return old_names_match(explorer->toolchain, str(qualified->str));
}

static OldUse *old_use_behind(Explorer *explorer, const Error *error) {
  OldUse *use = map_get(explorer->old_lines, line_key(error->diag->at));
  EACH (const Diag *, note, error->notes)
    if (!use && g_str_has_prefix(note->text, "expanded from macro"))
      use = map_get(explorer->old_lines, line_key(note->at));
  const Rename *rename = use ? NULL : rename_in(explorer, error->diag);
  if (rename && project_owns(explorer->project, error->diag->at.file)) {
    use = old_names_add(explorer->evidence, rename, error->diag->at);
    map_set(explorer->old_lines, line_key(use->at), use);
  }
  return use;
}

static bool follows_from(const OldUse *use, const Error *error) {
  if (!use || error->kind == FAULT_REDEFINITION || error->kind == FAULT_MISSING_INCLUDE)
    return false;
  /* What a lost header or class declared is missing from there on. */
  if (strchr(use->rename->old_name, '<'))
    return true;
  return error->kind == FAULT_OTHER && error->diag->at.file == use->at.file &&
         error->diag->at.line >= use->at.line &&
         error->diag->at.line <= use->at.line + STATEMENT_LINES;
}

/* Clang takes `void f(ns::unknown x)` for a variable, and only then misses the name. */
static bool explains(const Error *error, const Error *before) {
  return before && before->kind == FAULT_MISSING_NAME && str_in(before->name, "void") &&
         error->kind == FAULT_MISSING_NAME && !str_in(error->name, "void") &&
         error->diag->at.file == before->diag->at.file &&
         error->diag->at.line >= before->diag->at.line &&
         error->diag->at.line <= before->diag->at.line + STATEMENT_LINES;
}

static void sort_error(Explorer *explorer, Error *error, Sorted *sorted) {
  error->kind = classify(error->diag);
  error->name = subject(error);
  OldUse *use = error->kind == FAULT_REDEFINITION ? NULL : old_use_behind(explorer, error);
  /* Another name may be missing on the line of an old one. */
  if (use && error->kind == FAULT_MISSING_NAME && error->name &&
      !list_has(sorted->broken_uses, use) && error->diag->at.line == use->at.line &&
      error->diag->at.column < use->at.column && !strstr(use->rename->old_name, error->name))
    use = NULL;
  if (!use && explains(error, list_last(sorted->errors)))
    g_ptr_array_remove_index(sorted->errors, sorted->errors->len - 1);
  if (use)
    list_add_once(sorted->broken_uses, use);
  else if (!follows_from(list_last(sorted->broken_uses), error))
    list_add(sorted->errors, error);
}

static void sort_clash(const Project *project, Error *error, Sorted *sorted) {
  Str file = error->diag->at.file, other = error->other.file;
  error->kind = FAULT_MACRO_REDEFINITION;
  error->name = quoted(error->diag->text, 0);
  if (file && other && file != other &&
      (project_owns(project, file) || project_owns(project, other)))
    list_add(sorted->clashes, error);
}

static const Sorted *sort_diags(Explorer *explorer, const Facts *facts) {
  Sorted *sorted = map_get(explorer->errors, facts);
  if (sorted)
    return sorted;
  sorted = NEW(Sorted);
  *sorted = (Sorted){list_new(), list_new(), list_new()};
  for (const Facts *part = facts; part; part = part->base)
    EACH (const Diag *, diag, part->diags)
      if (str_in(diag->option, "-Wmacro-redefined"))
        sort_clash(explorer->project, read_error(part->diags, diag_index), sorted);
      else if (diag->level == DIAG_ERROR && !is_quiet_for_users(explorer->project, diag))
        sort_error(explorer, read_error(part->diags, diag_index), sorted);
  map_set(explorer->errors, facts, sorted);
  return sorted;
}

const List *errors_of(Explorer *explorer, const Facts *facts) {
  return sort_diags(explorer, facts)->errors;
}

const List *macro_clashes_of(Explorer *explorer, const Facts *facts) {
  return sort_diags(explorer, facts)->clashes;
}

bool facts_are_clean(Explorer *explorer, const Facts *facts) {
  return !facts->failure && !errors_of(explorer, facts)->len;
}

void errors_note_old_names(Explorer *explorer, const Trial *trial) {
  EACH (OldUse *, use, sort_diags(explorer, trial->scene.facts)->broken_uses) {
    list_add_once(use->breaks, trial->unit);
    if (!use->rejected_in ||
        scene_compare(explorer->project, &trial->scene, &use->rejected_in->scene) < 0)
      use->rejected_in = trial;
  }
}

void errors_index_old_names(Explorer *explorer) {
  EACH (const OldUse *, use, explorer->evidence->old_uses)
    if (!map_has(explorer->old_lines, line_key(use->at)))
      map_set(explorer->old_lines, line_key(use->at), use);
}
