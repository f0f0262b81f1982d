#include "checker/diagnose/narrow.h"

#include "checker/ledger/errors.h"
#include "checker/ledger/layouts.h"

enum { SUSPECT_LIMIT = 24 };

/* The search for one symptom's least list: first of units, then of defines. */
typedef struct {
  const Symptom *symptom;
  const Compilation *shown; /* the least so far */
  bool of_choices, done;
  const List *items;
  List *kept; /* needed, and after all that is still in question */
  long low;   /* so many items before `kept` do not show it; -1 if not known of none */
  long high;  /* so many do */
  long counts[2];
  Compilation *probes[2];
} Search;

static bool shows(const Compilation *compilation, const Symptom *symptom) {
  if (symptom->usual)
    return compilation->clean && layouts_changed(compilation, symptom->usual);
  return symptom->clash ? errors_have(compilation->clashes, symptom->clash)
                        : compilation->errors->len > 0;
}

static Compilation *ask(Compiler *compiler, const Compilation *like, const Symptom *symptom,
                        const List *units, const Variant *variant) {
  Compilation *probe = compilation_new(like->configuration->language, variant, units);
  probe->focus = symptom->usual ? symptom->owner->focus : NULL;
  Job job = compiler_job(compiler, probe, symptom->usual ? WANT_LAYOUTS : 0);
  compiler_ask_job(compiler, probe, &job, NULL);
  return probe;
}

static void begin(Search *search, bool of_choices) {
  search->of_choices = of_choices;
  search->items =
      of_choices ? search->shown->configuration->variant->choices : search->shown->units;
  search->kept = list_new();
  search->high = list_length(search->items);
  /* No units show nothing, and no choices may show all. */
  search->low = of_choices ? -1 : 0;
}

/* Moves on until there is something to ask. */
static void settle(Search *search) {
  while (!search->done && search->high - search->low <= 1) {
    if (search->high > 0) {
      g_ptr_array_insert(search->kept, 0, search->items->pdata[--search->high]);
      search->low = -1;
    } else if (!search->of_choices) {
      begin(search, true);
    } else {
      search->done = true;
    }
  }
}

/* Two probes at a time, whatever the number of workers, so that the outcome does not depend on it.
 */
static void probe(Compiler *compiler, Search *search) {
  long span = search->high - search->low;
  search->counts[0] = search->low < 0 ? 0 : search->low + MAX(span / 3, 1);
  search->counts[1] =
      MIN(search->low + (search->low < 0 ? span / 2 + 1 : (2 * span + 1) / 3), search->high - 1);
  for (int i = 0; i < 2; i++) {
    List *items = list_copy(search->items);
    g_ptr_array_set_size(items, (int)search->counts[i]);
    list_add_all(items, search->kept);
    const Compilation *shown = search->shown;
    search->probes[i] =
        search->of_choices
            ? ask(compiler, shown, search->symptom, shown->units,
                  project_complete(compiler->evidence->project, variant_get(items)))
            : ask(compiler, shown, search->symptom, items, shown->configuration->variant);
  }
}

static void read_probes(Search *search) {
  for (int i = 0; i < 2; i++) {
    if (shows(search->probes[i], search->symptom)) {
      search->high = search->counts[i];
      search->shown = search->probes[i];
      return;
    }
    search->low = search->counts[i];
  }
}

static void bisect(Compiler *compiler, const List *searches) {
  EACH (Search *, search, searches)
    begin(search, false);
  for (bool busy = true; busy;) {
    busy = false;
    EACH (Search *, search, searches) {
      settle(search);
      busy |= !search->done;
      if (!search->done)
        probe(compiler, search);
    }
    compiler_finish(compiler);
    EACH (Search *, search, searches)
      if (!search->done)
        read_probes(search);
  }
}

/* The compilation's unit that brought the file in. */
static void suspect_file(const Compilation *compilation, const Map *units, Str file,
                         Map *suspects) {
  const Entry *entry = file ? facts_entry(compilation->facts, file) : NULL;
  while (entry && facts_parent(compilation->facts, entry))
    entry = facts_parent(compilation->facts, entry);
  if (entry && map_has(units, entry->path))
    map_add(suspects, map_get(units, entry->path));
}

/* Those that declare or define a word on the line. */
static void suspect_words(Compiler *compiler, const Compilation *compilation, const Map *units,
                          Place at, Map *suspects) {
  List *words = at.file ? text_line_words(text_get(at.file), at.line) : NULL;
  EACH (Str, word, words) {
    EACH (const MacroSite *, site, macros_get(compiler->evidence->project->macros, word)->changes)
      suspect_file(compilation, units, site->text->path, suspects);
    const List *declarers = evidence_declarers(compiler->evidence, word);
    if (list_length(declarers) <= SUSPECT_LIMIT)
      EACH (const Unit *, unit, declarers)
        suspect_file(compilation, units, unit->path, suspects);
  }
}

