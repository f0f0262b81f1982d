#include "checker/ledger/errors.h"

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

Error *error_read(const List *diags, guint index) {
  const Diag *diag = diags->pdata[index];
  Error error = {.diag = diag, .notes = list_new(), .name = subject(diag)};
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

List *errors_new_together(const Evidence *evidence, const Compilation *compilation,
                          const List *errors) {
  List *fresh = list_new();
  EACH (const Error *, error, errors) {
    bool known = false;
    EACH (const Unit *, unit, compilation->units) {
      const Compilation *alone = alone_in(evidence, compilation, unit);
      known |= alone &&
               errors_have(errors == compilation->errors ? alone->errors : alone->clashes, error);
    }
    if (!known)
      list_add(fresh, error);
  }
  return fresh;
}
