#include "checker/project/roles/opt_in.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/roles/shapes.h"
#include "checker/project/roles/values.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/reading.h"

enum { CANDIDATE_LIMIT = 4 };

/* A macro that the project sets itself is a key to a private header, and no user's to give. */
static bool is_for_users(const Project *project, Str name) {
  return !macros_definition(project->macros, name) && !vendor_is_standard_name(name) &&
         (!macro_belongs_to_platform(name) || macro_selects_library_features(name));
}

/* As for `#if !defined(API_VERSION) || API_VERSION < 30`: the values that the test names. */
static List *demanded_values(const Project *project, const Text *text, const Directive *error) {
  const Directive *test = directive_condition(text, error);
  const List *tested = test && test->kind == DIRECTIVE_IF && !directive_condition(text, test)
                           ? directive_tested(test)
                           : NULL;
  Str name = list_length(tested) ? ((const Token *)list_first(tested))->text : NULL;
  EACH (const Token *, token, tested)
    if (token->text != name || !is_for_users(project, name))
      return NULL;
  List *defines = list_new();
  EACH (Str, value, name ? values_compared(project->macros, name, false).values : NULL)
    if (directive_mentions(test, value) && defines->len < CANDIDATE_LIMIT)
      list_add(defines, str_f("%s=%s", name, value));
  return defines;
}

/* The defines that may get past the #error. */
static List *demanded_defines(const Project *project, const Text *text, const Directive *error) {
  const List *names = error->kind == DIRECTIVE_ERROR ? shape_demanded_macros(text, error) : NULL;
  Str chosen = NULL;
  EACH (Str, name, names) {
    if (!is_for_users(project, name))
      return NULL;
    chosen = chosen ? chosen : name;
  }
  List *defines = list_of(chosen, NULL);
  EACH (Str, value, chosen ? values_compared(project->macros, chosen, false).values : NULL)
    if (!str_in(value, "0 1") && defines->len < CANDIDATE_LIMIT)
      list_add(defines, str_f("%s=%s", chosen, value));
  return list_length(names) || error->kind != DIRECTIVE_ERROR
             ? defines
             : demanded_values(project, text, error);
}

static bool may_demand(const Project *project, Str path) {
  EACH (const Directive *, directive, text_get(path)->directives)
    if (list_length(demanded_defines(project, text_get(path), directive)))
      return true;
  return false;
}

/* Those for the first such #error that the trace met. */
static List *demanded_in(const Project *project, const Facts *trace) {
  EACH (const Reading *, reading, readings_of(trace))
    EACH (const Directive *, directive,
          project_ships(project, reading->text->path) ? reading->directives : NULL)
      if (directive->kind == DIRECTIVE_ERROR &&
          list_length(demanded_defines(project, reading->text, directive)))
        return demanded_defines(project, reading->text, directive);
  return NULL;
}

static Job *trace_job(Toolchain *toolchain, const Unit *unit, Str define) {
  Language language = toolchain_plain_language(toolchain);
  Job job = {language, toolchain_flags(toolchain, language, list_of(unit, NULL), NULL),
             list_of(define, NULL), list_of(unit->operand, NULL), .wants = WANT_TRACE};
  return COPY(job);
}

static List *find_suspects(const Project *project) {
  Map *demanding = map_new();
  EACH (Str, path, map_keys(project->macros->files))
    if (may_demand(project, path))
      map_add(demanding, path);
  List *units = list_new();
  EACH (Unit *, unit, g_hash_table_size(demanding) ? project->units : NULL) {
    bool reaches_one = false;
    EACH (Str, path, unit->own_files)
      reaches_one |= map_has(demanding, path);
    if (reaches_one && unit->operand && !unit->stated_role && !unit->part_reason &&
        !list_length(unit->required) && !unit->after->len)
      list_add(units, unit);
  }
  return units;
}

static bool stops(const Facts *trace) {
  EACH (const Diag *, diag, trace->diags)
    if (diag->kind == FAULT_ERROR_DIRECTIVE)
      return true;
  return false;
}

void opt_in_find(Project *project) {
  const Parser *parser = &project->toolchain->parser;
  List *suspects = find_suspects(project), *jobs = list_new(), *units = list_new(),
       *attempts = list_new();
  EACH (const Unit *, unit, suspects)
    list_add(jobs, trace_job(project->toolchain, unit, NULL));
  EACH (const Facts *, trace, parser->run(parser->data, jobs))
    EACH (Str, define, demanded_in(project, trace)) {
      list_add(units, suspects->pdata[trace_index]);
      list_add(attempts, trace_job(project->toolchain, list_last(units), define));
    }
  const List *traces = parser->run(parser->data, attempts);
  /* A value that gets past every #error is better than one that gets past the first. */
  for (int may_stop = 0; may_stop <= 1; may_stop++)
    EACH (const Facts *, trace, traces) {
      Unit *unit = units->pdata[trace_index];
      Str define = list_first(((const Job *)attempts->pdata[trace_index])->defines);
      if (!unit->opt_in && (may_stop || !stops(trace)) &&
          !list_has(demanded_in(project, trace), define))
        unit->required = defines_union(unit->required, list_of(unit->opt_in = define, NULL));
    }
}
