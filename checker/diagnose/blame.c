#include "checker/diagnose/blame.h"

#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/branches.h"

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

Place blame_place(const Evidence *evidence, const Compilation *compilation, Place at) {
  return project_owns(evidence->project, at.file)
             ? at
             : own_include(evidence->project, compilation->facts, at.file);
}

Place blame_error(const Evidence *evidence, const Compilation *compilation, const Error *error) {
  if (project_owns(evidence->project, error->diag->at.file))
    return error->diag->at;
  EACH (const Diag *, note, error->notes)
    if (project_owns(evidence->project, note->at.file))
      return note->at;
  Place at = blame_place(evidence, compilation, error->diag->at);
  EACH (const Diag *, note, error->notes)
    if (!at.file)
      at = blame_place(evidence, compilation, note->at);
  /* An unclosed brace is noticed in our own main file. */
  EACH (const Unit *, unit, compilation->units)
    if (!at.file && unit->kind != UNIT_VENDOR)
      at = (Place){unit->path, 1, 1};
  return at;
}

List *blame_macro_sites(const Project *project, Str name) {
  List *sites = list_new();
  EACH (const MacroSite *, site, macros_get(project->macros, name)->changes)
    if (name != site->text->guard && project_owns(project, site->text->path))
      list_add(sites, site);
  return sites;
}

static bool stands_alone(const Evidence *evidence, const Compilation *compilation, Str file) {
  const Compilation *alone = alone_default(evidence, project_unit(evidence->project, file));
  return !project_owns(evidence->project, file) || compilation->units->len > 1 ||
         (alone && alone->unit->kind == UNIT_HEADER && alone->clean &&
          !compilation->configuration->variant->count);
}

/* Whether the file leaves the macro as this site does, having defined it for itself or not. */
static bool outlasts_its_file(const List *sites, const MacroSite *site) {
  const MacroSite *last = site;
  EACH (const MacroSite *, each, sites)
    last = each->text == site->text ? each : last;
  return last->directive->kind == site->directive->kind;
}

/* Whether the file was first entered only after the last entry of the other. */
static bool comes_after(const Facts *facts, Str file, Str other) {
  bool has_other = false, has_file = false;
  EACH (const Entry *, entry, facts->entries) {
    if (entry->path == other && has_file)
      return false;
    has_other |= entry->path == other;
    has_file |= entry->path == file;
  }
  return has_other && has_file;
}

const MacroSite *blame_macro(const Evidence *evidence, const Compilation *compilation,
                             const Error *error) {
  const Project *project = evidence->project;
  Place at = error->diag->at;
  if ((error->diag->kind != FAULT_OTHER && error->diag->kind != FAULT_MISSING_NAME) || !at.file ||
      !stands_alone(evidence, compilation, at.file))
    return NULL;
  const List *own = NULL;
  EACH (Str, word, text_line_words(text_get(at.file), at.line)) {
    const List *sites = blame_macro_sites(project, word);
    if (sites->len && !own)
      own = project_reach(project, at.file,
                          toolchain_search_path(project->toolchain, compilation->unit->flags));
    bool expected = false,
         is_missing = error->diag->kind == FAULT_MISSING_NAME && error->name == word;
    EACH (const MacroSite *, site, sites)
      expected |= list_has(own, site->text->path);
    EACH (const MacroSite *, site, sites)
      if (!list_has(own, site->text->path) && facts_reach(compilation->facts, site->text->path) &&
          outlasts_its_file(sites, site) &&
          !(is_missing && comes_after(compilation->facts, site->text->path, at.file)) &&
          (!compilation->trace || compilation_reads(compilation, macro_site_place(site))) &&
          ((!expected && !is_missing) || site->directive->kind == DIRECTIVE_UNDEF))
        return site;
  }
  return NULL;
}

/* Projects define these for compilers that lack them, and they are never missed here. */
#define KEYWORDS                                                                                   \
  "inline const volatile signed void constexpr noexcept nullptr override final explicit"

static bool is_defined_only_elsewhere(const Evidence *evidence, const Compilation *compilation,
                                      Str name) {
  const List *sites = blame_macro_sites(evidence->project, name);
  EACH (const MacroSite *, site, sites)
    if (facts_reach(compilation->facts, site->text->path))
      return false;
  return sites->len && !str_in(name, KEYWORDS) &&
         macros_definition(evidence->project->macros, name) &&
         !macros_definition(evidence->outside, name);
}

