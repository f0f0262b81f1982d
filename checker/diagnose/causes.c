#include "checker/diagnose/causes.h"

#include "checker/diagnose/blame.h"
#include "checker/ledger/faults.h"

enum { MISSING_NAME_LIMIT = 3, FEW_ERRORS = 6, NOTES_SHOWN = 6 };

static Str cause_key(const Evidence *evidence, const Fault *fault) {
  Str file = project_original(evidence->project, fault->at.file);
  if (fault->outside_header_missing)
    return str_f("outside %.*s",
                 (int)(g_str_has_prefix(fault->name, "sys/") ? strlen(fault->name)
                                                             : strcspn(fault->name, "/")),
                 fault->name);
  /* A folder that is not on the search path takes all its headers with it. */
  if (fault->kind == FAULT_MISSING_INCLUDE && fault->name && strchr(fault->name, '/'))
    return str_f("%s lacks %s", file, path_folder(fault->name));
  if (fault->kind == FAULT_REENTRY || fault->kind == FAULT_VANISHED)
    return str_f("%d %s", fault->kind, file);
  /* All calls of one function are mended in one place. */
  if (fault->kind == FAULT_DEVICE_CALL)
    return str_f("%s calls %s", file, fault->name);
  /* Two declarations that disagree are one fault, whichever comes second. */
  if (!fault_is_clash(fault) && fault->other.file && strcmp(fault->other.file, file) < 0)
    return str_f("%s:%ld ", project_original(evidence->project, fault->other.file),
                 fault->other.line);
  if (fault->macro)
    return str_f("%s:%ld %s", file, fault->at.line, fault->macro);
  if (!fault_is_clash(fault))
    return str_f("%s:%ld %s", file, fault->at.line,
                 fault->kind == FAULT_MISSING_NAME && fault->name ? fault->name : "");
  Str other = fault->other_owner ? project_original(evidence->project, fault->other_owner) : "";
  return str_f("%d %s %s", fault->kind, strcmp(file, other) < 0 ? file : other,
               strcmp(file, other) < 0 ? other : file);
}

bool error_lacks_outside_file(const Project *project, const Error *error) {
  const char *slash = strchr(error->name, '/');
  if (!slash)
    return true;
  Str folder = str_n(error->name, slash - error->name), file = error->diag->at.file;
  EACH (Str, root, project->roots)
    if (path_is_folder(path_join(root, folder)))
      return false;
  return !project_owns(project, file) || !path_is_folder(path_join(path_folder(file), folder));
}

/* A fragment that two headers include is not at fault: they are. */
static void place_at_includers(const Compilation *compilation, Fault *fault) {
  Place places[2] = {{0}};
  guint found = 0;
  EACH (const Entry *, entry, compilation->facts->entries)
    if (entry->path == fault->at.file && entry->parent >= 0 && found < 2)
      places[found++] = (Place){facts_parent(compilation->facts, entry)->path, entry->line, 1};
  if (found == 2) {
    fault->other = places[0];
    fault->at = places[1];
  }
}

static void place_clash(const Evidence *evidence, const Compilation *compilation,
                        const Error *error, Fault *fault) {
  const Project *project = evidence->project;
  fault->at = error->diag->at;
  fault->other = error->other;
  if (fault->at.file && place_compare(&fault->at, &fault->other) == 0)
    place_at_includers(compilation, fault);
  Place here = blame_place(evidence, compilation, fault->at),
        there = blame_place(evidence, compilation, fault->other);
  if (!project_owns(project, fault->at.file) && there.file &&
      (project_owns(project, fault->other.file) || !here.file)) {
    fault->other = fault->at;
    fault->at = there;
    there = here;
  } else {
    fault->at = here.file ? here : blame_error(evidence, compilation, error);
  }
  /* All that clashes with outside headers from one file of ours has one cause. */
  bool both_outside =
      !project_owns(project, error->diag->at.file) && !project_owns(project, error->other.file);
  fault->other_owner = both_outside || project_owns(project, fault->other.file) ? there.file : NULL;
  if (both_outside && there.file)
    list_add(fault->notes, site_new(there, str("the other side is included here")));
}

