#include "checker/gate/baseline.h"

#include "checker/base/encode.h"
#include "checker/gate/baseline_file.h"
#include "checker/ledger/faults.h"
#include "checker/source/outline.h"
#include "rules/rule.h"

enum { LINE_DIGITS = 6 };

typedef struct {
  const BaselineEntry *entry;
  const StoredPart *part;
  Str key; /* equal for one part in two versions of an entry, as a merge leaves them */
} Stored;

static Str name_key(Str rule, Str name) { return str_f("%s %s", rule, encode_utf8(name)); }

Baseline *baseline_new(Str file, List *entries) {
  Baseline baseline = {.file = file,
                       .entries = entries,
                       .by_name = map_new(),
                       .files = map_new(),
                       .renamed = map_new(),
                       .taken = map_new()};
  EACH (const BaselineEntry *, entry, entries) {
    Map *seen = map_new();
    map_add(baseline.files, entry->file);
    EACH (const StoredPart *, part, entry->parts) {
      Str key = str_f("%s %s %s %s", (Str)list_first(entry->hashes), part->file, part->name,
                      part->after ? part->after : "");
      list_add(map_list(seen, key), part);
      Stored stored = {
          .entry = entry, .part = part, .key = str_f("%s %u", key, map_list(seen, key)->len)};
      list_add(map_list(baseline.by_name, name_key(entry->rule, part->name)), COPY(stored));
      map_add(baseline.files, part->file);
    }
    if (!list_length(entry->parts))
      EACH (Str, hash, entry->hashes)
        list_add(map_list(baseline.by_name, hash), entry);
  }
  return COPY(baseline);
}

/* Accepting it would leave every header that needs the outside one unchecked for good. */
static bool can_be_accepted(const Finding *finding) {
  return finding->is_note || !finding->fault || !finding->fault->outside_header_missing;
}

/* The same holds for a file that most headers lack, as before the build has generated it. */
static bool may_be_written(const Project *project, const Finding *finding) {
  guint headers = 0;
  EACH (const Unit *, unit, project->units)
    headers += unit->kind == UNIT_HEADER;
  return can_be_accepted(finding) &&
         !(finding->fault && finding->fault->kind == FAULT_MISSING_INCLUDE &&
           variant_is_default(finding->variant) &&
           fault_blocks_most(list_length(finding->affected), headers));
}

/* The reverse of project_stable_path. */
static Str locate(const Project *project, Str stable) {
  Str path = path_absolute(stable, project->settings->home);
  if (path_real(path))
    return path;
  EACH (Str, root, project->roots)
    if (!path_below(root, project->settings->home))
      return path_absolute(stable, root);
  return path;
}

static Str stored_path(const Project *project, Str path) {
  return path ? encode_utf8(project_stable_path(project, path)) : NULL;
}

static StoredPart store(const Project *project, const Part *part) {
  Str line =
      text_trimmed_line(part->also.file == part->at.file && !part->entity ? part->also : part->at);
  return (StoredPart){.file = stored_path(project, part->at.file),
                      .name = part->name,
                      .after = stored_path(project, part->after),
                      .line = str_digest(line, strlen(line), LINE_DIGITS),
                      .conditions = part->conditions};
}

/* Whether a file that is gone can be the one that the baseline has never heard of. */
static bool may_be_renamed(const Baseline *baseline, const Project *project, Str old, Str now) {
  if (!old || !now || map_has(baseline->renamed, old))
    return old && map_get(baseline->renamed, old) == now;
  return !map_has(baseline->files, now) && !path_real(locate(project, old));
}

/* Whether each of the settings has all the macros of one of the others. */
static bool are_within(const List *conditions, const List *others) {
  EACH (const Variant *, now, conditions) {
    bool known = false;
    EACH (const Variant *, then, others)
      known |= variant_includes(now, then);
    if (!known)
      return false;
  }
  return true;
}

/* A header that includes the stored culprit is not a new one. */
static bool includes_culprit(const Baseline *baseline, const Project *project, const Part *part,
                             Str stored) {
  const Unit *unit = project_unit(project, part->after);
  Str path = map_has(baseline->renamed, stored) ? map_get(baseline->renamed, stored) : stored;
  return unit && stored && part->after != path_real(locate(project, path)) &&
         list_has(unit->own_files, path_real(locate(project, path)));
}

/* The stored parts that are about the same entity, in the same files. */
static List *find_stored(Baseline *baseline, const Project *project, Str rule, const Part *part) {
  StoredPart now = store(project, part);
  List *found = list_new();
  EACH (const Stored *, stored, map_get(baseline->by_name, name_key(rule, part->name))) {
    const StoredPart *then = stored->part;
    bool is_moved = then->file != now.file;
    if ((is_moved &&
         !(then->line == now.line && may_be_renamed(baseline, project, then->file, now.file))) ||
        (then->after != now.after && !may_be_renamed(baseline, project, then->after, now.after) &&
         !includes_culprit(baseline, project, part, then->after)))
      continue;
    if (is_moved)
      map_set(baseline->renamed, then->file, now.file);
    list_add(found, stored);
  }
  return found;
}

