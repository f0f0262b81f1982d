#include "checker/schedule/variants/guessed_standards.h"

#include "checker/diagnose/blame.h"
#include "checker/ledger/errors.h"
#include "checker/obligations/budgets.h"
#include "checker/source/reading.h"
#include "rules/policy/platform_excuses.h"
#include "rules/policy/warnings.h"

/* Headers with one language and default standard, that are due under one other standard. */
typedef struct {
  List *due;
  Compilation *whole;       /* of them all */
  const Compilation *usual; /* the same order by default, if `whole` fails */
} Group;

static List *groups_of(const Evidence *evidence, const List *due) {
  List *groups = list_new();
  Map *by_configuration = map_new();
  EACH (const Due *, each, due) {
    Map *by_default = map_map(by_configuration, each->obligation->configuration);
    Str standard = compilation_standard(evidence, each->from);
    if (!map_has(by_default, standard)) {
      Group group = {.due = list_new()};
      list_add(groups, COPY(group));
      map_set(by_default, standard, list_last(groups));
    }
    list_add(((Group *)map_get(by_default, standard))->due, each);
  }
  return groups;
}

static void ask_whole(Compiler *compiler, Group *group) {
  const Configuration *configuration =
      ((const Due *)list_first(group->due))->obligation->configuration;
  List *units = list_new();
  EACH (const Due *, each, group->due)
    list_add(units, each->from->unit);
  bool wants_warnings = compiler->evidence->needs & NEED_WARNINGS &&
                        warnings_count_in(compiler->evidence->project, configuration);
  group->whole = compiler_ask(compiler, configuration->language, configuration->variant, units,
                              wants_warnings ? WANT_WARNINGS : 0);
  compiler_ask_trace(compiler, group->whole);
}

/* The first header that accounts for the file. */
static const Due *owner_of(const Group *group, Str file) {
  EACH (const Due *, each, group->due)
    if (list_has(each->from->focus, file))
      return each;
  EACH (const Due *, each, group->due)
    if (list_has(each->from->unit->own_files, file))
      return each;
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

/* Clang places an error in a template where that is written, and a note where it is used. */
static const Due *blame_member(const Evidence *evidence, const Group *group, const Error *error) {
  Str file = blame_error(evidence, group->whole, error).file;
  EACH (const Diag *, note, error->notes)
    if (note->detail == DETAIL_INSTANTIATION && project_owns(evidence->project, note->at.file))
      file = note->at.file;
  return owner_of(group, file);
}

/* Queues the headers that fail in the whole set, less those that are plainly not for the standard.
 */
static void queue_failing(Queue *queue, const Group *group) {
  Map *seen = map_new();
  EACH (const Error *, error, group->whole->errors) {
    /* Headers may conflict in that order under any standard. */
    if (errors_have(group->usual->errors, error))
      continue;
    const Due *due = blame_member(queue->evidence, group, error);
    if (!due || !map_add(seen, due))
      continue;
    Outcome too_old = excuse_for_old_standard(queue->evidence, due->from,
                                              group->whole->configuration->variant, error);
    if (too_old.state)
      obligation_close(due->obligation, too_old);
    else
      queue_add(queue, due);
  }
}

/* Queues the headers that get a new warning in the whole set, or that have further code there. */
static void queue_changed(Queue *queue, const Group *group) {
  EACH (const Diag *, diag, group->whole->facts->diags) {
    const Due *owner = diag->level == DIAG_WARNING ? owner_of(group, diag->at.file) : NULL;
    if (owner && warning_is_newly_deprecated(owner->from, diag))
      queue_add(queue, owner);
  }
  EACH (Reading *, reading, readings_of(group->whole->trace)) {
    if (!project_checks(queue->evidence->project, reading->text->path))
      continue;
    const Due *owner = owner_of(group, reading->text->path);
    if (owner && !list_has(readings_of(owner->from->trace), reading) &&
        gains_code(reading, owner->from))
      queue_add(queue, owner);
  }
}

static void read_whole(Queue *queue, const Group *group) {
  const Compilation *whole = group->whole;
  Outcome rest = budget_outcome(BUDGET_GUESSED_STANDARDS, false);
  if (whole->facts->failure) {
    rest = WAIVED(WAIVER_ROLE,
                  str_f("not tried%s: %s", variant_describe(whole->configuration->variant),
                        whole->facts->failure));
  } else {
    evidence_add_platform(queue->evidence, whole->configuration->variant);
    queue_failing(queue, group);
    queue_changed(queue, group);
  }
  EACH (const Due *, each, group->due)
    if (!each->obligation->outcome.state && !map_has(queue->asked, each->obligation))
      obligation_close(each->obligation, rest);
}

void guessed_standards_try(Queue *queue, const List *due) {
  guint64 spent = 0,
          allowance = budget_allowance(queue->evidence, BUDGET_GUESSED_STANDARDS, due_cost(due));
  List *costly = list_new();
  EACH (Group *, group, groups_of(queue->evidence, due)) {
    if (spent + due_cost(group->due) > allowance) {
      ask_whole(queue->compiler, group);
      list_add(costly, group);
      continue;
    }
    spent += due_cost(group->due);
    EACH (const Due *, each, group->due)
      queue_add(queue, each);
  }
  compiler_finish(queue->compiler);
  EACH (Group *, group, costly)
    if (group->whole->errors->len)
      group->usual = compiler_ask(queue->compiler, group->whole->configuration->language, NULL,
                                  group->whole->units, 0);
  compiler_finish(queue->compiler);
  EACH (const Group *, group, costly)
    read_whole(queue, group);
  queue_run(queue);
}
