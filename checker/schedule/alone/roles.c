#include "checker/schedule/alone/roles.h"

#include "checker/diagnose/blame.h"
#include "checker/diagnose/errors.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/roles/parts.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/project/tree/files.h"
#include "checker/schedule/alone/languages.h"
#include "checker/source/branches.h"
#include "checker/source/graph.h"
#include "checker/source/outline.h"

/* Whether `includer` sets a macro on which the #error depends, as a key to a private header. */
static bool holds_key(const Unit *includer, Place stop) {
  const Text *text = text_get(stop.file);
  for (const Directive *test = text_branch_at(text, stop.line); test;
       test = directive_next_condition(text, test))
    EACH (const Token *, token, test != text->wrapper ? directive_tested(test) : NULL)
      if (text_find_define(text_get(includer->path), token->text))
        return true;
  return false;
}

static bool refuses_direct_inclusion(const Evidence *evidence, const Compilation *alone) {
  const Unit *unit = alone->unit;
  const Diag *stop = NULL;
  EACH (const Error *, error, unit->kind == UNIT_HEADER ? alone->errors : NULL)
    if (!stop && error->diag->kind == FAULT_ERROR_DIRECTIVE && error->diag->at.file)
      stop = error->diag;
  Place tested = stop ? blame_stopping_macro(evidence, alone, stop) : (Place){0};
  /* A limit of the standard's is no key that an includer holds. */
  EACH (Str, word, tested.file ? text_line_words(text_get(tested.file), tested.line) : NULL)
    if (vendor_is_standard_name(word))
      return false;
  EACH (const Compilation *, includer, stop ? evidence->compilations : NULL) {
    const Unit *other = includer->unit;
    if (other->kind == UNIT_HEADER && other != unit &&
        ((facts_entry(includer->trace, unit->path) &&
          !errors_have(includer->errors, &(Error){.diag = stop})) ||
         (other->path != stop->at.file && list_has(other->own_files, unit->path) &&
          !list_has(unit->own_files, other->path) && holds_key(other, stop->at))))
      return true;
  }
  return false;
}

/* The headers that declare or define the name, less those that this one has read already. */
static List *find_declarers(const Evidence *evidence, const Compilation *alone, Str name,
                            bool only_macros) {
  List *units = list_copy(only_macros ? NULL : evidence_declarers(evidence, name)),
       *unread = list_new();
  EACH (const MacroSite *, site, macros_get(evidence->project->macros, name)->changes) {
    if (site->directive->kind != DIRECTIVE_DEFINE)
      continue;
    if (only_macros && facts_entry(alone->trace, site->text->path))
      return unread;
    list_add_all(units, list_of(project_unit(evidence->project, site->text->path), NULL));
  }
  EACH (const Unit *, unit, units)
    if (unit->kind == UNIT_HEADER && !facts_entry(alone->trace, unit->path))
      list_add(unread, unit);
  return unread;
}

static bool leads_to_public(const void *data, const Text *from G_GNUC_UNUSED,
                            const Directive *include G_GNUC_UNUSED, Str to) {
  const Unit *unit = project_unit(data, to);
  return project_ships(data, to) && !(unit && unit->part_reason);
}

/* What a file of bodies includes counts only where that file is read. */
static bool includes(const Evidence *evidence, const Unit *includer, Str path) {
  const Project *project = evidence->project;
  const Compilation *own = alone_default(evidence, includer);
  return (own && facts_entry(own->trace, path)) ||
         (list_has(includer->own_files, path) &&
          list_has(graph_reach(list_of(includer->path, NULL),
                               toolchain_search_path(project->toolchain, includer->flags),
                               leads_to_public, project),
                   path));
}

/* Whether each header that has the name includes this one, is a part of one that does, or is one of
   several for different systems. No #include could then supply it. */
static bool comes_from_includer(const Evidence *evidence, const Compilation *alone, Str name,
                                bool only_macros) {
  const List *declarers = find_declarers(evidence, alone, name, only_macros);
  EACH (const Unit *, declarer, declarers)
    if (subject_of(evidence, declarer)->role != ROLE_PART &&
        !includes(evidence, declarer, alone->unit->path) &&
        !(declarers->len > 1 && declarer->is_for_some_systems && !alone->unit->is_for_some_systems))
      return false;
  return declarers->len;
}

