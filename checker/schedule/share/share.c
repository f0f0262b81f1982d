#include "checker/schedule/share/share.h"

#include "checker/schedule/contacts/macro_contacts.h"
#include "checker/schedule/share/written_order.h"
#include "rules/policy/warnings.h"

/* What proving new orders costs, in whole-set parses. */
enum { PROOF_COST = 6 };

/* The compilations in one language. */
typedef struct {
  Compiler *compiler;
  const Batch *batch;
  List *starts;
  Map *start_of;      /* by compilation */
  Contacts *contacts; /* of macros, among the compilations and what they could start from */
  Map *prefixes; /* joined operands of outside headers, to the compilations that start with them */
} Sharing;

static bool is_plain(const Evidence *evidence, const Compilation *compilation) {
  const Unit *unit = compilation->unit;
  return (unit->kind == UNIT_SOURCE || (unit->kind == UNIT_HEADER && unit->operand)) &&
         !list_length(unit->after) && variant_is_default(unit->required) &&
         !subject_of(evidence, unit)->added->len &&
         variant_is_default(subject_of(evidence, unit)->platform) &&
         !list_has_any(unit->own_files, evidence->unguarded);
}

/* The header's own compilation, if the includer could as well start from that. */
static const Compilation *as_included(const Sharing *sharing, const Compilation *includer,
                                      const Leading *leading) {
  const Evidence *evidence = sharing->compiler->evidence;
  const Compilation *alone = includer->unit->kind == UNIT_HEADER
                                 ? batch_included(sharing->batch, includer, leading->path)
                                 : NULL;
  const Variant *further =
      alone ? variant_difference(includer->configuration->variant, alone->configuration->variant)
            : NULL;
  if (!alone || !is_plain(evidence, alone) ||
      (further->count && reach_touches(evidence->reach, alone->trace, further)))
    return NULL;
  alone = alone->same_as ? alone->same_as : alone;
  /* One that reuses the facts of another has no parse to start from. */
  return alone->facts && !map_has(sharing->compiler->tasks, alone) ? NULL : alone;
}

/* Whether the same files changed places by default, and the macros leave them alone. */
static bool is_proven(const Evidence *evidence, const Start *start) {
  const Configuration *configuration = start->compilation->configuration;
  const Compilation *usual =
      configuration->variant->count
          ? alone_find(evidence, start->compilation->unit, configuration->language, NULL)
          : NULL;
  return usual && usual->facts->base && usual->facts->base == start->base->facts &&
         !bases_use(start->compilation, ((const Leading *)list_last(start->leading))->end,
                    configuration->variant);
}

/* The heaviest include that only sound headers come before. */
static void choose_base(const Sharing *sharing, Start *start, const List *all, bool reorders) {
  List *ahead = list_new();
  /* To start from a header is to include it first. That must change no macro that any file sees. */
  const Bits *touching = contacts_firsts_for(sharing->contacts, start->compilation);
  start->base = NULL;
  EACH (const Leading *, leading, all) {
    const Compilation *alone = as_included(sharing, start->compilation, leading);
    if (alone && alone->weight >= (start->base ? start->base->weight + 1 : BASE_LEAST_WEIGHT) &&
        reading_get(facts_entry(alone->trace, leading->path))->is_guarded &&
        !bits_has(touching, contacts_number(sharing->contacts, alone))) {
      start->base = alone;
      start->ahead = list_copy(ahead);
    }
    if (!reorders || (!alone && !leading->is_standard))
      break;
    list_add(ahead, alone);
  }
  start->leading = list_copy(all);
  if (start->base)
    g_ptr_array_set_size(start->leading, (int)start->ahead->len + 1);
}

static bool needs_proof(const Evidence *evidence, const Start *start) {
  return start->base && start->ahead->len && !is_proven(evidence, start);
}

static bool reordering_pays(const Evidence *evidence, const List *starts) {
  g_autoptr(GHashTable) readings = g_hash_table_new(NULL, NULL);
  guint64 saved = 0, whole = 0;
  EACH (const Start *, start, starts) {
    if (!needs_proof(evidence, start))
      continue;
    const Compilation *first = list_first(start->ahead);
    saved += start->base->weight - (first ? MIN(first->weight, start->base->weight) : 0);
    EACH (const Reading *, reading, readings_of(start->base->trace))
      whole += map_add(readings, reading) ? reading->text->size : 0;
  }
  return saved >= PROOF_COST * whole;
}