static void place_error(const Evidence *evidence, const Compilation *compilation,
                        const Error *error, Fault *fault) {
  Str vanished = blame_vanished(evidence, compilation, error);
  const MacroSite *macro = blame_macro(evidence, compilation, error);
  fault->at = blame_error(evidence, compilation, error);
  if (vanished) {
    fault->kind = FAULT_VANISHED;
    fault->at = (Place){vanished, 1, 1};
  } else if (macro) {
    fault->kind = FAULT_OTHER;
    fault->at = macro_site_place(macro);
    fault->macro = macro->token->text;
  } else if (error->notes->len &&
             ((const Diag *)list_first(error->notes))->detail == DETAIL_PREVIOUS &&
             project_owns(evidence->project, error->other.file) &&
             project_owns(evidence->project, error->diag->at.file)) {
    fault->other = error->other;
  }
  /* Clang suggests quotes even where they would make the header include itself. */
  if (error->diag->kind == FAULT_MISSING_INCLUDE && fault->at.file &&
      error->name == str(path_name(fault->at.file)))
    fault->text = str_f("'%s' file not found", error->name);
  fault->outside_header_missing = error->diag->kind == FAULT_MISSING_INCLUDE &&
                                  error_lacks_outside_file(evidence->project, error) &&
                                  !compilation->configuration->variant->target;
}

static Site *error_site(const Error *error, Place at) {
  Site *site = site_new(at, error->diag->text);
  site->name = error->name;
  if (!site->name)
    site->name = at.file ? text_trimmed_line(at) : error->diag->text;
  return site;
}

void cause_blame_reentry(const Evidence *evidence, Fault *cause, Str header) {
  cause->kind = FAULT_REENTRY;
  cause->at = (Place){header, 1, 1};
  cause->macro = NULL;
  cause->outside_header_missing = false;
  cause->key = cause_key(evidence, cause);
}

static bool lacks_type_at(const Compilation *compilation, Place at) {
  EACH (const Error *, error, compilation->errors)
    if (str_in(error->diag->option, "-Wimplicit-int") && place_compare(&error->diag->at, &at) == 0)
      return true;
  return false;
}

/* The type that C has taken for the name of what is being declared; or no place. */
static Place find_unknown_type(const Compilation *compilation, const Diag *diag) {
  Text *text = text_get(diag->at.file);
  const Token *token = text_token_at(text, diag->at), *first = token;
  while (first > text_code(text) && token_is(first - 1, "*"))
    first--;
  /* `size_t (*count)(void)` reads as a function `size_t`, and clang first complains of `count`. */
  if (first - text_code(text) >= 2 && token_is(first - 1, "(") &&
      lacks_type_at(compilation, text_place(text, first - 2)) && first < token)
    return text_place(text, first - 2);
  return diag->detail == DETAIL_UNTYPED ? diag->at : (Place){0};
}