static bool needs_its_includer(const Evidence *evidence, const Compilation *alone) {
  EACH (const Error *, error, alone->errors) {
    Place at = error->diag->at;
    if (error->diag->kind == FAULT_MISSING_NAME && error->name &&
        comes_from_includer(evidence, alone, error_bare_name(error->name), false))
      return true;
    EACH (Str, word,
          project_ships(evidence->project, at.file) ? text_line_words(text_get(at.file), at.line)
                                                    : NULL)
      if (comes_from_includer(evidence, alone, word, true))
        return true;
  }
  return false;
}

/* By file: a compilation of another unit that entered it, a clean one if there is any. */
static Map *find_includers(const Evidence *evidence) {
  Map *includers = map_new();
  EACH (const Compilation *, each, evidence->compilations)
    EACH (const Entry *, entry, each->same_as ? NULL : each->trace->entries)
      if (entry->path != each->unit->path && (each->clean || !map_has(includers, entry->path)))
        map_set(includers, entry->path, each);
  return includers;
}

typedef struct {
  Map *included;   /* by a header: the lists of those */
  Map *for_all;    /* under no test for an operating system */
  Map *for_system; /* only under tests for an operating system, and entered by no other parse */
} Included;

static Included find_included(const Evidence *evidence, bool (*is_system)(Str macro)) {
  const Project *project = evidence->project;
  Included found = {map_new(), map_new(), map_new()};
  const Map *entered = find_includers(evidence);
  const List *folders = toolchain_search_path(project->toolchain, NULL);
  EACH (Str, path, map_keys(project->files))
    EACH (const Directive *, directive, text_get(path)->directives) {
      Str target = graph_target(text_get(path), directive, folders);
      if (target && target != path && !files_is_source(path))
        list_add(map_list(found.included, target), path);
      if (target)
        map_add(macro_decides_branch(text_get(path), directive_condition(text_get(path), directive),
                                     is_system)
                    ? found.for_system
                    : found.for_all,
                target);
    }
  EACH (Str, path, map_keys(found.for_system))
    if (map_has(found.for_all, path) || map_has(entered, path))
      g_hash_table_remove(found.for_system, path);
  return found;
}

static bool is_of_other_system(const Evidence *evidence, Str path) {
  return path &&
         subject_of(evidence, project_unit(evidence->project, path))->role == ROLE_OTHER_SYSTEM;
}

/* Its name says so, or that only such headers include it. */
static bool looks_meant_for_another_system(const Evidence *evidence, const Unit *unit,
                                           const Included *included) {
  const List *includers = map_get(included->included, unit->path);
  bool is_meant = includers;
  EACH (Str, path, includers)
    is_meant &= is_of_other_system(evidence, path);
  return is_meant || vendor_path_names_a_system(unit->spelling);
}

/* A stray include in a portable header is of no use to it, or stands beside those of Unix. */
static bool needs_the_sdk(const Compilation *alone) {
  bool needs = !text_get(alone->unit->path)->code_count;
  EACH (const Error *, error, alone->errors)
    needs |= error->diag->kind != FAULT_MISSING_INCLUDE;
  EACH (const Directive *, include, text_get(alone->unit->path)->directives)
    if (include->kind == DIRECTIVE_INCLUDE && str_in(include->name, "unistd.h sys/socket.h") &&
        vendor_is_of_windows(((const Error *)list_first(alone->errors))->name) &&
        !directive_condition(text_get(alone->unit->path), include))
      return false;
  return needs;
}

static bool is_wrapper_of(const Unit *unit, Str header) {
  EACH (const Directive *, include, text_get(unit->path)->directives)
    if (str_in(include->keyword, "include_next") && include->name == header)
      return true;
  return false;
}

