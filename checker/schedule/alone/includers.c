#include "checker/schedule/alone/includers.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/roles/inclusions.h"
#include "checker/project/roles/values.h"
#include "checker/project/tree/files.h"

struct Includers {
  Compiler *compiler;
  Map *readers; /* by file: the default compilations that enter it, of headers that stay public */
  Map *opened;  /* by file: the Includer that was found by opening branches */
};

static bool is_included_by_a_header(const Evidence *evidence, const Unit *unit) {
  EACH (const Inclusion *, each, map_get(evidence->inclusions, unit->path))
    if (each->text->path != unit->path && !files_is_source(each->text->path))
      return true;
  return false;
}

/* A header that fails, and that another one includes, may itself turn out to be a part. Two such
   headers must not vouch for each other. */
Includers *includers_new(Compiler *compiler) {
  const Evidence *evidence = compiler->evidence;
  Includers includers = {.compiler = compiler, .readers = map_new(), .opened = map_new()};
  EACH (const Compilation *, each, evidence->compilations) {
    if (each->unit->kind != UNIT_HEADER ||
        (!each->clean && is_included_by_a_header(evidence, each->unit)))
      continue;
    EACH (const Entry *, entry, each->trace->entries)
      if (project_ships(evidence->project, entry->path))
        list_add(map_list(includers.readers, entry->path), each);
  }
  return COPY(includers);
}

static bool obeys(const Compilation *compilation, const Directive *directive) {
  EACH (const Reading *, reading, readings_of(compilation->trace))
    if (list_has(reading->directives, directive))
      return true;
  return false;
}

/* The variants that may change whether the branch is taken. Each changes one macro on the way:
   by itself, with the branch's other macros set, or with all others on the way undefined. */
static List *variants_for(const Project *project, const Text *text, const Directive *branch,
                          bool of_systems) {
  List *varied = list_new(), *ordinary = list_new(), *variants = list_new();
  for (const Directive *test = branch; test; test = directive_next_condition(text, test))
    EACH (const Token *, token, directive_tested(test)) {
      if (macro_names_a_system(token->text) == of_systems)
        list_add_once(varied, token->text);
      if (!macro_names_a_system(token->text) && test == branch)
        list_add_once(ordinary, choice_define(token->text));
    }
  const Variant *none_defined = &default_variant;
  EACH (Str, macro, varied)
    none_defined = variant_plus(none_defined, choice_undefine(macro));
  EACH (Str, macro, varied) {
    List *choices = list_of(choice_define(macro), choice_undefine(macro), NULL);
    EACH (Str, value, values_compared(project->macros, macro, false).values)
      list_add(choices, choice_define(str_f("%s=%s", macro, value)));
    const Variant *others = variant_minus(variant_get(ordinary), choice_define(macro));
    EACH (const Choice *, choice, choices) {
      /* In a chain of #elif, an earlier branch may be the one that is taken here. */
      list_add_once(variants,
                    variant_plus(variant_minus(none_defined, choice_undefine(macro)), choice));
      list_add_once(variants, variant_plus(NULL, choice));
      list_add_once(variants, variant_plus(others, choice));
    }
  }
  return variants;
}

static Compilation *ask_trace(Compiler *compiler, const Compilation *like, Language language,
                              const Variant *variant) {
  Compilation *traced =
      compilation_new(language, variant_union(like->configuration->variant, variant), like->units);
  compiler_ask_trace(compiler, traced);
  return traced;
}

/* A trace like `from` that obeys the directive if `from` does not, and the reverse; or NULL. */
static const Compilation *turn_branch(Compiler *compiler, const Compilation *from, const Text *text,
                                      const Directive *directive, bool of_systems) {
  List *traces = list_new();
  EACH (const Variant *, variant,
        variants_for(compiler->evidence->project, text, directive->branch, of_systems))
    list_add(traces, ask_trace(compiler, from, from->configuration->language, variant));
  compiler_finish(compiler);
  EACH (const Compilation *, traced, traces)
    if (!traced->trace->failure && obeys(traced, directive) != obeys(from, directive))
      return traced;
  return NULL;
}

/* Goes on from a trace that reads the directive's file to one that obeys the directive. */
static Includer open_way(Compiler *compiler, Includer from, const Text *text,
                         const Directive *directive) {
  if (!from.compilation || obeys(from.compilation, directive))
    return from;
  if (!directive->branch)
    return (Includer){0};
  const Directive *conditional = directive->branch;
  while (conditional->earlier)
    conditional = conditional->earlier;
  from = open_way(compiler, from, text, conditional);
  if (!from.compilation || obeys(from.compilation, directive))
    return from;
  const Compilation *here = turn_branch(compiler, from.compilation, text, directive, false);
  if (here)
    return (Includer){.compilation = here, .is_for_another_system = from.is_for_another_system};
  return (Includer){.compilation = turn_branch(compiler, from.compilation, text, directive, true),
                    .is_for_another_system = true};
}

/* A clean one if there is any, and of those the cheapest. */
static const Compilation *best_of(const List *compilations) {
  const Compilation *best = NULL;
  EACH (const Compilation *, each, compilations)
    if (!best || each->clean > best->clean ||
        (each->clean == best->clean && each->weight < best->weight))
      best = each;
  return best;
}