/* The same in the body of a macro whose expansion has the error. */
static Place find_absent_in_bodies(const Evidence *evidence, const Compilation *compilation,
                                   const Error *error) {
  EACH (const Diag *, note, error->notes) {
    if (note->detail != DETAIL_MACRO_EXPANSION || !project_owns(evidence->project, note->at.file))
      continue;
    Text *text = text_get(note->at.file);
    EACH (const Directive *, define, text->directives)
      for (const Token *token = define->tokens + define->body;
           define->kind == DIRECTIVE_DEFINE && token < define->tokens + define->count; token++)
        if (token->line == note->at.line && token->kind == TOKEN_WORD &&
            !directive_has_parameter(define, token->text) &&
            is_defined_only_elsewhere(evidence, compilation, token->text))
          return text_place(text, token);
  }
  return (Place){0};
}

/* A header that includes this file could not supply it. */
static bool can_be_included_for(const Evidence *evidence, const Compilation *compilation, Str name,
                                Str file) {
  EACH (const MacroSite *, site, blame_macro_sites(evidence->project, name)) {
    const Unit *definer = project_unit(evidence->project, site->text->path);
    if (!definer || unit_is_internal(definer) || list_has(definer->own_files, file) ||
        name == site->text->guard || directive_condition(site->text, site->directive))
      return false;
  }
  return is_defined_only_elsewhere(evidence, compilation, name) ||
         (vendor_is_standard_limit(name) && !macros_definition(evidence->project->macros, name));
}

/* The absent macro that the conditions of an #error test. */
static Place find_stopping_macro(const Evidence *evidence, const Compilation *compilation,
                                 const Diag *stop) {
  if (compilation->units->len > 1 || compilation->configuration->variant->count ||
      !project_owns(evidence->project, stop->at.file))
    return (Place){0};
  Text *text = text_get(stop->at.file);
  const Directive *branch = text_branch_at(text, stop->at.line);
  Place first = {0};
  for (const Directive *test = branch; test; test = test->earlier)
    EACH (const Token *, token, directive_tested(test))
      /* `#ifndef NAME` before an #error is how a header states what must come first. */
      if ((branch->earlier || !macro_is_tested_for_presence(test, token)) &&
          can_be_included_for(evidence, compilation, token->text, text->path))
        first = text_place(text, token);
  return first;
}

Place blame_absent_macro(const Evidence *evidence, const Compilation *compilation,
                         const Error *error) {
  if (error->diag->kind == FAULT_ERROR_DIRECTIVE)
    return find_stopping_macro(evidence, compilation, error->diag);
  Place at = error->diag->at;
  bool may_follow = error->diag->kind == FAULT_OTHER || error->diag->kind == FAULT_MISSING_NAME;
  if (!may_follow || error->diag->detail == DETAIL_ASSERTION || compilation->units->len > 1 ||
      !compilation->trace || !project_owns(evidence->project, at.file))
    return (Place){0};
  Text *text = text_get(at.file);
  const Token *first = text_code(text), *token = first;
  for (; token->kind && token->offset < text_offset(text, &at); token++)
    first = str_in(token->text, "; }") ? token + 1 : first;
  /* A name that clang misses is what it says, unless a macro stands before it. */
  bool is_named = error->diag->kind == FAULT_MISSING_NAME;
  for (; first->kind && (is_named ? first <= token : first->line <= at.line); first++)
    if (first->kind == TOKEN_WORD &&
        is_defined_only_elsewhere(evidence, compilation, first->text) &&
        compilation_reads(compilation, text_place(text, first)))
      return text_place(text, first);
  return is_named ? (Place){0} : find_absent_in_bodies(evidence, compilation, error);
}

static const Entry *second_entry(const Facts *facts, Str path) {
  const Entry *first = facts_entry(facts, path);
  EACH (const Entry *, entry, facts->entries)
    if (entry->path == path && entry != first)
      return entry;
  return NULL;
}

Str blame_reentry(const Evidence *evidence, const Compilation *compilation, const Error *error) {
  bool repeats = error->other.file && place_compare(&error->other, &error->diag->at) == 0;
  const Entry *entry = repeats ? second_entry(compilation->facts, error->diag->at.file) : NULL;
  for (; entry && second_entry(compilation->facts, entry->path);
       entry = facts_parent(compilation->facts, entry))
    if (project_owns(evidence->project, entry->path) &&
        (project_unit(evidence->project, entry->path) || *path_extension(entry->path) == 'h'))
      return entry->path;
  return NULL;
}

Str blame_vanished(const Evidence *evidence, const Compilation *compilation, const Error *error) {
  if (error->diag->kind != FAULT_MISSING_NAME && error->diag->kind != FAULT_OTHER)
    return NULL;
  List *words = error->diag->at.file
                    ? text_line_words(text_get(error->diag->at.file), error->diag->at.line)
                    : NULL;
  EACH (const List *, group, evidence->guard_groups) {
    Str first = NULL;
    EACH (const Entry *, entry, compilation->facts->entries) {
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
