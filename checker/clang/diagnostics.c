/* Errors, and the few warnings that rules need, with their notes. */
#include "checker/clang/cursor.h"

/* Past this many, errors add nothing: the first ones are found and set apart, and the rest then
   come to light. */
enum { DIAGNOSTIC_LIMIT = 2000, NOTE_LIMIT = 40 };

/* An assertion's own words say more than a screenful of template arguments. */
static Str without_long_requirement(Str text) {
  enum { REQUIREMENT_LIMIT = 200 };
  const char *start = strstr(text, " due to requirement '"),
             *end = start ? strstr(start, "': ") : NULL;
  return end && end - start > REQUIREMENT_LIMIT
             ? str_f("%.*s%s", (int)(start - text), text, end + 1)
             : text;
}

static Diag read_diagnostic(Parse *parse, CXDiagnostic diagnostic, DiagLevel level) {
  CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
  Str option = clang_text(clang_getDiagnosticOption(diagnostic, NULL));
  return (Diag){level,
                without_long_requirement(clang_text(clang_getDiagnosticSpelling(diagnostic))),
                *option ? option : NULL, parse_place(parse, location),
                clang_Location_isInSystemHeader(location)};
}

static void add_notes(Parse *parse, CXDiagnostic diagnostic) {
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  unsigned count = notes ? clang_getNumDiagnosticsInSet(notes) : 0;
  for (unsigned i = 0, added = 0; i < count && added < NOTE_LIMIT; i++) {
    CXDiagnostic each = clang_getDiagnosticInSet(notes, i);
    Diag note = read_diagnostic(parse, each, DIAG_NOTE);
    clang_disposeDiagnostic(each);
    if (!note.at.file || g_str_has_prefix(note.text, "in file included from"))
      continue;
    FACTS_ADD(parse->facts->diags, note);
    added++;
  }
}

static bool is_wanted_warning(CXDiagnostic diagnostic) {
  Str option = clang_text(clang_getDiagnosticOption(diagnostic, NULL));
  return strcmp(option, "-Wmacro-redefined") == 0;
}

void collect_diagnostics(Parse *parse) {
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parse->unit);
  unsigned count = clang_getNumDiagnosticsInSet(all), added[DIAG_ERROR + 1] = {0};
  for (unsigned i = 0; i < count; i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    DiagLevel level =
        clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error ? DIAG_ERROR : DIAG_WARNING;
    if ((level == DIAG_ERROR || is_wanted_warning(diagnostic)) &&
        added[level]++ < DIAGNOSTIC_LIMIT) {
      Diag diag = read_diagnostic(parse, diagnostic, level);
      FACTS_ADD(parse->facts->diags, diag);
      add_notes(parse, diagnostic);
    }
    clang_disposeDiagnostic(diagnostic);
  }
}
