#include "checker/schedule/roles.h"

#include "checker/project/files.h"
#include "checker/project/toolchain.h"
#include "checker/source/graph.h"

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
  EACH (const Compilation *, includer, stop ? evidence->compilations : NULL) {
    const Unit *other = includer->unit;
    if (other->kind == UNIT_HEADER && other != unit &&
        ((includer->clean && facts_entry(includer->trace, unit->path)) ||
         (other->path != stop->at.file && list_has(other->own_files, unit->path) &&
          !list_has(unit->own_files, other->path) && holds_key(other, stop->at))))
      return true;
  }
  return false;
}

void roles_find_parts(Evidence *evidence) {
  List *parts = list_new();
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *alone = alone_default(evidence, unit);
    if (unit->is_fragment || (alone && ((unit->is_for_another_sycl && !alone->clean) ||
                                        refuses_direct_inclusion(evidence, alone))))
      list_add(parts, unit);
    else if (alone)
      ledger_close(evidence->ledger, CHECK_ALONE, unit->path, NULL, PASSED);
  }
  EACH (const Unit *, unit, parts) {
    subject_of(evidence, unit)->role = ROLE_PART;
    evidence_remove_compilations(evidence, unit);
  }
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

void roles_close_parts(Evidence *evidence) {
  const Project *project = evidence->project;
  const Map *includers = find_includers(evidence);
  EACH (Str, path, map_keys(project->files)) {
    const Unit *unit = project_unit(project, path);
    const Compilation *includer = map_get(includers, path);
    if (unit ? subject_of(evidence, unit)->role != ROLE_PART : files_is_source(path))
      continue;
    /* What blocks the includer is on record under the includer's name. */
    Outcome outcome =
        includer && includer->clean
            ? PASSED
            : WAIVED(WAIVER_ROLE,
                     str(includer ? "only included by headers that do not compile"
                         : unit && unit->is_for_another_sycl
                             ? "for another SYCL implementation"
                             : "meant to be included by other files, and entered by no parse"));
    ledger_close(evidence->ledger, CHECK_ALONE, path, NULL, outcome);
    ledger_close(evidence->ledger, CHECK_SETTINGS, path, NULL, outcome);
    ledger_close(evidence->ledger, CHECK_PAIRS, path, NULL, outcome);
  }
}

static bool depends_on_system(const Text *text, const Directive *include) {
  for (const Directive *test = directive_condition(text, include); test;
       test = directive_next_condition(text, test))
    EACH (const Token *, token, directive_tested(test))
      if (str_has_part(token->text,
                       "WIN32 WIN64 MINGW32 MINGW64 CYGWIN APPLE MACH linux unix FreeBSD NetBSD "
                       "OpenBSD DragonFly AIX sun MVS HAIKU QNX QNXNTO ANDROID EMSCRIPTEN") ||
          str_in(token->text, "_WINDOWS _MSC_VER"))
        return true;
  return false;
}

void roles_find_other_systems(Evidence *evidence) {
  const Project *project = evidence->project;
  Map *by_system = map_new(), *otherwise = find_includers(evidence);
  const List *folders = toolchain_search_path(project->toolchain, NULL);
  EACH (Str, path, map_keys(project->files))
    EACH (const Directive *, directive, text_get(path)->directives)
      if (directive->kind == DIRECTIVE_INCLUDE)
        map_add(depends_on_system(text_get(path), directive) ? by_system : otherwise,
                graph_target(text_get(path), directive, folders));
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_HEADER && subject_of(evidence, unit)->role == ROLE_PUBLIC &&
        map_has(by_system, unit->path) && !map_has(otherwise, unit->path)) {
      subject_of(evidence, unit)->role = ROLE_OTHER_SYSTEM;
      ledger_close(evidence->ledger, CHECK_PAIRS, unit->path, NULL,
                   WAIVED(WAIVER_ROLE, str("for other systems, and so checked only alone")));
    }
}
