#include "checker/clang/diagnostics.h"

#include "checker/clang/dialects.h"
#include "checker/clang/wording.h"

enum { NOTE_LIMIT = 40 };

/* These count wherever they are placed. */
#define READ_WARNINGS "-Wmacro-redefined -Wunknown-warning-option -Wpragma-pack"

static bool is_in_category(CXDiagnostic diagnostic, const char *categories) {
  return str_starts_with_any(clang_text(clang_getDiagnosticCategoryText(diagnostic)), categories);
}

/* #error and `#pragma GCC error` can say anything. */
static bool is_header_speaking(const Parse *parse, CXDiagnostic diagnostic) {
  return is_in_category(diagnostic, "Lexical User-Defined") &&
         str_in(parse_token(parse, clang_getDiagnosticLocation(diagnostic)),
                "error warning message");
}

static Diag read_diagnostic(Parse *parse, CXDiagnostic diagnostic, DiagLevel level) {
  CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
  Str option = clang_text(clang_getDiagnosticOption(diagnostic, NULL));
  Diag diag = {.level = level,
               .text = wording_shorten(clang_text(clang_getDiagnosticSpelling(diagnostic))),
               .option = *option ? option : NULL,
               .at = parse_place(parse, location),
               .in_system_header = clang_Location_isInSystemHeader(location),
               .is_syntax = is_in_category(diagnostic, "Lexical Parse")};
  if (level == DIAG_ERROR && is_header_speaking(parse, diagnostic)) {
    diag.kind = FAULT_ERROR_DIRECTIVE;
    diag.text = *diag.text ? diag.text : str("it stops with #error");
  } else if (level != DIAG_WARNING || str_in(option, READ_WARNINGS)) {
    wording_read(&diag);
  }
  if (level == DIAG_ERROR && str_in(option, "-Wimplicit-int") &&
      clang_getCursor(parse->unit, location).kind == CXCursor_ParmDecl)
    diag.detail = DETAIL_UNTYPED;
  return diag;
}

static List *read_notes(Parse *parse, CXDiagnostic diagnostic) {
  CXDiagnosticSet set = clang_getChildDiagnostics(diagnostic);
  List *notes = list_new();
  for (unsigned i = 0, count = set ? clang_getNumDiagnosticsInSet(set) : 0;
       i < count && notes->len < NOTE_LIMIT; i++) {
    CXDiagnostic each = clang_getDiagnosticInSet(set, i);
    Diag note = read_diagnostic(parse, each, DIAG_NOTE);
    clang_disposeDiagnostic(each);
    if (note.at.file && note.detail != DETAIL_INCLUDE_STACK)
      list_add(notes, COPY(note));
  }
  return notes;
}

static void add_diagnostic(Parse *parse, CXDiagnostic diagnostic, DiagLevel level) {
  Diag diag = read_diagnostic(parse, diagnostic, level);
  const List *notes = read_notes(parse, diagnostic);
  /* On the host, clang's own macros for CUDA's two targets redefine each other. */
  if (diag.kind == FAULT_MACRO_REDEFINITION && !diag.at.file)
    return;
  if (level == DIAG_ERROR && dialect_excuses(parse, diagnostic, &diag, notes))
    return;
  EACH (const Diag *, note, notes)
    if (diag.detail == DETAIL_NO_MATCH && note->detail == DETAIL_HOST_CANDIDATE) {
      diag.kind = FAULT_DEVICE_CALL;
      diag.name = wording_first_quotation(diag.text);
    }
  /* Clang says this at our own #include, with a note at the pragma. */
  if (str_in(diag.option, "-Wpragma-pack") && !diag.at.file && notes->len) {
    diag.at = ((const Diag *)list_first(notes))->at;
    diag.detail = DETAIL_PACKING_LEFT;
  }
  FACTS_ADD(parse->facts->diags, diag);
  list_add_all(parse->facts->diags, notes);
}

static bool is_wanted_warning(Parse *parse, CXDiagnostic diagnostic) {
  if (str_in(clang_text(clang_getDiagnosticOption(diagnostic, NULL)), READ_WARNINGS))
    return true;
  return parse->job->wants & WANT_WARNINGS &&
         map_has(parse->own, parse_place(parse, clang_getDiagnosticLocation(diagnostic)).file);
}

void collect_diagnostics(Parse *parse) {
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parse->unit);
  for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(all); i < count; i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    DiagLevel level =
        clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error ? DIAG_ERROR : DIAG_WARNING;
    if (level == DIAG_ERROR || is_wanted_warning(parse, diagnostic))
      add_diagnostic(parse, diagnostic, level);
    clang_disposeDiagnostic(diagnostic);
  }
}
