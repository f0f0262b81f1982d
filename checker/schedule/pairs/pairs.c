#include "checker/schedule/pairs/pairs.h"

#include "checker/ledger/faults.h"
#include "checker/project/tree/guards.h"
#include "checker/schedule/alone/alone.h"
#include "checker/schedule/budgets.h"
#include "checker/schedule/pairs/candidates.h"
#include "checker/schedule/pairs/macro_pairs.h"
#include "checker/schedule/variants/settings.h"

enum { ROUNDS_AT_ONCE = 32 };

/* The headers that can be combined in one language. */
typedef struct {
  Conflicts *conflicts;
  Evidence *evidence;
  Language language;
  List *
      compilations; /* all that they have alone in it, but for those that are the same as another */
  Map *visitors;    /* by a compilation in a plainer language: its copy with a trace in this one */
} Group;

static bool is_combined(const Evidence *evidence, const Unit *unit) {
  return unit->operand && unit->kind != UNIT_SOURCE &&
         subject_of(evidence, unit)->role == ROLE_PUBLIC;
}

/* Headers in a plainer language may be included from this one. */
static bool visits(const Evidence *evidence, const Unit *unit, Language language) {
  Language own = subject_of(evidence, unit)->language;
  return own && own < language && !unit->language && !alone_find(evidence, unit, language, NULL) &&
         (own <= LANGUAGE_CXX || language_device_pass(own) == language);
}

/* After #error, or without another platform's headers, there is nothing to go on. */
static bool is_worth_pairing(const Evidence *evidence, const Compilation *compilation) {
  const Fault *blocker = compilation->blocker;
  return compilation->clean ||
         (blocker && blocker != evidence->main_blocker && blocker->kind != FAULT_ERROR_DIRECTIVE &&
          (!blocker->outside_header_missing || blocker->compilation->configuration->defines->len));
}

/* Under a guessed standard, the headers have been parsed together already. */
static bool is_screened(const Evidence *evidence, const Compilation *compilation) {
  return project_guesses_platform(evidence->project, compilation->configuration->defines) &&
         !defines_architecture(compilation->configuration->defines);
}

static Group group_new(Conflicts *conflicts, Language language) {
  Evidence *evidence = conflicts->evidence;
  Group group = {conflicts, evidence, language, list_new(), map_new()};
  EACH (const Unit *, unit, evidence->project->units)
    EACH (const Compilation *, each,
          is_combined(evidence, unit) ? subject_of(evidence, unit)->compilations : NULL) {
      if (each->same_as || !is_worth_pairing(evidence, each) || is_screened(evidence, each))
        continue;
      if (each->configuration->language == language) {
        list_add(group.compilations, each);
      } else if (each->clean &&
                 each->configuration->language == subject_of(evidence, unit)->language &&
                 visits(evidence, unit, language)) {
        Compilation *visitor = COPY(*each);
        visitor->configuration = configuration_get(language, each->configuration->defines);
        visitor->weight = 0;
        compiler_ask_trace(conflicts->compiler, visitor);
        map_set(group.visitors, each, visitor);
        list_add(group.compilations, visitor);
      }
    }
  compiler_finish(conflicts->compiler);
  return group;
}

/* The unit's compilation under the most of the defines; one that fails, if several have as many. */
static const Compilation *member_for(const Group *group, const Unit *unit, const List *defines) {
  const Evidence *evidence = group->evidence;
  bool is_visitor = visits(evidence, unit, group->language);
  Language language = is_visitor ? subject_of(evidence, unit)->language : group->language;
  const Compilation *nearest = alone_nearest(evidence, unit, language, defines);
  EACH (const Compilation *, each, nearest ? subject_of(evidence, unit)->compilations : NULL)
    if (!each->clean && each->configuration->language == language &&
        list_has_all(defines, each->configuration->defines) &&
        each->configuration->defines->len == nearest->configuration->defines->len)
      nearest = each;
  return nearest && is_visitor && nearest->clean
             ? map_get(group->visitors, nearest->same_as ? nearest->same_as : nearest)
             : nearest;
}

/* Whether the header's own text differs from that in the other compilation. */
static bool reads_otherwise(const Evidence *evidence, const Compilation *member,
                            const Compilation *usual) {
  EACH (Reading *, reading, readings_of(member->trace))
    if (list_has(member->focus, reading->text->path) &&
        (!list_has(readings_of(usual->trace), reading) ||
         reach_expands(evidence->reach, reading, member->configuration->defines)))
      return true;
  return false;
}

