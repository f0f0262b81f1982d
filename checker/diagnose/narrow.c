#include "checker/diagnose/narrow.h"

#include "checker/diagnose/blame.h"
#include "checker/schedule/drift.h"
#include "checker/schedule/trials.h"
#include "checker/source/text.h"

enum { SUSPECT_LIMIT = 24 };

/* The search for one symptom's least list: first of units, then of defines. */
typedef struct {
  const Symptom *symptom;
  const Scene *shown; /* the least so far */
  bool of_defines, done;
  const List *items;
  List *kept; /* needed, and after all that is still in question */
  long low;   /* so many items before `kept` do not show it; -1 if not known of none */
  long high;  /* so many do */
  long counts[2];
  Scene *probes[2];
} Search;

static bool is_same_clash(const Error *a, const Error *b) {
  return a->name == b->name && a->diag->at.file == b->diag->at.file &&
         a->other.file == b->other.file;
}

static bool shows(Explorer *explorer, const Scene *scene, const Symptom *symptom) {
  if (symptom->usual)
    return facts_are_clean(explorer, scene->facts) && drift_changed(scene->facts, symptom->usual);
  EACH (const Error *, clash, symptom->clash ? macro_clashes_of(explorer, scene->facts) : NULL)
    if (is_same_clash(clash, symptom->clash))
      return true;
  return !symptom->clash && errors_of(explorer, scene->facts)->len;
}

static Scene *ask(Explorer *explorer, const Scene *like, const Symptom *symptom, const List *units,
                  const List *defines) {
  return scene_ask(explorer, like->language, units, defines, symptom->usual ? WANT_LAYOUTS : 0);
}

static void begin(Search *search, bool of_defines) {
  search->of_defines = of_defines;
  search->items = of_defines ? search->shown->defines : search->shown->units;
  search->kept = list_new();
  search->high = list_length(search->items);
  /* No units show nothing, and no defines may show all. */
  search->low = of_defines ? -1 : 0;
}

/* Moves on until there is something to ask. */
static void settle(Search *search) {
  while (!search->done && search->high - search->low <= 1) {
    if (search->high > 0) {
      g_ptr_array_insert(search->kept, 0, search->items->pdata[--search->high]);
      search->low = -1;
    } else if (!search->of_defines) {
      begin(search, true);
    } else {
      search->done = true;
    }
  }
}

/* Two probes at a time, whatever the number of workers, so that the outcome does not depend on it.
 */
static void probe(Explorer *explorer, Search *search) {
  long span = search->high - search->low;
  search->counts[0] = search->low < 0 ? 0 : search->low + MAX(span / 3, 1);
  search->counts[1] =
      MIN(search->low + (search->low < 0 ? span / 2 + 1 : (2 * span + 1) / 3), search->high - 1);
  for (int i = 0; i < 2; i++) {
    List *items = list_copy(search->items);
    g_ptr_array_set_size(items, (int)search->counts[i]);
    list_add_all(items, search->kept);
    const Scene *shown = search->shown;
    search->probes[i] = search->of_defines
                            ? ask(explorer, shown, search->symptom, shown->units,
                                  setting_complete(explorer->project, items))
                            : ask(explorer, shown, search->symptom, items, shown->defines);
  }
}

static void read_probes(Explorer *explorer, Search *search) {
  for (int i = 0; i < 2; i++) {
    if (shows(explorer, search->probes[i], search->symptom)) {
      search->high = search->counts[i];
      search->shown = search->probes[i];
      return;
    }
    search->low = search->counts[i];
  }
}

static void bisect(Explorer *explorer, const List *searches) {
  EACH (Search *, search, searches)
    begin(search, false);
  for (bool busy = true; busy;) {
    busy = false;
    EACH (Search *, search, searches) {
      settle(search);
      busy |= !search->done;
      if (!search->done)
        probe(explorer, search);
    }
    scenes_finish(explorer);
    EACH (Search *, search, searches)
      if (!search->done)
        read_probes(explorer, search);
  }
}

/* The scene's unit that brought the file in. */
static void suspect_file(const Scene *scene, const Map *units, Str file, Map *suspects) {
  const Entry *entry = file ? facts_entry(scene->facts, file) : NULL;
  while (entry && facts_parent(scene->facts, entry))
    entry = facts_parent(scene->facts, entry);
  if (entry && map_has(units, entry->path))
    map_add(suspects, map_get(units, entry->path));
}

