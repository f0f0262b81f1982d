#include "rules/common/clashes.h"

#include "checker/source/outline.h"

static List *include_chain(const Facts *facts, Place end) {
  List *chain = list_of(site_new(end, NULL), NULL);
  for (const Entry *entry = facts_entry(facts, end.file); entry && facts_parent(facts, entry);
       entry = facts_parent(facts, entry))
    g_ptr_array_insert(chain, 0,
                       site_new((Place){facts_parent(facts, entry)->path, entry->line, 1}, NULL));
  return chain;
}

static int compare_sites(const void *left, const void *right) {
  return place_compare(&((const Site *)left)->at, &((const Site *)right)->at);
}

static List *clashing_names(const Fault *fault) {
  List *names = list_new();
  EACH (const Site *, error, fault->errors)
    if (!error->follows)
      list_add_once(names, error->name);
  return names;
}

/* Overloads have one name, so an entity is known by the lines that clash with each other. */
static void add_sides(const Project *project, Finding *finding, const Fault *sighting,
                      const Site *error, Map *entities) {
  const Place sides[] = {error->at, error->other};
  Str keys[2];
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
    keys[i] = str_f("%s %s:%ld", error->name, sides[i].file ? sides[i].file : "", sides[i].line);
  Str entity = map_get(entities, keys[0]);
  if (!entity)
    entity = map_has(entities, keys[1]) ? map_get(entities, keys[1]) : keys[0];
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
    map_set(entities, keys[i], entity);
    if (!project_owns(project, sides[i].file))
      continue;
    Str name = sighting->kind == FAULT_REDEFINITION
                   ? scope_join(outline_scope_at(sides[i]), error->name)
                   : error->name;
    finding_part(finding,
                 (Part){.at = sides[i],
                        .name = name,
                        .message = str_f("'%s' clashes too", name),
                        .also = sides[!i],
                        .entity = entity},
                 sighting->compilation->job->variant);
  }
}

static void mark_clash(const Evidence *evidence, Finding *finding, const Fault *fault) {
  const Project *project = evidence->project;
  List *own = list_new();
  EACH (const Site *, side, list_sort(list_copy(fault->sides), compare_sites))
    if (project_owns(project, side->at.file))
      list_add(own, side);
  Place first = own->len ? ((const Site *)list_first(own))->at : fault->at;
  EACH (Str, name, list_sort_text(clashing_names(fault)))
    finding_mark(finding, first, name);
  EACH (const Site *, side, own)
    if (side_index)
      finding_mark(finding, side->at,
                   str_f("against %s", project_stable_path(project, first.file)));
  Map *entities = map_new();
  EACH (const Fault *, sighting, fault->sightings)
    EACH (const Site *, error, sighting->errors)
      if (!error->follows)
        add_sides(project, finding, sighting, error, entities);
}

Finding *clash_finding(const Evidence *evidence, List *findings, const Fault *fault,
                       const char *noun, const char *verb) {
  const Project *project = evidence->project;
  List *names = clashing_names(fault);
  Str others = names->len > 1
                   ? str_f(" and %s are", str_count(names->len - 1, str_f("other %s", noun)))
                   : " is";
  Place near = project_owns(project, fault->diag->at.file) ||
                       place_compare(&fault->other, &fault->diag->at) == 0
                   ? fault->at
                   : fault->diag->at;
  Str where =
      !fault->other.file || fault->other.file == near.file
          ? str_f("twice in %s", project_spell(project, near.file ? near.file : fault->at.file))
          : str_f("in %s and in %s", project_spell(project, near.file),
                  project_spell(project, fault->other.file));
  Finding *finding = finding_add(findings, fault->at, NULL,
                                 str_f("'%s'%s %s %s%s", (Str)list_first(names), others, verb,
                                       where, compilation_condition(evidence, fault->compilation)));
  fault_attach(evidence, finding, fault);
  mark_clash(evidence, finding, fault);
  finding_relate(finding, fault->other, str("the other definition is here"));
  finding_relate(finding, fault->diag->at, fault->diag->text);
  EACH (const Site *, note, fault->notes)
    finding_relate(finding, note->at, note->message);
  EACH (const Site *, side, list_sort(list_copy(fault->sides), compare_sites))
    if (side->at.file != fault->at.file && side->at.file != fault->other.file &&
        finding->related->len < RELATED_LIMIT)
      finding_relate(finding, side->at, str_f("'%s' is defined here too", side->name));
  EACH (const Site *, error, fault->errors)
    if (!error->follows && error->name != list_first(names) &&
        finding->related->len < RELATED_LIMIT)
      finding_relate(finding, error->at, error->message);
  if (fault->other.file) {
    list_add(finding->chains, include_chain(fault->compilation->facts, near));
    list_add(finding->chains, include_chain(fault->compilation->facts, fault->other));
  }
  return finding;
}
