#include "checker/schedule/pairs/candidates.h"

#include "checker/obligations/budgets.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/schedule/contacts/macro_contacts.h"
#include "checker/schedule/contacts/name_contacts.h"
#include "checker/source/graph.h"

struct Candidates {
  Conflicts *conflicts;
  Contacts *contacts;

  Map *tried;    /* by the key of a contact: the groups that have tried it */
  Map *chosen;   /* by contact: its pairs of members */
  Map *traced;   /* by a contact that spreads: the candidates whose pairs show how */
  Map *pairs;    /* compilations, by their units and macros */
  Map *changed;  /* remembers changed_words */
  guint64 spent; /* on pairs under discovered macros */
};

/* The members of one group, as sets over all members. */
typedef struct {
  const PairGroup *group;
  Bits *focus, *partners, *exact;
  Map *by_unit; /* the member */
} Eligible;

typedef struct {
  const Contact *contact;
  const Eligible *eligible;
  guint first, second;
  Compilation *pair;
  guint64 cost;
  Obligation *obligation;
} Candidate;

Candidates *candidates_new(Conflicts *conflicts, const List *compilations) {
  Contacts *contacts = contacts_new(conflicts->evidence->project, compilations);
  macro_contacts_find(contacts);
  name_contacts_find(contacts);
  Candidates candidates = {.conflicts = conflicts,
                           .contacts = contacts,
                           .tried = map_new(),
                           .chosen = map_new(),
                           .traced = map_new(),
                           .pairs = map_new(),
                           .changed = map_new()};
  return COPY(candidates);
}

static const Compilation *member_at(const Candidates *candidates, guint number) {
  return candidates->contacts->members->pdata[number];
}

static Eligible *find_eligible(const Candidates *candidates, const PairGroup *group) {
  const Contacts *contacts = candidates->contacts;
  Eligible eligible = {.group = group,
                       .focus = contacts_new_set(contacts),
                       .partners = contacts_new_set(contacts),
                       .exact = contacts_new_set(contacts),
                       .by_unit = map_new()};
  EACH (const Compilation *, member,
        list_concat(group->members, group->required ? group->broken : NULL)) {
    long number = contacts_number(candidates->contacts, member->same_as ? member->same_as : member);
    if (number < 0)
      continue;
    map_set(eligible.by_unit, member->unit, member_at(candidates, number));
    if (map_has(group->focus, member->unit))
      bits_add(eligible.focus, number);
    if (map_has(group->partners, member->unit))
      bits_add(eligible.partners, number);
    if (pairs_is_exact(candidates->conflicts->evidence, member, group->configuration->variant))
      bits_add(eligible.exact, number);
  }
  return COPY(eligible);
}

/* Of the members in both sets, those that include no other sound one. For an outside file, which
   many include, only the first. */
static GArray *lightest(const Candidates *candidates, const Bits *having, const Bits *eligible,
                        const Bits *exact, bool is_outside) {
  guint count = candidates->contacts->count;
  GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree Bits *left = bits_copy(having, count);
  bits_keep_common(left, eligible, count);
  bits_keep_common(left, exact ? exact : eligible, count);
  EACH_BIT (number, left, count) {
    const Compilation *member = member_at(candidates, number);
    g_array_append_val(found, number);
    if (member->clean && is_outside)
      break;
    if (member->clean)
      bits_remove_all(left, contacts_readers(candidates->contacts, member->unit->path), count);
  }
  return found;
}

/* Of the members in all three sets, those that no other includes. */
static GArray *heaviest(const Candidates *candidates, const Bits *having, const Bits *eligible,
                        const Bits *exact) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint number = candidates->contacts->count; number-- > 0;) {
    const Compilation *member = member_at(candidates, number);
    bool is_new = bits_has(having, number) && bits_has(eligible, number) &&
                  bits_has(exact, number) && member->clean;
    for (guint i = 0; is_new && i < found->len; i++)
      is_new = !bits_has(contacts_readers(candidates->contacts, member->unit->path),
                         g_array_index(found, guint, i));
    if (is_new)
      g_array_append_val(found, number);
  }
  return found;
}