/* That is a fault on any system. */
static bool lacks_only_standard_names(const Compilation *alone) {
  EACH (const Error *, error, alone->errors)
    if (error->diag->kind != FAULT_MISSING_NAME || !error->name ||
        !vendor_is_standard_name(error->name))
      return false;
  return true;
}

/* Under a test of such a macro, it may well be this system that lacks something. */
static bool names_no_system(Str macro) { return !macro_names_a_system(macro); }

/* It stops for want of another system's compiler or SDK, in a file that is meant for no other. */
static bool asks_for_another_system(const Evidence *evidence, const Compilation *alone,
                                    const Included *included) {
  const Error *first = list_first(alone->errors);
  Place at = first->diag->at;
  if (map_has(included->for_system, alone->unit->path))
    return !lacks_only_standard_names(alone);
  bool is_meant = looks_meant_for_another_system(evidence, alone->unit, included);
  if (at.file != alone->unit->path)
    return is_meant && is_of_other_system(evidence, at.file);
  const Directive *branch = text_branch_at(text_get(at.file), at.line);
  bool tests_system = macro_decides_branch(text_get(at.file), branch, macro_names_a_system);
  if (first->diag->kind == FAULT_ERROR_DIRECTIVE)
    return tests_system &&
           (!branch->earlier || !macro_decides_branch(text_get(at.file), branch, names_no_system));
  if (first->diag->kind != FAULT_MISSING_INCLUDE || !vendor_is_of_another_system(first->name))
    return false;
  return is_wrapper_of(alone->unit, first->name) ||
         ((!branch || (directive_absent_macro(branch) && !tests_system)) &&
          (is_meant || needs_the_sdk(alone)));
}

static bool assign(Evidence *evidence, const Unit *unit, Role role, const char *reason) {
  subject_of(evidence, unit)->role = role;
  subject_of(evidence, unit)->role_reason = str(reason);
  return true;
}

/* Returns whether the header, which does not compile, has got a role. */
static bool guess_role(Evidence *evidence, const Compilation *alone, const Included *included) {
  const Unit *unit = alone->unit;
  if (unit->is_for_another_sycl)
    return assign(evidence, unit, ROLE_OTHER_SYSTEM, "for another SYCL implementation");
  if (refuses_direct_inclusion(evidence, alone))
    return assign(evidence, unit, ROLE_PART, PART_WITH_KEY);
  if (asks_for_another_system(evidence, alone, included))
    return assign(evidence, unit, ROLE_OTHER_SYSTEM, "for other systems");
  return map_has(included->included, unit->path) && needs_its_includer(evidence, alone) &&
         assign(evidence, unit, ROLE_PART, "they need what only their includers declare");
}

void roles_find(Evidence *evidence) {
  const List *units = evidence->project->units;
  Included included = find_included(evidence, macro_names_a_system);
  EACH (const Unit *, unit, units)
    if (unit->part_reason)
      assign(evidence, unit, ROLE_PART, unit->part_reason);
  for (bool more = true; more;) {
    more = false;
    EACH (const Unit *, unit, units) {
      const Compilation *alone =
          unit->kind == UNIT_HEADER && !unit->stated_role ? alone_default(evidence, unit) : NULL;
      if (alone && alone->errors->len && subject_of(evidence, unit)->role == ROLE_PUBLIC)
        more |= guess_role(evidence, alone, &included);
    }
  }
  EACH (const Unit *, unit, units)
    if (subject_of(evidence, unit)->role != ROLE_PUBLIC)
      evidence_remove_compilations(evidence, unit);
    else if (alone_default(evidence, unit))
      ledger_close(evidence->ledger, CHECK_ALONE, unit->path, NULL, PASSED);
}

static bool is_for_yet_another_system(const Compilation *alone) {
  const Error *first = list_first(alone->errors);
  if (first && first->diag->kind == FAULT_MISSING_INCLUDE)
    return vendor_is_of_unix(first->name) ||
           (vendor_is_of_another_system(first->name) &&
            !(vendor_is_of_windows(first->name) && strpbrk(first->name, G_CSET_A_2_Z)));
  return first && first->diag->kind == FAULT_ERROR_DIRECTIVE;
}