/* Whether the round is the first to try the header as it reads there. */
static bool is_in_focus(const Group *group, const Round *round, const Compilation *member) {
  const Evidence *evidence = group->evidence;
  const Unit *unit = member->unit;
  const Compilation *usual = alone_find(evidence, unit, group->language, NULL),
                    *host =
                        language_is_device(group->language)
                            ? alone_find(evidence, unit, language_host_pass(group->language), NULL)
                            : NULL;
  const Compilation *read = member->same_as ? member->same_as : member;
  if (!usual || unit->kind != UNIT_HEADER)
    return false;
  if (!round->configuration->defines->len)
    return !host || reads_otherwise(evidence, member, host);
  return list_length(unit->required) || subject_target(evidence, unit) ||
         (read != usual &&
          (round->required || !usual->clean || reads_otherwise(evidence, read, usual)));
}

static bool includes_any(const Compilation *member, const Map *paths) {
  EACH (const Entry *, entry, g_hash_table_size((Map *)paths) ? member->trace->entries : NULL)
    if (map_has(paths, entry->path))
      return true;
  return false;
}

/* Takes out the headers that the round's macros break, with those includers that were not tried. */
static void sort_members(const Group *group, Round *round, const List *members) {
  Evidence *evidence = group->evidence;
  Map *failing = map_new();
  EACH (const Compilation *, member, members)
    if (!member->clean && member->configuration->defines->len)
      map_add(failing, member->unit->path);
  EACH (const Compilation *, member, members) {
    if (member->excuse.state)
      continue;
    if (!member->clean) {
      const Fault *blocker = member->blocker;
      Outcome outcome =
          BLOCKED(blocker ? fault_describe(evidence->project, "it does not compile", blocker)
                          : member->facts->failure,
                  blocker);
      if (member->configuration->defines == round->configuration->defines ||
          list_length(member->unit->required))
        ledger_note(evidence->ledger,
                    (Obligation){CHECK_PAIRS, member->unit->path, member->configuration,
                                 round->required, outcome});
      list_add(round->broken, member);
    } else if (!includes_any(member, failing) ||
               conflicts_is_exact(evidence, member, round->configuration->defines)) {
      list_add(round->members, member);
    }
  }
}

/* With a `set`, the pairs are those of the project's headers with that vendor's. */
static void add_round(const Group *group, const List *defines, Str set, List *rounds) {
  const Evidence *evidence = group->evidence;
  List *members = list_new();
  Round round = {configuration_get(group->language, defines),
                 true,
                 set,
                 list_new(),
                 list_new(),
                 map_new(),
                 map_new(),
                 .placement = NULL};
  List *required = list_new();
  EACH (const Unit *, unit, evidence->project->units) {
    bool takes_part = is_combined(evidence, unit) &&
                      (unit->kind == UNIT_HEADER || unit->set == set) &&
                      list_has_all(defines, unit_defines(unit, defines)) &&
                      list_has_all(defines, subject_target(evidence, unit));
    const Compilation *member = takes_part ? member_for(group, unit, defines) : NULL;
    if (!member)
      continue;
    list_add(members, member);
    list_add_all(required, unit->required);
  }
  round.required = !project_guesses(evidence->project, defines_without(defines, required));
  EACH (const Compilation *, member, members) {
    if (is_in_focus(group, &round, member))
      map_add(round.focus, member->unit);
    if (!set || member->unit->kind == UNIT_VENDOR)
      map_add(round.partners, member->unit);
  }
  sort_members(group, &round, members);
  if (g_hash_table_size(round.focus))
    list_add(rounds, COPY(round));
}

static int compare_sizes(const void *a, const void *b) {
  return COMPARE(list_length(a), list_length(b));
}

/* Macros that reach no header together can all be on at once, and so meet each other. */
static void add_packs(const Group *group, const List *features, List *settings) {
  List *defines = list_new();
  EACH (const Feature *, feature, features)
    list_add_all(defines, feature->defines);
  Packer *packer = packer_new(group->evidence->project, defines);
  EACH (const List *, setting, settings)
    packer_strike(packer, setting);
  EACH (const Compilation *, each, group->compilations) {
    g_autofree Bits *together = bits_new(defines->len);
    EACH (Str, define, defines)
      if (list_has(each->configuration->defines, define) ||
          feature_find(reach_trace(group->evidence->reach, each->trace), define_name(define)))
        bits_add(together, define_index);
    EACH_BIT (i, together, defines->len)
      bits_remove_all(packer->allowed[i], together, defines->len);
  }
  for (const List *pack; (pack = packer_next(packer)); packer_strike(packer, pack))
    list_add(settings, pack);
}