/* Of equal parts, one that was stored under the very same conditions goes first. */
static bool take_part(Baseline *baseline, const Project *project, Str rule, const Part *part) {
  const List *all = find_stored(baseline, project, rule, part);
  for (int is_exact = 1; is_exact >= 0; is_exact--)
    EACH (const Stored *, stored, all)
      if (are_within(part->conditions, stored->part->conditions) &&
          (!is_exact || are_within(stored->part->conditions, part->conditions)) &&
          (includes_culprit(baseline, project, part, stored->part->after) ||
           map_add(baseline->taken, stored->key)))
        return true;
  return false;
}

/* An entry without parts knows a finding by the hashes of its marks. Those of a renamed file are
   worked out under its old name, and its message must agree but for that name. */
static const BaselineEntry *find_by_hash(const Baseline *baseline, const Project *project,
                                         const Finding *finding, const Mark *mark) {
  const BaselineEntry *same = list_first(map_get(baseline->by_name, mark->hash));
  Str now = project_stable_path(project, mark->at.file);
  if (same || map_has(baseline->files, now))
    return same;
  EACH (const BaselineEntry *, entry, baseline->entries) {
    if (entry->parts->len || entry->rule != finding->rule || !entry->message ||
        !list_has(entry->hashes,
                  mark_hash(finding->rule, entry->file, mark->identity, mark->ordinal)) ||
        path_real(locate(project, entry->file)))
      continue;
    const char *old_name = strstr(entry->message, path_name(entry->file)),
               *new_name = strstr(finding->message, path_name(now));
    if (old_name && new_name ? strcmp(old_name + strlen(path_name(entry->file)),
                                      new_name + strlen(path_name(now))) == 0
                             : entry->message == finding->message)
      return entry;
  }
  return NULL;
}

static bool loses_a_condition(const Finding *finding, const BaselineEntry *entry) {
  return finding->variant->count < list_length(entry->defines) &&
         list_has_all(entry->defines, variant_spellings(finding->variant));
}

/* The first missing name that the finding's entries do not list, if they list any. */
static const Part *find_newly_lacked(Baseline *baseline, const Project *project,
                                     const Finding *finding) {
  if (!list_length(finding->lacked))
    return NULL;
  List *known = list_new();
  EACH (const Part *, part, finding->parts)
    EACH (const Stored *, stored, find_stored(baseline, project, finding->rule, part))
      list_add_all(known, stored->entry->lacked);
  EACH (const Part *, part, finding->lacked)
    if (known->len && !list_has(known, part->name))
      return part;
  return NULL;
}

List *baseline_leaves(Baseline *baseline, const Project *project, const Finding *finding) {
  List *open = list_new(), *unknown = list_new();
  if (!can_be_accepted(finding))
    return finding->parts;
  EACH (const Mark *, mark, finding->marks) {
    const BaselineEntry *entry = find_by_hash(baseline, project, finding, mark);
    if (!entry || loses_a_condition(finding, entry))
      list_add(unknown, mark->identity);
  }
  EACH (const Part *, part, finding->parts)
    if (unknown->len && !take_part(baseline, project, finding->rule, part))
      list_add(open, part);
  const Part *lacked = open->len ? NULL : find_newly_lacked(baseline, project, finding);
  if (lacked)
    return list_of(lacked, NULL);
  if (unknown->len == list_length(finding->marks))
    return open;
  List *news = list_new();
  EACH (const Part *, part, open)
    if (list_has(unknown, part->name) || list_has(unknown, scope_leaf(part->name)))
      list_add(news, part);
  return news->len ? news : open;
}

static bool covers_file(const Evidence *evidence, const BaselineEntry *entry, Str stored,
                        const List *defines) {
  const Project *project = evidence->project;
  Str path = locate(project, stored), real = path_real(path);
  if (!real)
    return path_below_any(path, project->checked_paths) ||
           path_below_any(path, project->settings->paths);
  /* A file that is only included is as well covered as its includers are. */
  if (!project_checks(project, real))
    return map_has(project->macros->files, real) &&
           (project->settings->paths_are_configured || project_excludes(project, real));
  return !rule_find(entry->rule)->needs ||
         ledger_covers(evidence->ledger, real, variant_from_spellings(defines));
}

/* Whether the choice was tried, or no longer matters. */
static bool covers_choice(const Evidence *evidence, const Choice *choice) {
  const Project *project = evidence->project;
  if (!choice_is_macro(choice))
    return list_has(evidence->platforms, choice);
  const Feature *feature = feature_find(evidence->features, choice->name);
  if (feature)
    return feature->choices->len && (!feature->declared || list_has(feature->choices, choice));
  return project->settings->discover || !macros_get(project->macros, choice->name)->tests;
}