/* Those that can use what a note points at, such as a template that they instantiate. */
static void suspect_users(const Compilation *compilation, const Error *error, Map *suspects) {
  List *users = list_new();
  EACH (const Unit *, unit, compilation->units)
    EACH (const Diag *, note, error->notes)
      if (list_has(unit->own_files, note->at.file))
        list_add_once(users, unit);
  if (users->len <= 2 * SUSPECT_LIMIT)
    EACH (const Unit *, unit, users)
      map_add(suspects, unit);
}

static List *suspects_of(Compiler *compiler, const Compilation *compilation, const Map *units,
                         const Symptom *symptom, bool wide) {
  g_autoptr(GHashTable) suspects = g_hash_table_new(NULL, NULL);
  const Error *error = symptom->clash ? symptom->clash : symptom->error;
  if (error) {
    suspect_file(compilation, units, error->diag->at.file, suspects);
    EACH (const Diag *, note, error->notes)
      suspect_file(compilation, units, note->at.file, suspects);
  }

  if (error && wide) {
    suspect_words(compiler, compilation, units, error->diag->at, suspects);
    suspect_users(compilation, error, suspects);
  }
  if (symptom->owner)
    suspect_file(compilation, units, symptom->owner->unit->path, suspects);

  List *ordered = list_new();
  EACH (const Unit *, unit, compilation->units)
    if (map_has(suspects, unit))
      list_add(ordered, unit);
  return ordered;
}

/* Of the compilation's macros, those that the suspects name themselves. */
static const Variant *suspect_macros(const Project *project, const Compilation *compilation,
                                     const List *suspects) {
  List *named = list_new();
  EACH (const Choice *, choice, compilation->configuration->variant->choices)
    EACH (const Unit *, unit, suspects)
      if (text_mentions(text_get(unit->path), choice->name))
        list_add_once(named, choice);
  return named->len ? project_complete(project, variant_get(named))
                    : compilation->configuration->variant;
}

/* Returns whether a lead held. */
static bool follow_leads(Compiler *compiler, const Compilation *compilation, const List *searches,
                         bool wide) {
  g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
  EACH (const Unit *, unit, compilation->units)
    map_set(units, unit->path, unit);
  EACH (Search *, search, searches) {
    List *suspects =
        search->shown ? NULL : suspects_of(compiler, compilation, units, search->symptom, wide);
    search->probes[0] =
        list_length(suspects)
            ? ask(compiler, compilation, search->symptom, suspects,
                  wide ? compilation->configuration->variant
                       : suspect_macros(compiler->evidence->project, compilation, suspects))
            : NULL;
  }
  compiler_finish(compiler);
  bool held = false;
  EACH (Search *, search, searches)
    if (search->probes[0] && shows(search->probes[0], search->symptom)) {
      search->shown = search->probes[0];
      held = true;
    }
  return held;
}

List *narrow(Compiler *compiler, const Compilation *compilation, const List *symptoms) {
  List *searches = list_new(), *led = list_new(), *least = list_new();
  EACH (const Symptom *, symptom, symptoms) {
    Search search = {.symptom = symptom};
    list_add(searches, COPY(search));
  }
  bool held = follow_leads(compiler, compilation, searches, false);
  held |= follow_leads(compiler, compilation, searches, true);
  if (!held && searches->len)
    ((Search *)list_first(searches))->shown = compilation;
  EACH (Search *, search, searches)
    if (search->shown)
      list_add(led, search);
  bisect(compiler, led);
  EACH (const Search *, search, searches)
    list_add(least, search->shown);
  return least;
}

List *narrow_errors(Compiler *compiler, const Compilation *compilation) {
  /* The rest come to light in a later parse. One macro tends to be behind all errors under many, or
   * under a discovered one. */
  enum { CLASH_LEADS = 200, OTHER_LEADS = 12 };
  guint other_leads =
      compilation->configuration->variant->count > 1 ||
              project_guesses(compiler->evidence->project, compilation->configuration->variant)
          ? 1
          : OTHER_LEADS;
  guint clash_leads =
      other_leads == 1 && compilation->errors->len &&
              ((const Error *)list_first(compilation->errors))->diag->kind != FAULT_REDEFINITION
          ? 1
          : CLASH_LEADS;
  List *symptoms = list_new(), *least = list_new();
  Map *seen = map_new();
  EACH (const Error *, error, compilation->errors) {
    Symptom symptom = {.error = error};
    bool clashes = error->diag->kind == FAULT_REDEFINITION;
    /* Later errors in a file tend to follow from its first. */
    bool fresh = map_add(seen, error->diag->at.file);
    fresh |= clashes && map_add(seen, str_f("%s %s", error->diag->at.file, error->other.file));
    if (fresh && symptoms->len < (clashes ? clash_leads : other_leads))
      list_add(symptoms, COPY(symptom));
  }
  EACH (const Compilation *, each, narrow(compiler, compilation, symptoms))
    if (each && map_add(seen, each->job))
      list_add(least, each);
  return least;
}
