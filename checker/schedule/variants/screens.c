#include "checker/schedule/variants/screens.h"

#include "checker/diagnose/blame.h"
#include "checker/ledger/errors.h"
#include "checker/obligations/budgets.h"
#include "checker/obligations/platforms.h"
#include "checker/project/toolchain/standards.h"
#include "checker/source/reading.h"
#include "rules/policy/warnings.h"

typedef struct {
  List *members; /* compilations */
  Compilation *whole;
  const Compilation *usual; /* the same order by default, if that one fails */
} Screen;

static bool is_member(const Evidence *evidence, const Compilation *usual, const Variant *variant) {
  const Subject *subject = subject_of(evidence, usual->unit);
  return usual->clean && usual->unit->operand && !subject_target(evidence, usual->unit) &&
         subject->role == ROLE_PUBLIC && !subject->out_of_scope &&
         platform_suits(evidence, usual, variant) &&
         !platform_obstacle(evidence, usual, variant).state;
}

static Screen *screen_new(Compiler *compiler, List *members, const Variant *variant) {
  Language language = ((const Compilation *)list_first(members))->configuration->language;
  List *units = list_new();
  EACH (const Compilation *, member, members)
    list_add(units, member->unit);
  bool wants_warnings =
      compiler->evidence->needs & NEED_WARNINGS && variant->standard == standard_newest(language);
  Screen screen = {.members = members,
                   .whole = compiler_ask(compiler, language, variant, units,
                                         wants_warnings ? WANT_WARNINGS : 0)};
  compiler_ask_trace(compiler, screen.whole);
  return COPY(screen);
}

/* Adds one screen for each language and standard that headers have by default. */
static void add_screens(Compiler *compiler, const List *defaults, const Choice *choice,
                        List *screens) {
  const Evidence *evidence = compiler->evidence;
  const Variant *variant = variant_plus(NULL, choice);
  Map *groups = map_new();
  EACH (const Compilation *, usual, defaults)
    if (is_member(evidence, usual, variant))
      list_add(map_list(groups, str_f("%d %s", usual->configuration->language,
                                      platform_standard(evidence, usual))),
               usual);
  EACH (Str, key, map_keys(groups))
    list_add(screens, screen_new(compiler, map_get(groups, key), variant));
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

static void waive(Evidence *evidence, const Screen *screen, const Compilation *member,
                  Outcome outcome) {
  ledger_note(evidence->ledger, (Obligation){.check = CHECK_ALONE,
                                             .file = member->unit->path,
                                             .configuration = screen->whole->configuration,
                                             .outcome = outcome});
}

/* Clang places an error in a template where that is written, and a note where it is used. */
static const Compilation *blame_member(const Evidence *evidence, const Screen *screen,
                                       const Error *error) {
  Str file = blame_error(evidence, screen->whole, error).file;
  EACH (const Diag *, note, error->notes)
    if (note->detail == DETAIL_INSTANTIATION && project_owns(evidence->project, note->at.file))
      file = note->at.file;
  return owner_of(screen, file);
}

/* The members that fail in the whole set, less those that are plainly not for the standard. */
static List *find_failing(Evidence *evidence, const Screen *screen) {
  List *failing = list_new();
  Map *seen = map_new();
  EACH (const Error *, error, screen->whole->errors) {
    /* Headers may conflict in that order under any standard. */
    if (errors_have(screen->usual->errors, error))
      continue;
    const Compilation *member = blame_member(evidence, screen, error);
    if (!member || !map_add(seen, member))
      continue;
    Outcome too_old =
        platform_too_old(evidence, member, screen->whole->configuration->variant, error);
    if (too_old.state)
      waive(evidence, screen, member, too_old);
    else
      list_add(failing, member);
  }
  return failing;
}

/* The members to try alone. In the whole set, one may have what another includes. */
static const List *read_screen(Evidence *evidence, const Screen *screen, guint64 *spent) {
  const Compilation *whole = screen->whole;
  if (whole->facts->failure) {
    waive(evidence, screen, list_last(screen->members),
          WAIVED(WAIVER_ROLE,
                 str_f("not tried%s: %s", variant_describe(whole->configuration->variant),
                       whole->facts->failure)));
    return NULL;
  }
  list_add_once(evidence->platforms, variant_only(whole->configuration->variant));
  guint64 cost = 0;
  EACH (const Compilation *, member, screen->members)
    cost += budget_cost_of(evidence, member);
  if (*spent + cost <= budget_amount(evidence, BUDGET_GUESSED_STANDARDS)) {
    *spent += cost;
    return screen->members;
  }
  List *suspects = find_failing(evidence, screen);
  EACH (const Diag *, diag, whole->facts->diags) {
    const Compilation *owner = diag->level == DIAG_WARNING ? owner_of(screen, diag->at.file) : NULL;
    if (owner && warning_is_newly_deprecated(owner, diag))
      list_add_once(suspects, owner);
  }
  EACH (Reading *, reading, readings_of(whole->trace)) {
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
  if (!(evidence->needs & NEED_PLATFORMS))
    return suspects;
  EACH (const Feature *, feature, evidence->features)
    if (feature_is_guessed_standard(feature))
      EACH (const Choice *, choice, feature->choices)
        add_screens(compiler, defaults, choice, screens);
  compiler_finish(compiler);
  EACH (Screen *, screen, screens)
    if (screen->whole->errors->len)
      screen->usual = compiler_ask(compiler, screen->whole->configuration->language, NULL,
                                   screen->whole->units, 0);
  compiler_finish(compiler);
  guint64 spent = 0;
  EACH (const Screen *, screen, screens)
    EACH (const Compilation *, usual, read_screen(evidence, screen, &spent)) {
      Suspect suspect = {usual, screen->whole->configuration->variant};
      list_add(suspects, COPY(suspect));
    }
  return suspects;
}
