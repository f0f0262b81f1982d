#include "checker/project/roles/opt_in.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/roles/values.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/branches.h"
#include "checker/source/reading.h"

enum { CANDIDATE_LIMIT = 4 };

/* A macro that the project sets itself is a key to a private header, and no user's to give. */
static bool is_for_users(const Project *project, Str name) {
  return !macros_definition(project->macros, name) &&
         (*name != '_' || macro_selects_library_features(name));
}

static bool message_names(const Directive *error, Str macro) {
  g_autofree char *escaped = g_regex_escape_string(macro, -1);
  for (guint i = 0; i < error->count; i++)
    if (g_regex_match_simple(str_f("\\b%s\\b", escaped), error->tokens[i].text, G_REGEX_RAW, 0))
      return true;
  return false;
}

/* The macro that an #error asks for: its message names it, and its condition tests whether it is
   set. A comparison alone checks what some header should have defined. NULL if there is none. */
static Str demanded_macro(const Project *project, const Text *text, const Directive *error) {
  if (error->kind != DIRECTIVE_ERROR)
    return NULL;
  for (const Directive *test = directive_condition(text, error); test; test = test->earlier)
    EACH (const Token *, token, directive_tested(test)) {
      bool is_switch = macro_is_tested_for_presence(test, token) || test->count <= 2;
      if (is_switch && is_for_users(project, token->text) && message_names(error, token->text))
        return token->text;
    }
  return NULL;
}

/* The defines that may get past the #error. */
static List *defines_to_try(const Project *project, Str macro) {
  List *defines = list_of(choice_define(macro), NULL);
  EACH (Str, value, values_compared(project->macros, macro, false).values)
    if (!str_in(value, "0 1") && defines->len < CANDIDATE_LIMIT)
      list_add(defines, choice_define(str_f("%s=%s", macro, value)));
  return defines;
}

/* That of the first such #error that the trace met, or NULL. */
static Str demanded_in(const Project *project, const Facts *trace) {
  EACH (const Reading *, reading, readings_of(trace)) {
    if (!project_ships(project, reading->text->path))
      continue;
    EACH (const Directive *, directive, reading->directives)
      if (demanded_macro(project, reading->text, directive))
        return demanded_macro(project, reading->text, directive);
  }
  return NULL;
}

static List *find_suspects(const Project *project) {
  List *demanding = list_new(), *units = list_new();
  EACH (Str, path, map_keys(project->macros->files))
    EACH (const Directive *, directive, text_get(path)->directives)
      if (demanded_macro(project, text_get(path), directive))
        list_add_once(demanding, path);
  EACH (Unit *, unit, project->units)
    if (unit->operand && !unit->stated_role && variant_is_default(unit->required) &&
        !unit->after->len && list_has_any(unit->own_files, demanding))
      list_add(units, unit);
  return units;
}

static Job *trace_job(Toolchain *toolchain, const Unit *unit, const Choice *define) {
  Language language = toolchain_plain_language(toolchain);
  Job job = {.language = language,
             .flags = toolchain_flags(toolchain, language, list_of(unit, NULL), NULL),
             .variant = variant_plus(NULL, define),
             .includes = list_of(unit->operand, NULL),
             .wants = WANT_TRACE};
  return COPY(job);
}

/* The macros of the C and POSIX headers. An include supplies those, and no user does. */
static MacroIndex *index_standard_macros(Toolchain *toolchain, const Unit *unit) {
  List *includes = list_new();
  EACH (Str, header, vendor_standard_headers())
    if (*path_extension(header))
      list_add(includes, str_f("<%s>", header));
  Job *job = trace_job(toolchain, unit, NULL);
  job->includes = includes;
  const Facts *trace =
      list_first(toolchain->parser.run(toolchain->parser.data, list_of(job, NULL)));
  MacroIndex *macros = macros_new();
  EACH (const Entry *, entry, trace->entries)
    macros_add_file(macros, entry->path);
  return macros;
}

static bool stops(const Facts *trace) {
  EACH (const Diag *, diag, trace->diags)
    if (diag->kind == FAULT_ERROR_DIRECTIVE)
      return true;
  return false;
}

/* A value that gets past every #error is better than one that gets past the first. */
static const Choice *choose_define(const Project *project, const Unit *unit, Str macro) {
  const Parser *parser = &project->toolchain->parser;
  List *defines = defines_to_try(project, macro), *jobs = list_new();
  EACH (const Choice *, define, defines)
    list_add(jobs, trace_job(project->toolchain, unit, define));
  const Choice *chosen = NULL;
  EACH (const Facts *, trace, parser->run(parser->data, jobs)) {
    if (!stops(trace))
      return defines->pdata[trace_index];
    if (!chosen && demanded_in(project, trace) != macro)
      chosen = defines->pdata[trace_index];
  }
  return chosen;
}

void opt_in_find(Project *project) {
  const Parser *parser = &project->toolchain->parser;
  List *suspects = find_suspects(project), *jobs = list_new();
  if (!suspects->len)
    return;
  const MacroIndex *standard = index_standard_macros(project->toolchain, list_first(suspects));
  EACH (const Unit *, unit, suspects)
    list_add(jobs, trace_job(project->toolchain, unit, NULL));
  EACH (const Facts *, trace, parser->run(parser->data, jobs)) {
    Unit *unit = suspects->pdata[trace_index];
    Str macro = demanded_in(project, trace);
    if (!macro || (!macro_selects_library_features(macro) && macros_definition(standard, macro)))
      continue;
    unit->opt_in = choose_define(project, unit, macro);
    unit->required = variant_plus(unit->required, unit->opt_in);
  }
}