static bool is_kept_apart(const Candidates *candidates, const Candidate *candidate) {
  const Contacts *contacts = candidates->contacts;
  EACH (const ForbiddenSequence *, sequence, candidates->conflicts->forbidden)
    if (sequence->outcome.waiver == WAIVER_CONFIGURATION &&
        bits_has(contacts_readers(contacts, ((const Unit *)list_first(sequence->units))->path),
                 candidate->first) &&
        bits_has(contacts_readers(contacts, ((const Unit *)list_last(sequence->units))->path),
                 candidate->second))
      return true;
  return false;
}

static void add_candidate(Candidates *candidates, List *list, Candidate candidate) {
  const Unit *first = member_at(candidates, candidate.first)->unit,
             *second = member_at(candidates, candidate.second)->unit;
  void *key =
      GSIZE_TO_POINTER((gsize)candidate.first * candidates->contacts->count + candidate.second);
  if (first == second || !map_add(map_map(candidates->chosen, candidate.contact), key) ||
      is_kept_apart(candidates, &candidate))
    return;
  const PairGroup *group = candidate.eligible->group;
  candidate.obligation = ledger_add(candidates->conflicts->evidence->ledger,
                                    (Obligation){.check = CHECK_CONTACTS,
                                                 .file = second->path,
                                                 .configuration = group->configuration,
                                                 .required = group->required});
  list_add(list, COPY(candidate));
}

/* No third header can mend a file that has been read, so one parse tells whether any of many users
 * fails in it. */
static bool may_fail_in_users(const Candidates *candidates, const Contact *contact,
                              const PairGroup *group, guint first, const GArray *users) {
  enum { FEW_USERS = 2 };
  if (users->len <= FEW_USERS || !group->required)
    return true;
  List *units = list_of(member_at(candidates, first)->unit, NULL);
  for (guint i = 0; i < users->len; i++)
    list_add_once(units, member_at(candidates, g_array_index(users, guint, i))->unit);
  const Configuration *configuration = group->configuration;
  Compiler *compiler = candidates->conflicts->compiler;
  const Compilation *all =
      compiler_ask(compiler, configuration->language, configuration->variant, units, 0);
  compiler_finish(compiler);
  bool may_fail = all->facts->failure != NULL;
  if (!all->clean)
    EACH (const Diag *, diag, all->facts->diags)
      may_fail |= diag->at.file == contact->files[1] || diag->kind == FAULT_MISSING_INCLUDE;
  return may_fail;
}

/* Each lightest one on either side is tried, with the lightest of all on the other. Returns whether
 * there is any. */
static bool choose(Candidates *candidates, const Contact *contact, const Eligible *eligible,
                   bool focus_first, List *list) {
  const Bits *exact = contact->is_shared ? eligible->exact : NULL;
  g_autoptr(GArray) firsts =
      lightest(candidates, contact->firsts, focus_first ? eligible->focus : eligible->partners,
               exact, contact->first_is_outside);
  g_autoptr(GArray) seconds =
      lightest(candidates, contact->seconds, focus_first ? eligible->partners : eligible->focus,
               exact, contact->second_is_outside);
  g_autoptr(GArray) users =
      contact->is_latent ? heaviest(candidates, contact->seconds,
                                    focus_first ? eligible->partners : eligible->focus, exact)
                         : NULL;
  if (users && firsts->len &&
      may_fail_in_users(candidates, contact, eligible->group, g_array_index(firsts, guint, 0),
                        users))
    g_array_append_vals(seconds, users->data, users->len);
  for (guint i = 0; i < firsts->len; i++)
    for (guint j = 0; j < (i ? MIN(seconds->len, 1) : seconds->len); j++)
      add_candidate(candidates, list,
                    (Candidate){.contact = contact,
                                .eligible = eligible,
                                .first = g_array_index(firsts, guint, i),
                                .second = g_array_index(seconds, guint, j)});
  return firsts->len && seconds->len;
}

