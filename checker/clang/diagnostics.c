#include "checker/clang/diagnostics.h"

#include "checker/clang/wording.h"

enum { NOTE_LIMIT = 40 };

/* #error and `#pragma GCC error` can say anything. */
static bool is_header_speaking(const Parse *parse, CXDiagnostic diagnostic) {
  return str_starts_with_any(clang_text(clang_getDiagnosticCategoryText(diagnostic)),
                             "Lexical User-Defined") &&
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
               .in_system_header = clang_Location_isInSystemHeader(location)};
  if (level == DIAG_ERROR && is_header_speaking(parse, diagnostic))
    diag.kind = FAULT_ERROR_DIRECTIVE;
  else
    wording_read(&diag);
  return diag;
}

static void add_notes(Parse *parse, CXDiagnostic diagnostic) {
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  unsigned count = notes ? clang_getNumDiagnosticsInSet(notes) : 0;
  for (unsigned i = 0, added = 0; i < count && added < NOTE_LIMIT; i++) {
    CXDiagnostic each = clang_getDiagnosticInSet(notes, i);
    Diag note = read_diagnostic(parse, each, DIAG_NOTE);
    clang_disposeDiagnostic(each);
    if (!note.at.file || note.detail == DETAIL_INCLUDE_STACK)
      continue;
    FACTS_ADD(parse->facts->diags, note);
    added++;
  }
}

void collect_diagnostics(Parse *parse) {
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parse->unit);
  for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(all); i < count; i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    DiagLevel level =
        clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error ? DIAG_ERROR : DIAG_WARNING;
    if (level == DIAG_ERROR ||
        str_in(clang_text(clang_getDiagnosticOption(diagnostic, NULL)), "-Wmacro-redefined")) {
      Diag diag = read_diagnostic(parse, diagnostic, level);
      FACTS_ADD(parse->facts->diags, diag);
      add_notes(parse, diagnostic);
    }
    clang_disposeDiagnostic(diagnostic);
  }
}