/* What clang says of a missing macro, or of a missing type in C, seldom names it. */
static void name_what_is_absent(const Evidence *evidence, const Error *error, Fault *fault) {
  Place macro = blame_absent_macro(evidence, fault->compilation, error), at = macro;
  if (!at.file && project_owns(evidence->project, error->diag->at.file))
    at = find_unknown_type(fault->compilation, error->diag);
  if (!at.file)
    return;
  const char *word = text_line(text_get(at.file), at.line) + at.column - 1;
  Str name = str_n(word, strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$"));
  if (!*name)
    return;
  if (name != fault->name)
    fault->text =
        str_f(macro.file ? "the macro '%s' is not defined" : "unknown type name '%s'", name);
  fault->kind = FAULT_MISSING_NAME;
  fault->name = name;
  fault->at = at;
}

static Fault *cause_new(const Evidence *evidence, const Compilation *compilation,
                        const Error *error) {
  Fault *fault = NEW(Fault);
  *fault = (Fault){.kind = error->diag->kind,
                   .compilation = compilation,
                   .diag = error->diag,
                   .text = error->diag->text,
                   .name = error->name,
                   .errors = list_new(),
                   .notes = list_new()};
  Str reentered = blame_reentry(evidence, compilation, error);
  if (reentered) {
    cause_blame_reentry(evidence, fault, reentered);
  } else if (fault_is_clash(fault)) {
    place_clash(evidence, compilation, error, fault);
  } else {
    place_error(evidence, compilation, error, fault);
  }
  Site *site = error_site(error, fault->at);
  if (!fault->macro && !fault->other.file && fault->kind != FAULT_VANISHED)
    name_what_is_absent(evidence, error, fault);
  fault->key = cause_key(evidence, fault);
  site->other = fault->macro ? error->diag->at : fault->other;
  list_add(fault->errors, site);
  EACH (const Diag *, note, error->notes)
    if ((note_index < NOTES_SHOWN || project_owns(evidence->project, note->at.file)) &&
        note->detail != DETAIL_READ_TWICE)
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
    if (cause->compilation->configuration->variant->count && cause->at.file == at.file &&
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

/* Whether clang's account of later code can be trusted after this fault. */
static bool is_contained(const Fault *fault) {
  return fault->kind == FAULT_REDEFINITION || fault->kind == FAULT_REENTRY ||
         fault->kind == FAULT_DEVICE_CALL || fault->kind == FAULT_MISSING_NAME ||
         fault->diag->detail == DETAIL_ASSERTION;
}

static bool is_independent(const List *causes, const Error *error, guint total) {
  bool contained = true, all_assertions = true;
  EACH (const Fault *, cause, causes) {
    contained &= is_contained(cause);
    all_assertions &= cause->diag->detail == DETAIL_ASSERTION;
    if (cause->kind == FAULT_ERROR_DIRECTIVE)
      return false;
  }
  if (!list_length(causes) || error->diag->kind == FAULT_MISSING_INCLUDE ||
      error->diag->kind == FAULT_MACRO_REDEFINITION)
    return true;
  if (error->diag->kind == FAULT_DEVICE_CALL)
    return contained;
  if (error->diag->kind == FAULT_REDEFINITION) {
    /* Without a name's type, different declarations come to look alike. */
    const Fault *first = list_first(causes);
    EACH (const Fault *, cause, causes)
      EACH (const Site *, site, cause->errors)
        if (site->at.file == error->other.file && site->at.line == error->other.line)
          return false;
    if (error->diag->detail == DETAIL_OTHER_KIND && first->kind != FAULT_REDEFINITION)
      return false;
    return error->other.file != error->diag->at.file
               ? contained || first->kind != FAULT_MISSING_INCLUDE
               : first->kind == FAULT_REDEFINITION || first->kind == FAULT_REENTRY;
  }
  /* Among many errors, too many only seem to stand alone. */
  if (error->diag->kind == FAULT_MISSING_NAME)
    return contained && total <= FEW_ERRORS && is_missing_by_itself(causes, error);
  return all_assertions && error->diag->detail == DETAIL_ASSERTION;
}

List *causes_of(const Evidence *evidence, const Compilation *compilation, const List *errors) {
  List *causes = list_new();
  g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
  Fault *current = NULL;
  EACH (const Error *, error, errors) {
    /* A header for another platform lacks all of that platform's headers at once. */
    bool lacks_more = current && current->outside_header_missing &&
                      error->diag->kind == FAULT_MISSING_INCLUDE &&
                      error->diag->at.file == current->diag->at.file &&
                      error_lacks_outside_file(evidence->project, error);
    /* Between headers that each compile, a line that holds another's macro fails by itself. */
    if (current && (lacks_more || !(is_independent(causes, error, list_length(errors)) ||
                                    (compilation->units->len > 1 &&
                                     blame_macro(evidence, compilation, error))))) {
      list_add(current->errors, error_site(error, blame_error(evidence, compilation, error)));
      ((Site *)list_last(current->errors))->follows = true;
      continue;
    }
    Fault *fault = cause_new(evidence, compilation, error);
    current = map_get(by_key, fault->key);
    if (current) {
      list_add_all(current->errors, fault->errors);
      continue;
    }
    current = fault;
    map_set(by_key, fault->key, fault);
    list_add(causes, fault);
  }
  return causes;
}