static void add_member(List *members, Map *seen, const Compilation *compilation) {
  if (map_add(seen, compilation))
    list_add(members, compilation);
}

static Contacts *find_contacts(const Sharing *sharing, const Map *all_leading) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  List *members = list_new();
  EACH (const Start *, start, sharing->starts)
    EACH (const Leading *, leading, map_get(all_leading, start)) {
      const Compilation *alone = as_included(sharing, start->compilation, leading);
      if (alone && alone->weight >= BASE_LEAST_WEIGHT) {
        add_member(members, seen, start->compilation);
        add_member(members, seen, alone);
      }
    }
  Contacts *contacts = contacts_new(sharing->compiler->evidence->project, members);
  macro_contacts_find(contacts);
  return contacts;
}

static Str extend_prefix(const Start *start, Str prefix, const Leading *leading) {
  return leading->operand
             ? str_f("%s%s",
                     prefix ? prefix : str_f("%p", (const void *)start->compilation->unit->flags),
                     leading->operand)
             : NULL;
}

/* The longest run of outside headers that another compilation starts with too. */
static Task *outside_base(const Sharing *sharing, const Start *start, const Job *job) {
  const Compilation *compilation = start->compilation;
  const Variant *defined = variant_from_spellings(bases_defined_ahead(compilation));
  List *operands = list_new();
  const Leading *last = NULL;
  Str prefix = NULL;
  EACH (const Leading *, leading, start->leading) {
    if (!(prefix = extend_prefix(start, prefix, leading)) ||
        list_length(map_get(sharing->prefixes, prefix)) < 2 ||
        bases_use(compilation, leading->end, defined))
      break;
    list_add(operands, leading->operand);
    last = leading;
  }
  /* A GPU runtime comes before all else, and is worth it by itself. */
  if (job->language < LANGUAGE_CUDA ? !last || last->weight < BASE_LEAST_WEIGHT
                                    : sharing->starts->len < 2)
    return NULL;
  guint end = last ? last->end : 0;
  while (!last && end < list_length(compilation->trace->entries) &&
         ((const Entry *)compilation->trace->entries->pdata[end])->path != compilation->unit->path)
    end++;
  /* Its facts are read as the includer's, so it must hold nothing of the project's. */
  for (guint i = 0; i < end; i++) {
    Str path = ((const Entry *)compilation->trace->entries->pdata[i])->path;
    if (path != compilation->unit->path &&
        project_ships(sharing->compiler->evidence->project, path))
      return NULL;
  }
  Job base = {.language = job->language,
              .flags = job->flags,
              .includes = operands,
              .wants = job->wants & WANT_LAUNCHES,
              .variant = bases_use(compilation, end, job->variant) ? job->variant : NULL};
  return runner_add(sharing->compiler->runner, &base, NULL, BASE_LEAST_WEIGHT);
}

/* A base is asked for before what starts from it. */
static Task *ask(Sharing *sharing, const Compilation *compilation) {
  Compiler *compiler = sharing->compiler;
  const Start *start = map_get(sharing->start_of, compilation);
  if (start && !map_has(compiler->tasks, compilation)) {
    Job job = batch_job(compiler, start->compilation);
    compiler_ask_job(compiler, start->compilation, &job,
                     start->base ? ask(sharing, start->base) : outside_base(sharing, start, &job));
    runner_offer(map_get(compiler->tasks, compilation));
  }
  return map_get(compiler->tasks, compilation);
}

/* Lists of starts. */
static List *by_configuration(const Sharing *sharing) {
  Map *lists = map_new();
  List *all = list_new();
  EACH (const Start *, start, sharing->starts) {
    List *starts = map_list(lists, start->compilation->configuration);
    if (!starts->len)
      list_add(all, starts);
    list_add(starts, start);
  }
  return all;
}