/* Whether the run would have found all that the entry accepts. */
static bool is_covered(const Evidence *evidence, const BaselineEntry *entry) {
  const Project *project = evidence->project;
  Str path = locate(project, entry->file);
  List *files = list_concat(list_of(entry->file, NULL), entry->involves),
       *defines = list_copy(entry->defines);
  EACH (const StoredPart *, part, entry->parts) {
    list_add_all(files, list_of(part->file, part->after, NULL));
    EACH (const Variant *, condition, part->conditions)
      list_add_all(defines, variant_spellings(condition));
  }
  bool covered = rule_is_on(rule_find(entry->rule), project->settings) &&
                 list_has_all(project->settings->with, entry->with) &&
                 evidence_in_scope(evidence, path_real(path) ? path_real(path) : path);
  EACH (Str, file, files)
    covered = covered && covers_file(evidence, entry, file, defines);
  EACH (Str, define, defines)
    covered = covered && covers_choice(evidence, choice_from_spelling(define));
  return covered;
}

/* The entries, and the stored parts, that the findings match. */
static Map *find_matched(Baseline *baseline, const Project *project, const List *findings) {
  Map *matched = map_new();
  EACH (const Finding *, finding, findings) {
    EACH (const Mark *, mark, finding->marks)
      map_add(matched, find_by_hash(baseline, project, finding, mark));
    EACH (const Part *, part, finding->parts)
      EACH (const Stored *, stored, find_stored(baseline, project, finding->rule, part)) {
        /* Of several equal parts, each stands for one. */
        if (map_has(matched, stored->key) && map_get(matched, stored->key) != part)
          continue;
        if (map_has(matched, part) && map_get(matched, part) != stored->key)
          continue;
        map_set(matched, stored->key, part);
        map_set(matched, part, stored->key);
        map_add(matched, stored->entry);
        if (part->conditions->len >= stored->part->conditions->len)
          map_add(matched, stored->part);
      }
  }
  return matched;
}

List *baseline_stale(Baseline *baseline, const Evidence *evidence, const List *findings) {
  const Map *matched = find_matched(baseline, evidence->project, findings);
  List *stale = list_new();
  EACH (const BaselineEntry *, entry, baseline->entries) {
    Site site = {.at = {baseline->file, entry->line, 1},
                 .message = str_f("the baseline's entry for %s in %s matches no finding",
                                  entry->rule, entry->file),
                 .name = list_first(entry->hashes)};
    if (!map_has(matched, entry) && is_covered(evidence, entry))
      list_add(stale, COPY(site));
  }
  return stale;
}

static int compare_parts(const void *left, const void *right) {
  const StoredPart *a = left, *b = right;
  int order = strcmp(a->file, b->file);
  order = order ? order : strcmp(a->name, b->name);
  return order ? order : g_strcmp0(a->after, b->after);
}

static BaselineEntry *entry_for(const Project *project, const Finding *finding) {
  const Mark *first = list_first(finding->marks);
  BaselineEntry entry = {.file = stored_path(project, first->at.file),
                         .rule = finding->rule,
                         .message = finding->message,
                         .hashes = list_new(),
                         .involves = list_new(),
                         .defines = variant_spellings(finding->variant),
                         .with = list_new(),
                         .parts = list_new(),
                         .lacked = list_new()};
  EACH (const Part *, part, finding->lacked)
    list_add_once(entry.lacked, part->name);
  list_sort_text(entry.lacked);
  EACH (const Mark *, mark, finding->marks)
    list_add(entry.hashes, mark->hash);
  EACH (const Part *, part, finding->parts) {
    StoredPart stored = store(project, part);
    list_add(entry.parts, COPY(stored));
  }
  list_sort(entry.parts, compare_parts);
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_VENDOR && list_has(finding->includes, unit->spelling))
      list_add_once(entry.with, unit->set);
    else if (unit->path != first->at.file && list_has(finding->affected, unit->path) &&
             list_has(finding->includes, project_spell(project, unit->path)))
      list_add(entry.involves, stored_path(project, unit->path));
  baseline_entry_pack(&entry);
  return COPY(entry);
}

void baseline_update(Baseline *baseline, const Evidence *evidence, const List *findings) {
  const Map *matched = find_matched(baseline, evidence->project, findings);
  List *entries = list_new();
  EACH (const BaselineEntry *, entry, baseline->entries) {
    bool is_replaced = map_has(matched, entry);
    EACH (const StoredPart *, part, entry->parts)
      is_replaced &= map_has(matched, part);
    if (!is_replaced && !is_covered(evidence, entry))
      list_add(entries, entry);
  }
  EACH (Finding *, finding, findings)
    if (may_be_written(evidence->project, finding))
      list_add(entries, entry_for(evidence->project, finding));
    else
      finding->help = str_f("this is not written to the baseline, since the header would stay "
                            "unchecked for good: fix the flags or exclude the file; %s",
                            finding->help);
  *baseline = *baseline_new(baseline->file, entries);
}