static List *declared_settings(const Group *group) {
  const Project *project = group->evidence->project;
  List *settings = list_new(), *features = list_new(), *requirements = list_new(),
       *switches = list_new();
  Map *seen = map_new();
  EACH (const Compilation *, each, group->evidence->compilations) {
    const List *defines = each->configuration->defines;
    if (each->unit->kind != UNIT_HEADER || each->configuration->language != group->language)
      continue;
    if (list_length(each->unit->required))
      list_add_once(requirements, each->unit->required);
    const List *target = subject_target(group->evidence, each->unit);
    defines = target ? defines_union(defines, target) : defines;
    if (!defines->len || project_guesses(project, defines))
      continue;
    EACH (Str, define, defines_platform(defines))
      list_add_once(switches, define);
    if (!each->same_as && map_add(seen, unit_defines(each->unit, defines)))
      list_add(settings, unit_defines(each->unit, defines));
    EACH (Str, define, each->same_as ? NULL : defines)
      list_add_once(features, feature_find(group->evidence->features, define_name(define)));
  }
  if (settings_are_few(features))
    list_add_all(settings, settings_combine(project, features));
  else
    add_packs(group, features, settings);
  EACH (const List *, a, requirements) {
    EACH (const List *, b, requirements)
      list_add(settings, project_complete(project, defines_union(a, b)));
    EACH (const Feature *, feature, features)
      EACH (Str, define, feature->defines)
        list_add(settings, project_complete(project, list_concat(a, list_of(define, NULL))));
  }
  List *unique = list_new();
  g_hash_table_remove_all(seen);
  EACH (const List *, setting, settings)
    if (setting && list_has_all(switches, defines_platform(setting)) && map_add(seen, setting))
      list_add(unique, setting);
  return list_sort(unique, compare_sizes);
}

static List *discovered_settings(const Group *group, const List *declared) {
  Map *defines = map_new();
  EACH (const Compilation *, each, group->compilations)
    if (each->configuration->defines->len == 1 &&
        project_guesses(group->evidence->project, each->configuration->defines))
      map_add(defines, list_first(each->configuration->defines));
  List *settings = list_new();
  EACH (Str, define, map_keys(defines))
    if (!list_has(declared, defines_union(list_of(define, NULL), NULL)))
      list_add(settings, defines_union(list_of(define, NULL), NULL));
  return settings;
}

static List *rounds_for(const Group *group, const List *settings, const List *sets) {
  List *rounds = list_new();
  EACH (const List *, defines, settings)
    EACH (Str, set, sets)
      add_round(group, defines, set, rounds);
  return rounds;
}

static void run_in_parts(Conflicts *conflicts, const List *rounds) {
  List *part = list_new();
  EACH (const Round *, round, rounds) {
    list_add(part, round);
    if (part->len == ROUNDS_AT_ONCE || round_index + 1 == rounds->len) {
      rounds_run(conflicts, part);
      g_ptr_array_set_size(part, 0);
    }
  }
}

/* Whether each of so many rounds can have the whole-set orders that the usual one took. */
static bool affords_orders(const Group *group, const Round *usual, guint rounds) {
  enum { LEAST_ORDERS = 2 };
  return !usual || budget_cost(group->evidence->project, usual->members) *
                           MAX(usual->clean_orders->len, LEAST_ORDERS) * rounds <=
                       budget_amount(group->evidence, BUDGET_MACRO_ORDERS);
}

/* So many clean orders that hold the most headers; where there is none, the heaviest header. */
static List *whole_set_orders(const Group *group, const Round *usual, guint count) {
  List *orders = list_copy(usual->clean_orders);
  g_ptr_array_set_size(orders, (int)MIN(orders->len, count));
  const Compilation *heaviest = NULL;
  EACH (const Compilation *, member, orders->len ? NULL : usual->members)
    if (map_has(usual->focus, member->unit) &&
        !subject_of(group->evidence, member->unit)->out_of_scope &&
        (!heaviest || member->weight > heaviest->weight))
      heaviest = member;
  return heaviest ? list_of(heaviest, NULL) : orders;
}

