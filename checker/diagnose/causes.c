#include "checker/diagnose/causes.h"

#include "checker/diagnose/blame.h"
#include "checker/source/text.h"

enum { MISSING_NAME_LIMIT = 3, FEW_ERRORS = 6, NOTES_SHOWN = 6 };

static bool is_clash(FaultKind kind) {
  return kind == FAULT_REDEFINITION || kind == FAULT_MACRO_REDEFINITION;
}

Str cause_key(const Explorer *explorer, const Fault *fault) {
  Str file = project_original(explorer->project, fault->at.file);
  if (fault->outside_header_missing)
    return str_f("outside %.*s",
                 (int)(g_str_has_prefix(fault->name, "sys/") ? strlen(fault->name)
                                                             : strcspn(fault->name, "/")),
                 fault->name);
  if (fault->kind == FAULT_REENTRY || fault->kind == FAULT_VANISHED)
    return str_f("%d %s", fault->kind, file);
  /* Two declarations that disagree are one fault, whichever comes second. */
  if (!is_clash(fault->kind) && fault->other.file && strcmp(fault->other.file, file) < 0)
    return str_f("%s:%ld ", project_original(explorer->project, fault->other.file),
                 fault->other.line);
  if (!is_clash(fault->kind) || fault->macro)
    return str_f("%s:%ld %s", file, fault->at.line,
                 fault->macro                                       ? fault->macro
                 : fault->kind == FAULT_MISSING_NAME && fault->name ? fault->name
                                                                    : "");
  Str other = fault->other_owner ? project_original(explorer->project, fault->other_owner) : "";
  return str_f("%d %s %s", fault->kind, strcmp(file, other) < 0 ? file : other,
               strcmp(file, other) < 0 ? other : file);
}

static bool is_outside(const Project *project, const Error *error) {
  const char *slash = strchr(error->name, '/');
  Str folder = slash ? str_n(error->name, slash - error->name) : NULL;
  Text *text = error->diag->at.file ? text_get(error->diag->at.file) : NULL;
  if (str_in(folder, ". ..") && project_owns(project, error->diag->at.file))
    return false;
  EACH (Str, root, folder ? project->roots : NULL)
    if (path_is_folder(path_join(root, folder)))
      return false;
  return !folder || !text || !project_owns(project, text->path) ||
         !path_is_folder(path_join(path_folder(text->path), folder));
}

/* A fragment that two headers include is not at fault: they are. */
static void place_at_includers(const Scene *scene, Fault *fault) {
  Place places[2] = {{0}};
  guint found = 0;
  EACH (const Entry *, entry, scene->facts->entries)
    if (entry->path == fault->at.file && entry->parent >= 0 && found < 2)
      places[found++] = (Place){facts_parent(scene->facts, entry)->path, entry->line, 1};
  if (found == 2) {
    fault->other = places[0];
    fault->at = places[1];
  }
}

static void place_clash(Explorer *explorer, const Scene *scene, const Error *error, Fault *fault) {
  const Project *project = explorer->project;
  fault->at = error->diag->at;
  fault->other = error->other;
  if (fault->at.file && place_compare(&fault->at, &fault->other) == 0)
    place_at_includers(scene, fault);
  Place here = blame_place(explorer, scene, fault->at),
        there = blame_place(explorer, scene, fault->other);
  if (!project_owns(project, fault->at.file) && there.file &&
      (project_owns(project, fault->other.file) || !here.file)) {
    fault->other = fault->at;
    fault->at = there;
    there = here;
  } else {
    fault->at = here.file ? here : blame_error(explorer, scene, error);
  }
  /* All that clashes with outside headers from one file of ours has one cause. */
  bool both_outside =
      !project_owns(project, error->diag->at.file) && !project_owns(project, error->other.file);
  fault->other_owner = both_outside || project_owns(project, fault->other.file) ? there.file : NULL;
  if (both_outside && there.file)
    list_add(fault->notes, site_new(there, str("the other side is included here")));
}

static void place_error(Explorer *explorer, const Scene *scene, const Error *error, Fault *fault) {
  Str vanished = blame_vanished(explorer, scene, error);
  const Site *macro = error->kind == FAULT_OTHER || error->kind == FAULT_MISSING_NAME
                          ? blame_macro(explorer, scene, error)
                          : NULL;
  fault->at = blame_error(explorer, scene, error);
  if (vanished) {
    fault->kind = FAULT_VANISHED;
    fault->at = (Place){vanished, 1, 1};
  } else if (macro) {
    fault->kind = FAULT_OTHER;
    fault->at = macro->at;
    fault->macro = macro->name;
  } else if (error->notes->len &&
             g_str_has_prefix(((const Diag *)list_first(error->notes))->text, "previous") &&
             project_owns(explorer->project, error->other.file) &&
             project_owns(explorer->project, error->diag->at.file)) {
    fault->other = error->other;
  }
  fault->outside_header_missing =
      error->kind == FAULT_MISSING_INCLUDE && is_outside(explorer->project, error);
}

static Site *error_site(const Error *error, Place at) {
  Site *site = site_new(at, error->diag->text);
  site->name = error->name;
  if (!site->name)
    site->name = at.file ? text_trimmed_line(at) : error->diag->text;
  return site;
}