static void try_target(Evidence *evidence, Compiler *compiler, const CrossTarget *target) {
  List *units = list_new();
  EACH (const Unit *, unit, evidence->project->units)
    if (subject_of(evidence, unit)->role == ROLE_OTHER_SYSTEM && !unit->is_for_another_sycl) {
      subject_of(evidence, unit)->platform =
          list_of(str_f(TARGET_SWITCH "=%s", target->name), NULL);
      list_add(units, unit);
    }
  languages_choose(evidence, compiler, units);
  EACH (const Unit *, unit, units)
    if (alone_default(evidence, unit) && is_for_yet_another_system(alone_default(evidence, unit))) {
      evidence_remove_compilations(evidence, unit);
      subject_of(evidence, unit)->platform = NULL;
    } else {
      assign(evidence, unit, ROLE_PUBLIC, NULL);
      ledger_close(evidence->ledger, CHECK_ALONE, unit->path, NULL, PASSED);
    }
}

void roles_try_targets(Evidence *evidence, Compiler *compiler) {
  EACH (const CrossTarget *, target, evidence->project->settings->cross_targets)
    if (target->flags || str_in(target->name, "mingw"))
      try_target(evidence, compiler, target);
}

bool roles_is_for_other_systems(const Evidence *evidence, const Compilation *compilation) {
  static Included included;
  if (!included.included)
    included = find_included(evidence, macro_names_a_system);
  const Diag *stop = ((const Error *)list_first(compilation->errors))->diag;
  Str path = compilation->unit->path;
  if (stop->kind == FAULT_ERROR_DIRECTIVE && stop->at.file == path &&
      macro_decides_branch(text_get(path), text_branch_at(text_get(path), stop->at.line),
                           macro_names_a_system) &&
      map_has(included.included, path))
    return true;
  return stop->kind == FAULT_MISSING_INCLUDE && vendor_is_of_unix(stop->name) &&
         map_has(included.included, path) && !map_has(included.for_all, path);
}

void roles_close_parts(Evidence *evidence) {
  const Project *project = evidence->project;
  const Map *includers = find_includers(evidence);
  EACH (Str, path, map_keys(project->files)) {
    const Unit *unit = project_unit(project, path);
    const Subject *subject = subject_of(evidence, unit);
    const Compilation *includer = map_get(includers, path);
    if (unit ? subject->role == ROLE_PUBLIC || subject->compilations->len : files_is_source(path))
      continue;
    /* What blocks the includer is on record under the includer's name. */
    Outcome outcome =
        includer && includer->clean
            ? PASSED
            : WAIVED(
                  WAIVER_ROLE,
                  subject->role == ROLE_OTHER_SYSTEM
                      ? str_f("not compiled, as they are %s", subject->role_reason)
                      : str(includer
                                ? "only included by headers that do not compile"
                                : "meant to be included by other files, and entered by no parse"));
    ledger_close(evidence->ledger, CHECK_ALONE, path, NULL, outcome);
    ledger_close(evidence->ledger, CHECK_SETTINGS, path, NULL, outcome);
    ledger_close(evidence->ledger, CHECK_PAIRS, path, NULL, outcome);
  }
}

static bool names_a_system_or_compiler(Str macro) {
  return macro_names_a_system(macro) ||
         str_in(macro, "__GNUC__ __INTEL_COMPILER __SUNPRO_C __IBMC__");
}

void roles_keep_systems_apart(Evidence *evidence) {
  Included included = find_included(evidence, names_a_system_or_compiler);
  EACH (const Unit *, unit, evidence->project->units)
    if (unit->kind == UNIT_HEADER && !unit->stated_role &&
        subject_of(evidence, unit)->role == ROLE_PUBLIC &&
        map_has(included.for_system, unit->path)) {
      assign(evidence, unit, ROLE_OTHER_SYSTEM, "for other systems");
      ledger_close(evidence->ledger, CHECK_PAIRS, unit->path, NULL,
                   WAIVED(WAIVER_ROLE, str("for other systems, and so checked only alone")));
    }
}