static void check_language(Conflicts *conflicts, Language language, const List *sets) {
  Group group = group_new(conflicts, language);
  Candidates *candidates = candidates_new(conflicts, group.compilations);
  List *declared = declared_settings(&group),
       *usual = rounds_for(&group, list_of(list_new(), NULL), sets);
  List *required = rounds_for(&group, declared, sets),
       *guessed = rounds_for(&group, discovered_settings(&group, declared), sets);
  /* What fails under fewer macros need not be found again under more. */
  EACH (const List *, rounds, list_of(usual, required, NULL)) {
    candidates_check(candidates, rounds);
    run_in_parts(conflicts, rounds);
  }
  candidates_check(candidates, guessed);
  bool is_affordable = affords_orders(&group, list_first(usual), guessed->len);
  run_in_parts(conflicts, is_affordable ? guessed : NULL);
  EACH (Round *, round, is_affordable ? NULL : guessed)
    round_waive(conflicts, round, budget_outcome(BUDGET_MACRO_ORDERS, false));
  const List *orders =
      usual->len ? whole_set_orders(&group, list_first(usual), is_affordable ? 1 : 2) : NULL;
  if (list_length(orders) && conflicts->evidence->needs & NEED_MACRO_PAIRS &&
      !conflicts->evidence->project->settings->shard_file)
    macro_pairs_check(conflicts, orders);
}

static void keep_apart(Conflicts *conflicts, const Unit *a, const Unit *b, Outcome outcome) {
  if (a != b)
    conflicts_ban(conflicts, list_of(a, b, NULL), configuration_get(LANGUAGE_NONE, NULL), outcome);
}

static void ban_impossible(Conflicts *conflicts) {
  const Project *project = conflicts->evidence->project;
  Outcome stated =
      WAIVED(WAIVER_CONFIGURATION, str("'never-with' keeps it apart from other headers"));
  EACH (const Unit *, unit, project->units)
    EACH (const Unit *, other, list_length(unit->never_with) ? project->units : NULL)
      if (unit_matches(project, other, unit->never_with)) {
        keep_apart(conflicts, unit, other, stated);
        keep_apart(conflicts, other, unit, stated);
      }
  EACH (const List *, group, conflicts->evidence->guard_groups)
    EACH (Str, a, group)
      EACH (Str, b, group)
        if (project_unit(project, a) && project_unit(project, b) &&
            project_original(project, a) != project_original(project, b))
          keep_apart(
              conflicts, project_unit(project, a), project_unit(project, b),
              WAIVED(WAIVER_ROLE, str("not combined with another header that has the same guard")));
}

/* A set holds headers for C++ alone, and for newer standards: each counts where it parses. */
static void compile_vendors(Evidence *evidence, Compiler *compiler, const bool *used) {
  List *compilations = list_new();
  EACH (const Unit *, unit, evidence->project->units)
    for (Language language = LANGUAGE_C; unit->kind == UNIT_VENDOR && language < LANGUAGE_COUNT;
         language++)
      if (used[language])
        list_add(compilations, alone_new(unit, language, NULL));
  alone_compile(compiler, compilations);
  Map *usable = map_new();
  EACH (const Compilation *, each, compilations)
    if (each->clean) {
      list_add(subject_of(evidence, each->unit)->compilations, each);
      map_add(usable, each->unit->set);
      EACH (const Entry *, entry, each->trace->entries)
        evidence_add_file(evidence, entry->path);
    }
  evidence->guard_groups = guards_shared(evidence->project, evidence->outside);
  EACH (const Compilation *, each, compilations) {
    const Error *error = list_first(each->errors);
    if (each->facts->failure || (error && map_add(usable, each->unit->set)))
      ledger_note(
          evidence->ledger,
          (Obligation){CHECK_ALONE, each->unit->path, each->configuration, true,
                       BLOCKED(str_f("--with %s: it does not parse alone as %s: %s",
                                     each->unit->set, language_title(each->configuration->language),
                                     error ? error->diag->text : each->facts->failure),
                               NULL)});
  }
}

void pairs_check(Evidence *evidence, Compiler *compiler) {
  bool used[LANGUAGE_COUNT] = {false};
  EACH (const Compilation *, each, evidence->compilations)
    used[each->configuration->language] |= each->unit->kind == UNIT_HEADER;
  compile_vendors(evidence, compiler, used);
  List *sets = list_new();
  list_add(sets, NULL);
  EACH (const Unit *, unit, evidence->project->units)
    if (unit->kind == UNIT_VENDOR)
      list_add_once(sets, unit->set);
  Conflicts *conflicts = conflicts_new(evidence, compiler);
  ban_impossible(conflicts);
  for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
    if (used[language])
      check_language(conflicts, language, sets);
  EACH (const Unit *, unit, evidence->project->units)
    if (alone_default(evidence, unit) && subject_of(evidence, unit)->role == ROLE_PUBLIC)
      ledger_close(
          evidence->ledger, CHECK_PAIRS, unit->path, NULL,
          unit->operand
              ? PASSED
              : WAIVED(WAIVER_ROLE, str("not combined, since no #include can hold the name")));
}
