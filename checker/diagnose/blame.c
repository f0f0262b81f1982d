#include "checker/diagnose/blame.h"

#include "checker/source/graph.h"

static Place include_place(const Facts *facts, const Entry *entry) {
  Text *text = text_get(facts_parent(facts, entry)->path);
  EACH (const Directive *, directive, text->directives)
    if (directive->line == entry->line && directive->count)
      return text_place(text, directive->tokens);
  return (Place){text->path, entry->line, 1};
}

static Place own_include(const Project *project, const Facts *facts, Str file) {
  const Entry *entry = file ? facts_entry(facts, file) : NULL;
  for (; entry && facts_parent(facts, entry); entry = facts_parent(facts, entry))
    if (project_owns(project, facts_parent(facts, entry)->path))
      return include_place(facts, entry);
  return (Place){0};
}

Place blame_place(const Explorer *explorer, const Scene *scene, Place at) {
  return project_owns(explorer->project, at.file)
             ? at
             : own_include(explorer->project, scene->facts, at.file);
}

Place blame_error(const Explorer *explorer, const Scene *scene, const Error *error) {
  if (project_owns(explorer->project, error->diag->at.file))
    return error->diag->at;
  EACH (const Diag *, note, error->notes)
    if (project_owns(explorer->project, note->at.file))
      return note->at;
  Place at = blame_place(explorer, scene, error->diag->at);
  EACH (const Diag *, note, error->notes)
    if (!at.file)
      at = blame_place(explorer, scene, note->at);
  /* An unclosed brace is noticed in our own main file. */
  EACH (const Unit *, unit, scene->units)
    if (!at.file && unit->kind != UNIT_VENDOR)
      at = (Place){unit->path, 1, 1};
  return at;
}

static void index_macros(Map *sites, Text *text) {
  EACH (const Directive *, directive, text->directives) {
    bool changes = directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF;
    if (!changes || !directive->name || directive->name == text->guard)
      continue;
    Site site = {text_place(text, directive->tokens), directive->keyword, directive->name, false};
    list_add(map_list(sites, directive->name), COPY(site));
  }
}

const List *blame_macro_sites(Explorer *explorer, Str name) {
  if (!explorer->macro_sites) {
    explorer->macro_sites = map_new();
    Map *seen = map_new();
    EACH (const Unit *, unit, explorer->project->units)
      EACH (Str, path, unit->own_files)
        if (map_add(seen, path))
          index_macros(explorer->macro_sites, text_get(path));
  }
  return map_get(explorer->macro_sites, name);
}

static bool stands_alone(const Explorer *explorer, const Scene *scene, Str file) {
  const Unit *unit = project_unit(explorer->project, file);
  if (!project_owns(explorer->project, file))
    return true;
  const Trial *trial = unit && unit->kind == UNIT_HEADER ? trial_default(unit) : NULL;
  return scene->units->len > 1 || (trial && trial->clean && !list_length(scene->defines));
}

/* Whether the file leaves the macro as this site does, having defined it for itself or not. */
static bool outlasts_its_file(const List *sites, const Site *site) {
  const Site *first = NULL, *last = NULL;
  EACH (const Site *, each, sites)
    if (each->at.file == site->at.file) {
      first = first ? first : each;
      last = each;
    }
  return last && last->message == site->message;
}

const Site *blame_macro(Explorer *explorer, const Scene *scene, const Error *error) {
  Place at = error->diag->at;
  if (!at.file || !stands_alone(explorer, scene, at.file))
    return NULL;
  const List *own = includes_reachable(
      at.file, runner_search_path(explorer->runner, scene->job->flags), explorer->project);
  EACH (Str, word, text_line_words(text_get(at.file), at.line)) {
    const List *sites = blame_macro_sites(explorer, word);
    bool expected = false;
    EACH (const Site *, site, sites)
      expected |= list_has(own, site->at.file);
    EACH (const Site *, site, sites)
      if (!list_has(own, site->at.file) && facts_reach(scene->facts, site->at.file) &&
          outlasts_its_file(sites, site) && (!expected || str_in(site->message, "undef")))
        return site;
  }
  return NULL;
}

static const Entry *second_entry(const Facts *facts, Str path) {
  const Entry *first = facts_entry(facts, path);
  EACH (const Entry *, entry, facts->entries)
    if (entry->path == path && entry != first)
      return entry;
  return NULL;
}

Str blame_reentry(const Explorer *explorer, const Scene *scene, const Error *error) {
  bool repeats = error->other.file && place_compare(&error->other, &error->diag->at) == 0;
  const Entry *entry = repeats ? second_entry(scene->facts, error->diag->at.file) : NULL;
  for (; entry && second_entry(scene->facts, entry->path);
       entry = facts_parent(scene->facts, entry))
    if (project_owns(explorer->project, entry->path) &&
        (project_unit(explorer->project, entry->path) || *path_extension(entry->path) == 'h'))
      return entry->path;
  return NULL;
}

Str blame_vanished(const Explorer *explorer, const Scene *scene, const Error *error) {
  if (error->kind != FAULT_MISSING_NAME && error->kind != FAULT_OTHER)
    return NULL;
  List *words = error->diag->at.file
                    ? text_line_words(text_get(error->diag->at.file), error->diag->at.line)
                    : NULL;
  EACH (const List *, group, explorer->evidence->guard_groups) {
    Str first = NULL;
    EACH (const Entry *, entry, scene->facts->entries) {
      if (!list_has(group, entry->path))
        continue;
      first = first ? first : entry->path;
      EACH (Str, word, words)
        if (text_mentions(text_get(entry->path), word) && !text_mentions(text_get(first), word))
          return entry->path;
    }
  }
  return NULL;
}
