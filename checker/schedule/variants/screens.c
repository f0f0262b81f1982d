#include "checker/schedule/variants/screens.h"

#include "checker/diagnose/blame.h"
#include "checker/diagnose/errors.h"
#include "checker/project/toolchain/standards.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/schedule/budgets.h"
#include "checker/schedule/variants/platforms.h"
#include "checker/source/reading.h"

/* A library with more errors than this, under less than it has by default, is not meant for that.
 */
enum { FEW_ERRORS = 6, FEW_FILES = 2 };

typedef struct {
  List *members; /* compilations */
  Compilation *whole;
  const Compilation *usual; /* the same order by default, if that one fails */
  bool takes_away;          /* an older standard, or one without some part */
  bool is_newest;
} Screen;

static Screen *screen_new(Compiler *compiler, const List *defaults, Language language, Str define) {
  const Evidence *evidence = compiler->evidence;
  const List *defines = list_of(define, NULL);
  Screen screen = {.members = list_new()};
  List *units = list_new();
  EACH (const Compilation *, usual, defaults)
    if (usual->configuration->language == language && usual->clean && usual->unit->operand &&
        !subject_target(evidence, usual->unit) &&
        subject_of(evidence, usual->unit)->role == ROLE_PUBLIC &&
        platform_suits(evidence, usual, defines) &&
        !platform_obstacle(evidence, usual, defines).state) {
      list_add(screen.members, usual);
      list_add(units, usual->unit);
    }
  if (!units->len)
    return NULL;
  Str standard = defines_value(defines, STANDARD_SWITCH);
  screen.takes_away =
      !standard || standard_number(standard) <
                       standard_number(toolchain_standard(evidence->project->toolchain, language,
                                                          ((const Unit *)list_last(units))->flags));
  /* Whether the library is meant for less shows only in the whole of it. */
  EACH (const Compilation *, member, screen.takes_away ? NULL : list_copy(screen.members))
    if (subject_of(evidence, member->unit)->out_of_scope) {
      g_ptr_array_remove(screen.members, (void *)member);
      g_ptr_array_remove(units, (void *)member->unit);
    }
  if (!units->len)
    return NULL;
  screen.is_newest = standard == standard_newest(language);
  screen.whole =
      compiler_ask(compiler, language, defines, units,
                   evidence->needs & NEED_WARNINGS && screen.is_newest ? WANT_WARNINGS : 0);
  if (screen.is_newest)
    compiler_ask_trace(compiler, screen.whole);
  return COPY(screen);
}

/* The lightest member that accounts for the file. */
static const Compilation *owner_of(const Screen *screen, Str file) {
  EACH (const Compilation *, member, screen->members)
    if (list_has(member->focus, file))
      return member;
  EACH (const Compilation *, member, screen->members)
    if (list_has(member->unit->own_files, file))
      return member;
  return NULL;
}

static bool gains_code(Reading *reading, const Compilation *usual) {
  const Entry *entry = facts_entry(usual->trace, reading->text->path);
  const GArray *items = reading_items(reading);
  for (guint i = 0; i < items->len; i++)
    if (g_array_index(items, ReadItem, i).word &&
        (!entry || !reading_has_line(reading_get(entry), g_array_index(items, ReadItem, i).line)))
      return true;
  return false;
}

/* Headers may conflict in that order under any standard. */
static List *own_errors(const Screen *screen) {
  List *errors = list_new();
  EACH (const Error *, error, screen->whole->errors)
    if (!errors_have(screen->usual->errors, error))
      list_add(errors, error);
  return errors;
}

/* Clang places an error in a template where that is written, and a note where it is used. */
static List *find_failing(const Evidence *evidence, const Screen *screen, List *files) {
  List *failing = list_new();
  EACH (const Error *, error, own_errors(screen)) {
    Str file = blame_error(evidence, screen->whole, error).file;
    list_add_once(files, file);
    EACH (const Diag *, note, error->notes)
      file = note->detail == DETAIL_INSTANTIATION && project_owns(evidence->project, note->at.file)
                 ? note->at.file
                 : file;
    if (owner_of(screen, file))
      list_add_once(failing, owner_of(screen, file));
  }
  return failing;
}

/* The members to try alone. In the whole set, one may have what another includes. */
static const List *read_screen(Evidence *evidence, const Screen *screen, guint64 *spent) {
  const Compilation *whole = screen->whole;
  List *files = list_new(), *suspects = find_failing(evidence, screen, files);
  Outcome outcome = PASSED;
  if (whole->facts->failure)
    outcome = WAIVED(WAIVER_ROLE,
                     str_f("not tried%s: %s", defines_describe(whole->configuration->defines),
                           whole->facts->failure));
  else if (screen->takes_away && (own_errors(screen)->len > FEW_ERRORS || files->len > FEW_FILES))
    outcome = WAIVED(WAIVER_ROLE, str_f("taken not to be for use%s, by the errors there",
                                        defines_describe(whole->configuration->defines)));
  if (outcome.state != STATE_PASSED) {
    EACH (Str, file, files->len ? files : list_of(whole->unit->path, NULL))
      ledger_note(evidence->ledger,
                  (Obligation){CHECK_ALONE, file, whole->configuration, false, outcome});
    return NULL;
  }
  list_add_once(evidence->platforms, list_first(whole->configuration->defines));
  guint64 cost = 0;
  EACH (const Compilation *, member, screen->members)
    cost += budget_cost_of(evidence->project, member);
  if (*spent + cost <= budget_amount(evidence, BUDGET_GUESSED_STANDARDS)) {
    *spent += cost;
    return screen->members;
  }
  EACH (const Diag *, diag, whole->facts->diags) {
    const Compilation *owner = diag->level == DIAG_WARNING ? owner_of(screen, diag->at.file) : NULL;
    if (owner && warning_is_newly_deprecated(owner, diag))
      list_add_once(suspects, owner);
  }
  EACH (Reading *, reading, whole->trace ? readings_of(whole->trace) : NULL) {
    const Compilation *owner = project_checks(evidence->project, reading->text->path)
                                   ? owner_of(screen, reading->text->path)
                                   : NULL;
    if (owner && !list_has(readings_of(owner->trace), reading) && gains_code(reading, owner))
      list_add_once(suspects, owner);
  }
  return suspects;
}

List *screens_run(Evidence *evidence, Compiler *compiler, const List *defaults) {
  List *screens = list_new(), *suspects = list_new();
  EACH (const Feature *, feature, evidence->needs & NEED_PLATFORMS ? evidence->features : NULL)
    EACH (Str, define,
          !feature->declared && str_in(feature->name, STANDARD_SWITCH " " WITHOUT_SWITCH)
              ? feature->defines
              : NULL)
      for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
        list_add_all(screens, list_of(screen_new(compiler, defaults, language, define), NULL));
  compiler_finish(compiler);
  EACH (Screen *, screen, screens)
    if (screen->whole->errors->len)
      screen->usual = compiler_ask(compiler, screen->whole->configuration->language, NULL,
                                   screen->whole->units, 0);
  compiler_finish(compiler);
  guint64 spent = 0;
  EACH (const Screen *, screen, screens)
    EACH (const Compilation *, usual, read_screen(evidence, screen, &spent)) {
      Suspect suspect = {usual, screen->whole->configuration->defines};
      list_add(suspects, COPY(suspect));
    }
  return suspects;
}