static Fault *cause_new(Explorer *explorer, const Scene *scene, const Error *error) {
  Fault *fault = NEW(Fault);
  *fault = (Fault){error->kind,
                   *scene,
                   .diag = error->diag,
                   .name = error->name,
                   .errors = list_new(),
                   .notes = list_new(),
                   .affected = list_new(),
                   .blocked = list_new()};
  Str reentered = blame_reentry(explorer, scene, error);
  if (reentered) {
    fault->kind = FAULT_REENTRY;
    fault->at = (Place){reentered, 1, 1};
  } else if (is_clash(error->kind)) {
    place_clash(explorer, scene, error, fault);
  } else {
    place_error(explorer, scene, error, fault);
  }
  list_add(fault->errors, error_site(error, fault->at));
  EACH (const Diag *, note, error->notes)
    if ((note_index < NOTES_SHOWN || project_owns(explorer->project, note->at.file)) &&
        !str_starts_with_any(note->text, "unguarded") &&
        !strstr(note->text, "included multiple times"))
      list_add(fault->notes, site_new(note->at, note->text));
  return fault;
}

static bool is_first_mention(Place at, Str word) {
  Text *text = text_get(at.file);
  for (const Token *token = text_code(text); token->kind && token->line < at.line; token++)
    if (token->text == word)
      return false;
  return true;
}

/* A name is also missing when an earlier error spoilt its declaration. */
static bool is_missing_by_itself(const List *causes, const Error *error) {
  Place at = error->diag->at;
  /* A compiler's own names are missing together, for want of that compiler. */
  if (!at.file || !error->name || !lexer_is_identifier(error->name) ||
      g_str_has_prefix(error->name, "__") || !is_first_mention(at, error->name))
    return false;
  guint missing = 0;
  EACH (const Fault *, cause, causes) {
    missing += cause->kind == FAULT_MISSING_NAME;
    /* All that one branch lacks under a macro is one thing to mend. */
    if (list_length(cause->scene.defines) && cause->at.file == at.file &&
        text_branch_at(text_get(at.file), at.line) ==
            text_branch_at(text_get(at.file), cause->at.line))
      return false;
    EACH (const Site *, site, cause->errors)
      if (site->at.file == at.file
              ? site->at.line == at.line
              : site->at.file && text_mentions(text_get(site->at.file), error->name))
        return false;
  }
  return missing < MISSING_NAME_LIMIT;
}

static bool is_assertion(const Diag *diag) {
  return g_str_has_prefix(diag->text, "static assertion failed");
}

/* Whether clang's account of later code can be trusted after this fault. */
static bool is_contained(const Fault *fault) {
  return fault->kind == FAULT_REDEFINITION || fault->kind == FAULT_REENTRY ||
         fault->kind == FAULT_MISSING_NAME || is_assertion(fault->diag);
}

static bool is_independent(const List *causes, const Error *error, guint total) {
  bool contained = true, all_assertions = true;
  EACH (const Fault *, cause, causes) {
    contained &= is_contained(cause);
    all_assertions &= is_assertion(cause->diag);
    if (cause->kind == FAULT_ERROR_DIRECTIVE)
      return false;
  }
  if (!list_length(causes) || error->kind == FAULT_MISSING_INCLUDE ||
      error->kind == FAULT_MACRO_REDEFINITION)
    return true;
  if (error->kind == FAULT_REDEFINITION) {
    /* Without a name's type, different declarations come to look alike. */
    const Fault *first = list_first(causes);
    EACH (const Fault *, cause, causes)
      EACH (const Site *, site, cause->errors)
        if (site->at.file == error->other.file && site->at.line == error->other.line)
          return false;
    if (strstr(error->diag->text, "different kind") && first->kind != FAULT_REDEFINITION)
      return false;
    return error->other.file != error->diag->at.file
               ? contained || first->kind != FAULT_MISSING_INCLUDE
               : first->kind == FAULT_REDEFINITION || first->kind == FAULT_REENTRY;
  }
  /* Among many errors, too many only seem to stand alone. */
  if (error->kind == FAULT_MISSING_NAME)
    return contained && total <= FEW_ERRORS && is_missing_by_itself(causes, error);
  return all_assertions && is_assertion(error->diag);
}

List *causes_of(Explorer *explorer, const Scene *scene, const List *errors) {
  List *causes = list_new();
  g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
  Fault *current = NULL;
  EACH (const Error *, error, errors) {
    /* A header for another platform lacks all of that platform's headers at once. */
    bool lacks_more =
        current && current->outside_header_missing && error->kind == FAULT_MISSING_INCLUDE &&
        error->diag->at.file == current->diag->at.file && is_outside(explorer->project, error);
    if (current && (lacks_more || !is_independent(causes, error, list_length(errors)))) {
      list_add(current->errors, error_site(error, blame_error(explorer, scene, error)));
      ((Site *)list_last(current->errors))->follows = true;
      continue;
    }
    Fault *fault = cause_new(explorer, scene, error);
    Str key = cause_key(explorer, fault);
    current = map_get(by_key, key);
    if (current) {
      list_add_all(current->errors, fault->errors);
      continue;
    }
    current = fault;
    map_set(by_key, key, fault);
    list_add(causes, fault);
  }
  return causes;
}