/* Those that declare or define a word on the line. */
static void suspect_words(Explorer *explorer, const Scene *scene, const Map *units, Place at,
                          Map *suspects) {
  List *words = at.file ? text_line_words(text_get(at.file), at.line) : NULL;
  EACH (Str, word, words) {
    EACH (const Site *, site, blame_macro_sites(explorer, word))
      suspect_file(scene, units, site->at.file, suspects);
    const List *declarers = trials_declaring(explorer, word);
    EACH (const Unit *, unit, list_length(declarers) <= SUSPECT_LIMIT ? declarers : NULL)
      suspect_file(scene, units, unit->path, suspects);
  }
}

/* Those whose guard or macro the condition around an #error tests. */
static void suspect_condition(Explorer *explorer, const Scene *scene, const Map *units, Place at,
                              Map *suspects) {
  const Directive *test = at.file ? text_branch_at(text_get(at.file), at.line) : NULL;
  if (!test)
    return;
  suspect_words(explorer, scene, units, (Place){at.file, test->line, 1}, suspects);
  EACH (const Unit *, unit, scene->units)
    if (text_get(unit->path)->guard && directive_mentions(test, text_get(unit->path)->guard))
      suspect_file(scene, units, unit->path, suspects);
}

/* Those that can use what a note points at, such as a template that they instantiate. */
static void suspect_users(const Scene *scene, const Error *error, Map *suspects) {
  List *users = list_new();
  EACH (const Unit *, unit, scene->units)
    EACH (const Diag *, note, error->notes)
      if (list_has(unit->own_files, note->at.file))
        list_add_once(users, unit);
  EACH (const Unit *, unit, users->len <= 2 * SUSPECT_LIMIT ? users : NULL)
    map_add(suspects, unit);
}

static List *suspects_of(Explorer *explorer, const Scene *scene, const Map *units,
                         const Symptom *symptom, bool wide) {
  g_autoptr(GHashTable) suspects = g_hash_table_new(NULL, NULL);
  const Error *error = symptom->clash ? symptom->clash : symptom->error;
  if (error) {
    suspect_file(scene, units, error->diag->at.file, suspects);
    EACH (const Diag *, note, error->notes)
      suspect_file(scene, units, note->at.file, suspects);
  }
  if (error && error->kind == FAULT_ERROR_DIRECTIVE)
    suspect_condition(explorer, scene, units, error->diag->at, suspects);
  if (error && wide) {
    suspect_words(explorer, scene, units, error->diag->at, suspects);
    suspect_users(scene, error, suspects);
  }
  if (symptom->owner)
    suspect_file(scene, units, symptom->owner->path, suspects);
  EACH (const Unit *, unit, symptom->suspects)
    map_add(suspects, unit);
  List *ordered = list_new();
  EACH (const Unit *, unit, scene->units)
    if (map_has(suspects, unit))
      list_add(ordered, unit);
  return ordered;
}

/* Returns whether a lead held. */
static bool follow_leads(Explorer *explorer, const Scene *scene, const List *searches, bool wide) {
  g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
  EACH (const Unit *, unit, scene->units)
    map_set(units, unit->path, unit);
  EACH (Search *, search, searches) {
    List *suspects =
        search->shown ? NULL : suspects_of(explorer, scene, units, search->symptom, wide);
    search->probes[0] = list_length(suspects)
                            ? ask(explorer, scene, search->symptom, suspects, scene->defines)
                            : NULL;
  }
  scenes_finish(explorer);
  bool held = false;
  EACH (Search *, search, searches)
    if (search->probes[0] && shows(explorer, search->probes[0], search->symptom)) {
      search->shown = search->probes[0];
      held = true;
    }
  return held;
}

List *narrow(Explorer *explorer, const Scene *scene, const List *symptoms) {
  List *searches = list_new(), *led = list_new(), *least = list_new();
  EACH (const Symptom *, symptom, symptoms) {
    Search search = {.symptom = symptom};
    list_add(searches, COPY(search));
  }
  bool held = follow_leads(explorer, scene, searches, false);
  held |= follow_leads(explorer, scene, searches, true);
  if (!held && searches->len)
    ((Search *)list_first(searches))->shown = scene;
  EACH (Search *, search, searches)
    if (search->shown)
      list_add(led, search);
  bisect(explorer, led);
  EACH (const Search *, search, searches)
    list_add(least, search->shown);
  return least;
}