/* Two declarations of one name come first, and then the cheapest. */
static int compare_promise(const void *left, const void *right) {
  const Candidate *a = left, *b = right;
  return !a->contact->name != !b->contact->name ? COMPARE(!a->contact->name, !b->contact->name)
                                                : COMPARE(a->cost, b->cost);
}

/* Returns what the pair costs if it is not yet among the `paid`, and adds it there. */
static guint64 pay(const Candidates *candidates, Map *paid, const Candidate *candidate) {
  bool is_new = map_add(map_map(paid, member_at(candidates, candidate->first)),
                        member_at(candidates, candidate->second));
  return is_new ? candidate->cost : 0;
}

/* Those that are required, and of the others as many as the budget allows. */
static List *afford(Candidates *candidates, const List *list) {
  const Evidence *evidence = candidates->conflicts->evidence;
  List *kept = list_new(), *guessed = list_new();
  Map *asked = map_new(), *paid = map_new();
  guint64 demand = candidates->spent;
  EACH (Candidate *, candidate, list) {
    candidate->cost = MAX(member_at(candidates, candidate->first)->cost,
                          member_at(candidates, candidate->second)->cost);
    if (candidate->eligible->group->required) {
      list_add(kept, candidate);
    } else {
      list_add(guessed, candidate);
      demand += pay(candidates, asked, candidate);
    }
  }
  guint64 allowance = budget_allowance(evidence, BUDGET_MACRO_CONTACTS, demand);
  EACH (const Candidate *, candidate, list_sort(guessed, compare_promise)) {
    bool is_paid = map_has(map_get(paid, member_at(candidates, candidate->first)),
                           member_at(candidates, candidate->second));
    if (!is_paid && candidates->spent >= allowance) {
      obligation_close(candidate->obligation, budget_outcome(BUDGET_MACRO_CONTACTS, false));
    } else {
      candidates->spent += pay(candidates, paid, candidate);
      list_add(kept, candidate);
    }
  }
  return kept;
}

/* Parses those that the budget allows, and returns them. */
static const List *try_all(Candidates *candidates, const List *chosen, bool with_traces) {
  const List *list = afford(candidates, chosen);
  Conflicts *conflicts = candidates->conflicts;
  Map *traced = map_new();
  EACH (Candidate *, candidate, list) {
    const Compilation *first = member_at(candidates, candidate->first),
                      *second = member_at(candidates, candidate->second);
    const Variant *variant =
        variant_union(first->configuration->variant, second->configuration->variant);
    Str key = str_f("%u %u %p", first->unit->index, second->unit->index, (const void *)variant);
    if (!map_has(candidates->pairs, key))
      map_set(candidates->pairs, key,
              compiler_ask(conflicts->compiler, first->configuration->language, variant,
                           list_of(first->unit, second->unit, NULL), conflicts_wants(conflicts)));
    candidate->pair = map_get(candidates->pairs, key);
    if (with_traces && candidate->contact->spreads && !candidate->pair->trace &&
        map_add(traced, candidate->pair))
      compiler_ask_trace(conflicts->compiler, candidate->pair);
  }
  compiler_finish(conflicts->compiler);
  EACH (const Candidate *, candidate, list) {
    conflicts_examine(conflicts, candidate->pair);
    /* The fault or the failure is on record under the pair. */
    obligation_close(candidate->obligation,
                     candidate->pair->clean ? PROVED(candidate->pair->facts) : FAILED(NULL));
  }
  return list;
}

static bool any_has_line(const List *readings, long line) {
  EACH (const Reading *, reading, readings)
    if (reading_has_line(reading, line))
      return true;
  return false;
}

/* Adds what the reading defines on lines that none of the others has. Returns whether it includes
   an outside header there. */