static void plan(Sharing *sharing) {
  const Evidence *evidence = sharing->compiler->evidence;
  Map *all_leading = map_new();
  EACH (Start *, start, sharing->starts)
    map_set(all_leading, start, bases_leading(evidence->project, start->compilation));
  sharing->contacts = find_contacts(sharing, all_leading);
  EACH (Start *, start, sharing->starts) {
    choose_base(sharing, start, map_get(all_leading, start), true);
    Str prefix = NULL;
    EACH (const Leading *, leading, start->leading)
      if (!(prefix = extend_prefix(start, prefix, leading)))
        break;
      else
        list_add(map_list(sharing->prefixes, prefix), start);
  }
  EACH (const List *, starts, by_configuration(sharing))
    if (!reordering_pays(evidence, starts))
      EACH (Start *, start, starts)
        if (needs_proof(evidence, start))
          choose_base(sharing, start, map_get(all_leading, start), false);
}

/* A header that fails alone may pass once the base has come ahead of it. */
static bool rests_on_a_broken_header(const Start *start) {
  if (!start->base)
    return false;
  EACH (const Compilation *, ahead, start->ahead)
    if (ahead && !ahead->clean)
      return true;
  return !start->base->clean;
}

static void parse_plainly(Compiler *compiler, const List *starts) {
  EACH (const Start *, start, starts) {
    Job job = batch_job(compiler, start->compilation);
    compiler_ask_job(compiler, start->compilation, &job, NULL);
  }
  compiler_finish(compiler);
}

static void redo_unsound(Sharing *sharing) {
  for (bool more = true; more;) {
    List *unsound = list_new();
    EACH (const Start *, start, sharing->starts)
      if (start->compilation->facts->base &&
          (start->compilation->clashes->len ||
           errors_warnings(sharing->compiler->evidence, start->compilation)->len ||
           rests_on_a_broken_header(start)))
        list_add(unsound, start);
    parse_plainly(sharing->compiler, unsound);
    more = unsound->len;
  }
}

static void check_written_orders(Compiler *compiler, const List *starts) {
  List *reordered = list_new(), *members = list_new();
  Map *seen = map_new();
  EACH (const Start *, start, starts) {
    const Compilation *compilation = start->compilation;
    bool is_reordered = compilation->facts->base && needs_proof(compiler->evidence, start);
    List *involved = list_of(compilation, NULL);
    if (is_reordered) {
      list_add(reordered, start);
      list_add(involved, start->base);
      list_add_all(involved, start->ahead);
    }
    EACH (const Compilation *, each, involved)
      if (each && each->clean && each->unit->kind == UNIT_HEADER && each->unit->operand)
        add_member(members, seen, each);
  }
  if (!reordered->len)
    return;
  parse_plainly(compiler, written_order_doubts(compiler, reordered, members));
}

void share_compile(Compiler *compiler, const Batch *batch, const List *compilations) {
  const Evidence *evidence = compiler->evidence;
  Sharing languages[LANGUAGE_COUNT];
  for (Language language = 0; language < LANGUAGE_COUNT; language++)
    languages[language] = (Sharing){.compiler = compiler,
                                    .batch = batch,
                                    .starts = list_new(),
                                    .start_of = map_new(),
                                    .prefixes = map_new()};
  EACH (Compilation *, compilation, compilations) {
    Sharing *sharing = &languages[compilation->configuration->language];
    Start start = {.compilation = compilation};
    if (evidence->project->settings->share && is_plain(evidence, compilation)) {
      list_add(sharing->starts, COPY(start));
      map_set(sharing->start_of, compilation, list_last(sharing->starts));
    } else {
      Job job = batch_job(compiler, compilation);
      compiler_ask_job(compiler, compilation, &job, NULL);
      runner_offer(map_get(compiler->tasks, compilation));
    }
  }
  for (Sharing *sharing = languages; sharing < languages + LANGUAGE_COUNT; sharing++) {
    plan(sharing);
    EACH (const Start *, start, sharing->starts)
      ask(sharing, start->compilation);
  }
  compiler_finish(compiler);
  for (Sharing *sharing = languages; sharing < languages + LANGUAGE_COUNT; sharing++) {
    redo_unsound(sharing);
    EACH (const List *, starts, by_configuration(sharing))
      check_written_orders(compiler, starts);
    redo_unsound(sharing);
  }
}