/* A trace that enters the file through some #include, in that language or a richer one. */
static Includer open_includer(Includers *includers, Str path, Language language) {
  Compiler *compiler = includers->compiler;
  if (map_has(includers->opened, path))
    return *(Includer *)map_get(includers->opened, path);
  Includer *best = NEW(Includer);
  map_set(includers->opened, path, best);
  EACH (const Inclusion *, each, map_get(compiler->evidence->inclusions, path)) {
    Includer from = {.compilation = best_of(map_get(includers->readers, each->text->path))};
    if (!from.compilation)
      from = open_includer(includers, each->text->path, language);
    if (from.compilation && from.compilation->configuration->language < language) {
      from.compilation = ask_trace(compiler, from.compilation, language, NULL);
      compiler_finish(compiler);
    }
    Includer found = open_way(compiler, from, each->text, each->directive);
    if (found.compilation && found.compilation->unit->path != path &&
        facts_entry(found.compilation->trace, path))
      *best = found;
    if (best->compilation && !best->is_for_another_system)
      break;
  }
  return *best;
}

/* A header that includes one of the files through which it comes means to be used alone, unless it
   refuses that. */
static bool may_be_part_of(const Compilation *alone, const Compilation *includer) {
  const Error *first = list_first(alone->errors);
  if (includer->unit == alone->unit)
    return false;
  if (first->diag->kind == FAULT_ERROR_DIRECTIVE)
    return true;
  const Entry *entry = facts_entry(includer->trace, alone->unit->path);
  while ((entry = facts_parent(includer->trace, entry)))
    if (facts_entry(alone->trace, entry->path))
      return false;
  return true;
}

Includer includers_find(Includers *includers, const Compilation *alone) {
  List *by_default = list_new();
  EACH (const Compilation *, each, map_get(includers->readers, alone->unit->path))
    if (may_be_part_of(alone, each))
      list_add(by_default, each);
  if (by_default->len)
    return (Includer){.compilation = best_of(by_default)};
  Includer found = open_includer(includers, alone->unit->path, alone->configuration->language);
  if (!found.compilation || !may_be_part_of(alone, found.compilation))
    return (Includer){0};
  const Configuration *configuration = found.compilation->configuration;
  Compilation *parsed = compiler_ask(includers->compiler, configuration->language,
                                     configuration->variant, found.compilation->units, 0);
  compiler_finish(includers->compiler);
  parsed->trace = found.compilation->trace;
  found.compilation = parsed;
  return found;
}

bool includers_stop_is_for_systems(Compiler *compiler, const Compilation *alone, Place stop) {
  const Text *text = text_get(stop.file);
  EACH (const Directive *, error, text->directives)
    if (error->line == stop.line)
      return !turn_branch(compiler, alone, text, error, false) &&
             turn_branch(compiler, alone, text, error, true);
  return false;
}

/* A define that expands to nothing, for each word that is called at the start of an item of the
 * file. */
static const Variant *empty_macros_for(Text *text) {
  List *choices = list_new();
  int depth = 0;
  for (const Token *token = text_code(text); token->kind; token++) {
    depth += token_is(token, "(") - token_is(token, ")");
    bool starts_item = !depth && (token == text_code(text) || str_in(token[-1].text, ") , ;"));
    if (starts_item && token->kind == TOKEN_WORD && token_is(token + 1, "("))
      list_add_once(choices, choice_define(str_f("%s(...)=", token->text)));
  }
  return variant_get(choices);
}

static bool is_defined_by_a_header(const Project *project, Str macro) {
  EACH (const MacroSite *, site, macros_get(project->macros, macro)->changes)
    if (!files_is_source(site->text->path))
      return true;
  return false;
}

bool includers_would_expand(Compiler *compiler, const Compilation *alone) {
  Text *text = text_get(alone->unit->path);
  const Variant *variant = empty_macros_for(text);
  if (text_is_guarded(text) || variant_is_default(variant))
    return false;
  EACH (const Choice *, choice, variant->macros)
    if (is_defined_by_a_header(compiler->evidence->project,
                               str_n(choice->name, strcspn(choice->name, "("))))
      return false;
  Compilation *expanded = compilation_new(alone->configuration->language, variant, alone->units);
  expanded->focus = list_of(text->path, NULL);
  Job job = compiler_job(compiler, expanded, WANT_NAMES);
  compiler_ask_job(compiler, expanded, &job, NULL);
  compiler_finish(compiler);
  return expanded->clean && !list_length(expanded->facts->names);
}

/* Whether every file that leaves the macro defined includes the header. */
static bool is_defined_only_by_includers(const Project *project, Str macro, const Unit *header) {
  Map *last_changes = map_new();
  EACH (const MacroSite *, site, macros_get(project->macros, macro)->changes)
    map_set(last_changes, site->text->path, site->directive);
  EACH (Str, path, map_keys(last_changes)) {
    const Directive *last = map_get(last_changes, path);
    const Unit *definer = project_unit(project, path);
    if (last->kind == DIRECTIVE_DEFINE &&
        (!definer || definer == header || !list_has(definer->own_files, header->path)))
      return false;
  }
  return true;
}

bool includers_are_demanded(const Project *project, const Compilation *alone) {
  const Error *stop = list_first(alone->errors);
  if (!stop || stop->diag->kind != FAULT_ERROR_DIRECTIVE ||
      stop->diag->at.file != alone->unit->path)
    return false;
  const Text *text = text_get(alone->unit->path);
  bool tests_an_includer = false;
  for (const Directive *test = text_branch_at(text, stop->diag->at.line);
       test && test != text->wrapper; test = directive_next_condition(text, test))
    EACH (const Token *, token, directive_tested(test)) {
      bool is_defined = macros_definition(project->macros, token->text);
      if (is_defined ? !is_defined_only_by_includers(project, token->text, alone->unit)
                     : macro_belongs_to_platform(token->text))
        return false;
      tests_an_includer |= is_defined;
    }
  return tests_an_includer;
}