static bool add_unmatched(const Candidates *candidates, const Reading *reading, const List *names,
                          const List *others, Map *words) {
  const Project *project = candidates->contacts->project;
  bool includes = false;
  EACH (const Directive *, directive, reading->directives) {
    if (any_has_line(others, directive->line))
      continue;
    if (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF)
      map_add(words, directive->name);
    includes |=
        directive->kind == DIRECTIVE_INCLUDE &&
        !project_ships(project, graph_target(reading->text, directive,
                                             toolchain_search_path(project->toolchain, NULL)));
  }
  EACH (const Name *, name, names)
    if (name->at.file == reading->text->path && name->kind != NAME_NAMESPACE &&
        !any_has_line(others, name->at.line))
      map_add(words, name->name);
  return includes;
}

/* The names and macros that the second header has alone and not in the pair, or the reverse.
   NULL if outside headers changed, whose names are not known. */
static Map *find_changed_words(const Candidates *candidates, const Candidate *candidate) {
  const Project *project = candidates->contacts->project;
  Map *words = map_new(), *in_pair = map_new();
  EACH (const Reading *, reading, readings_of(candidate->pair->trace))
    list_add_once(map_list(in_pair, reading->text->path), reading);
  EACH (const Reading *, reading, readings_of(member_at(candidates, candidate->second)->trace)) {
    Str path = reading->text->path;
    const List *others = map_get(in_pair, path);
    if (list_has(others, reading) ||
        (!project_ships(project, path) && path != candidate->contact->files[1]))
      continue;
    if (!project_ships(project, path) ||
        add_unmatched(candidates, reading, map_get(candidates->contacts->names, reading), others,
                      words))
      return NULL;
    EACH (const Reading *, other, others)
      add_unmatched(candidates, other, candidate->pair->facts->names, list_of(reading, NULL),
                    words);
  }
  return words;
}

/* Many contacts have one pair, and what that changes is the same for all whose victim is shipped.
 */
static const Map *changed_words(Candidates *candidates, const Candidate *candidate) {
  Str victim = candidate->contact->files[1],
      key = project_ships(candidates->contacts->project, victim) ? NULL : victim;
  Map *known = map_map(map_map(candidates->changed, candidate->pair),
                       member_at(candidates, candidate->second));
  if (!map_has(known, key))
    map_set(known, key, find_changed_words(candidates, candidate));
  return map_get(known, key);
}

static bool reading_uses_any(Reading *reading, const Map *words) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, (Map *)words);
  for (void *word; g_hash_table_iter_next(&iter, &word, NULL);)
    if (reading_uses(reading, word))
      return true;
  return false;
}

static bool uses_any(const Compilation *member, const Map *words, Str removed) {
  EACH (Reading *, reading, readings_of(member->trace))
    if (list_has(member->focus, reading->text->path) &&
        ((removed && reading_uses(reading, removed)) || reading_uses_any(reading, words)))
      return true;
  return false;
}

/* A file that is read otherwise may still compile, and break the headers that build on it. */
static void add_further_victims(Candidates *candidates, const Candidate *candidate, List *list) {
  const Contact *contact = candidate->contact;
  const Eligible *eligible = candidate->eligible;
  if (contact->first_is_outside && contact->second_is_outside)
    return;
  const Map *words = changed_words(candidates, candidate);
  bool is_focus = bits_has(eligible->focus, candidate->first),
       is_partner = bits_has(eligible->partners, candidate->first);
  EACH_BIT (second, contact->seconds,
            !words || contact->removed || g_hash_table_size((Map *)words)
                ? candidates->contacts->count
                : 0)
    if (((is_focus && bits_has(eligible->partners, second)) ||
         (is_partner && bits_has(eligible->focus, second))) &&
        (!contact->is_shared || bits_has(eligible->exact, second)) &&
        (!words || uses_any(member_at(candidates, second), words, contact->removed)))
      add_candidate(candidates, list,
                    (Candidate){.contact = contact,
                                .eligible = eligible,
                                .first = candidate->first,
                                .second = second});
}

/* More macros can give a header a use for what the contact was seen to change. */
static void add_later_victims(Candidates *candidates, const Contact *contact,
                              const Eligible *eligible, List *list) {
  EACH (const Candidate *, earlier, map_get(candidates->traced, contact)) {
    long first =
        contacts_number(candidates->contacts,
                        map_get(eligible->by_unit, member_at(candidates, earlier->first)->unit));
    Candidate candidate = {.contact = contact,
                           .eligible = eligible,
                           .first = first,
                           .second = earlier->second,
                           .pair = earlier->pair};
    if (first >= 0 && bits_has(contact->firsts, first))
      add_further_victims(candidates, &candidate, list);
  }
}

/* Headers that all define one name need not be tried against each other one by one. */
static bool is_known_to_clash(Candidates *candidates, const Candidate *candidate) {
  Conflicts *conflicts = candidates->conflicts;
  const Map *definers = map_get(conflicts->definers, candidate->contact->name);
  const Fault *fault = map_get(definers, candidate->contact->files[0]);
  if (!fault || fault != map_get(definers, candidate->contact->files[1]))
    return false;
  const Compilation *first = member_at(candidates, candidate->first),
                    *second = member_at(candidates, candidate->second);
  conflicts_forbid(conflicts, list_of(first->unit, second->unit, NULL),
                   configuration_get(first->configuration->language,
                                     variant_union(first->configuration->variant,
                                                   second->configuration->variant)),
                   conflicts_blocked_by(conflicts, fault));
  obligation_close(candidate->obligation, FAILED(fault));
  return true;
}

/* Under more macros, a contact that is the same is not tried again. */
static bool is_tried(const Candidates *candidates, const Contact *contact, const PairGroup *group) {
  EACH (const PairGroup *, earlier, map_get(candidates->tried, contact->key))
    if (earlier != group && earlier->set == group->set &&
        variant_includes(group->configuration->variant, earlier->configuration->variant))
      return true;
  return false;
}

/* Adds the group's candidates to `chosen`, and to `late` those that follow from an earlier group's.
 */
static void choose_for_group(Candidates *candidates, const PairGroup *group, List *chosen,
                             List *late) {
  const Contacts *contacts = candidates->contacts;
  const Eligible *eligible = find_eligible(candidates, group);
  EACH (const Contact *, contact, contacts->list) {
    if (is_tried(candidates, contact, group)) {
      add_later_victims(candidates, contact, eligible, late);
      continue;
    }
    bool has_focus_first = choose(candidates, contact, eligible, true, chosen);
    bool has_focus_second = choose(candidates, contact, eligible, false, chosen);
    if (has_focus_first || has_focus_second)
      list_add(map_list(candidates->tried, contact->key), group);
  }
  if (group->contacts && contacts->has_macro_contacts && contacts->names)
    obligation_close(group->contacts, INFERRED(INFERENCE_CONTACTS_LISTED));
}

/* Of many headers that declare one name, each is first tried against only one. Takes the other
   pairs out of `chosen`, and returns them. */
static List *defer_namesakes(List *chosen) {
  List *all = list_copy(chosen), *deferred = list_new();
  Map *first_files = map_new();
  g_ptr_array_set_size(chosen, 0);
  EACH (const Candidate *, candidate, all) {
    const Contact *contact = candidate->contact;
    if (!map_has(first_files, contact->name))
      map_set(first_files, contact->name, contact->files[0]);
    Str first = map_get(first_files, contact->name);
    if (!contact->name || first == contact->files[0] || first == contact->files[1])
      list_add(chosen, candidate);
    else
      list_add(deferred, candidate);
  }
  return deferred;
}

void candidates_check(Candidates *candidates, const List *groups) {
  List *early = list_new(), *late = list_new();
  EACH (const PairGroup *, group, groups)
    choose_for_group(candidates, group, early, late);
  const List *deferred = defer_namesakes(early);
  const List *tried = try_all(candidates, early, true);
  EACH (const Candidate *, candidate, deferred)
    if (!is_known_to_clash(candidates, candidate))
      list_add(late, candidate);
  EACH (const Candidate *, candidate, tried)
    if (candidate->contact->spreads) {
      add_further_victims(candidates, candidate, late);
      list_add(map_list(candidates->traced, candidate->contact), candidate);
    }
  try_all(candidates, late, false);
}
