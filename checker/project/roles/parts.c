#include "checker/project/roles/parts.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/roles/shapes.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/source/branches.h"
#include "checker/source/graph.h"

/* An #include of a header, in a file of the project's. */
typedef struct {
  Text *text;
  const Directive *directive;
} Inclusion;

typedef struct {
  const Project *project;
  const List *folders;
  Map *inclusions; /* by the included file */
  const Map *brackets;
} Survey;

static bool includes_something(const Text *text) {
  EACH (const Directive *, directive, text->directives)
    if (directive->kind == DIRECTIVE_INCLUDE && graph_target(text, directive, NULL) != text->path)
      return true;
  return false;
}

static bool is_fragment(const Survey *survey, const Unit *unit, const List *inclusions) {
  if (includes_something(text_get(unit->path)) ||
      list_has(survey->project->checked_paths, unit->path))
    return false;
  EACH (const Inclusion *, each, inclusions)
    if (!macro_scope_holds(each->text, each->directive))
      return false;
  return true;
}

static bool is_bare(const Project *project, Str path) {
  return project_unit(project, path) && text_get(path)->code_count &&
         !text_is_guarded(text_get(path)) && !includes_something(text_get(path));
}

/* One header that is cut into several files, with no guard or include of their own. */
static bool is_section(const Survey *survey, const Unit *unit, const List *inclusions) {
  enum { LEAST_SECTIONS = 3 };
  Text *whole = ((const Inclusion *)list_first(inclusions))->text;
  if (inclusions->len != 1 || !text_is_guarded(whole) || !is_bare(survey->project, unit->path))
    return false;
  guint sections = 0;
  EACH (const Directive *, directive, whole->directives)
    if (is_bare(survey->project, graph_target(whole, directive, survey->folders)) &&
        ++sections == LEAST_SECTIONS)
      return true;
  return false;
}

static bool closes(Text *text) {
  return shape_only_undoes(text) || (shape_is_unbalanced(text) && token_is(text_code(text), "}"));
}

/* Whether the includer has code after it, and then includes a header that closes what is open. */
static bool is_closed_later(const Survey *survey, const Inclusion *opening) {
  EACH (const Directive *, directive, opening->text->directives) {
    Str target = directive->code_before > opening->directive->code_before
                     ? graph_target(opening->text, directive, survey->folders)
                     : NULL;
    if (project_ships(survey->project, target) && closes(text_get(target)))
      return true;
  }
  return false;
}

static bool is_opening_bracket(const Survey *survey, Text *text, const List *inclusions) {
  if (text_is_guarded(text) && !shape_is_unbalanced(text))
    return false;
  bool is_bracket = !text->code_count || shape_is_unbalanced(text);
  EACH (const Inclusion *, each, is_bracket ? inclusions : NULL)
    is_bracket &= is_closed_later(survey, each);
  return is_bracket;
}

/* The unguarded file that is the last of the includer's includes, if code comes between the two. */
static Str closer_after(const Survey *survey, const Inclusion *opening) {
  Str closer = NULL;
  EACH (const Directive *, directive, opening->text->directives) {
    Str target = directive->code_before > opening->directive->code_before
                     ? graph_target(opening->text, directive, survey->folders)
                     : NULL;
    closer = project_ships(survey->project, target) && !text_is_guarded(text_get(target)) ? target
                                                                                          : closer;
  }
  return closer;
}

/* Two unguarded files that several headers put around their code, and none has singly. */
static Map *find_bracket_pairs(const Survey *survey) {
  Map *brackets = map_new();
  EACH (Str, path, map_keys(survey->inclusions)) {
    const List *inclusions = map_get(survey->inclusions, path);
    Str closer = inclusions->len > 1 && !text_is_guarded(text_get(path))
                     ? closer_after(survey, list_first(inclusions))
                     : NULL;
    bool is_pair = closer && closer != path &&
                   list_length(map_get(survey->inclusions, closer)) == inclusions->len;
    EACH (const Inclusion *, each, is_pair ? inclusions : NULL)
      is_pair &= closer_after(survey, each) == closer;
    EACH (Str, bracket, is_pair ? list_of(path, closer, NULL) : NULL)
      map_add(brackets, bracket);
  }
  return brackets;
}

/* The macros that it calls are its includers' to define, and no other header's. */
static bool is_macro_list(const Survey *survey, const Unit *unit) {
  const List *names = shape_called_names(text_get(unit->path));
  EACH (Str, name, names) {
    EACH (const MacroSite *, site, macros_get(survey->project->macros, name)->changes) {
      const Unit *definer = project_unit(survey->project, site->text->path);
      if (site->directive->kind == DIRECTIVE_DEFINE && definer &&
          (definer == unit || !list_has(definer->own_files, unit->path)))
        return false;
    }
    if (*name == '_' || str_in(name, "static_assert asm"))
      return false;
  }
  return names && !includes_something(text_get(unit->path));
}

static bool is_sometimes_inline(const MacroIndex *macros, Str name) {
  bool with = false, without = false;
  EACH (const MacroSite *, site, macros_get(macros, name)->changes)
    if (site->directive->kind == DIRECTIVE_DEFINE)
      *(directive_mentions(site->directive, str("inline")) ? &with : &without) = true;
  return with && without;
}

/* A library that can also be compiled apart includes its bodies last, and only where they are
 * inline. */
static bool holds_bodies(const Survey *survey, const Unit *unit, const List *inclusions) {
  bool is_last = false;
  EACH (const Inclusion *, each, inclusions) {
    const Unit *includer = project_unit(survey->project, each->text->path);
    if (includer && includer->kind == UNIT_SOURCE)
      continue;
    if (!directive_condition(each->text, each->directive) ||
        each->directive->code_before != each->text->code_count)
      return false;
    is_last |= each->text->code_count && list_has(unit->own_files, each->text->path);
  }
  for (const Token *token = is_last ? text_code(text_get(unit->path)) : NULL; token && token->kind;
       token++)
    if (token->kind == TOKEN_WORD && is_sometimes_inline(survey->project->macros, token->text))
      return true;
  return false;
}

static bool is_set_by_user(const Project *project, const Unit *unit, Str name) {
  EACH (Str, define,
        list_concat(unit->required,
                    flags_defined(list_concat(unit->flags, project->settings->flags))))
    if (define_name(define) == name)
      return true;
  return false;
}

static bool is_set_by_includer(const Project *project, const Unit *unit, Str name) {
  EACH (const MacroSite *, site, macros_get(project->macros, name)->changes) {
    const Unit *definer = project_unit(project, site->text->path);
    if (site->directive->kind == DIRECTIVE_DEFINE && definer && definer != unit &&
        definer->kind == UNIT_HEADER && list_has(definer->own_files, unit->path))
      return true;
  }
  return false;
}

/* Before all else, it stops unless it has a macro that one of its includers defines. */
static bool asks_for_key(const Project *project, const Unit *unit) {
  const Text *text = text_get(unit->path);
  EACH (const Directive *, directive, unit->after->len ? NULL : text->directives) {
    if (directive->kind == DIRECTIVE_INCLUDE ||
        (directive->kind == DIRECTIVE_DEFINE && directive->name != text->guard))
      return false;
    bool has_key = false, is_open = false;
    EACH (Str, name, shape_demanded_macros(text, directive)) {
      has_key |= is_set_by_includer(project, unit, name);
      is_open |= is_set_by_user(project, unit, name);
    }
    if (has_key && !is_open)
      return true;
  }
  return false;
}

static const char *guess(const Survey *survey, const Unit *unit) {
  const List *inclusions = map_get(survey->inclusions, unit->path);
  Text *text = text_get(unit->path);
  if ((inclusions || !list_has(survey->project->checked_paths, unit->path)) &&
      is_macro_list(survey, unit))
    return "lists for a macro that their includers define";
  if (!inclusions)
    return NULL;
  if (asks_for_key(survey->project, unit))
    return PART_WITH_KEY;
  if (is_fragment(survey, unit, inclusions))
    return "included only inside a namespace or a type";
  if (is_section(survey, unit, inclusions))
    return "sections of one header, with no guard or include of their own";
  if (map_has(survey->brackets, unit->path) || closes(text) ||
      is_opening_bracket(survey, text, inclusions))
    return "they only open or close a stretch of another header";
  return holds_bodies(survey, unit, inclusions) ? "bodies for a header-only build" : NULL;
}

static bool is_for_some_systems(const List *inclusions) {
  EACH (const Inclusion *, each, inclusions)
    if (!macro_decides_branch(each->text, directive_condition(each->text, each->directive),
                              macro_names_a_system))
      return false;
  return inclusions;
}

void parts_find(Project *project) {
  Survey survey = {project, toolchain_search_path(project->toolchain, NULL), map_new(), NULL};
  EACH (Str, path, map_keys(project->macros->files))
    EACH (const Directive *, directive, text_get(path)->directives) {
      Inclusion inclusion = {text_get(path), directive};
      Str target = graph_target(inclusion.text, directive, survey.folders);
      if (project_unit(project, target) && target != path)
        list_add(map_list(survey.inclusions, target), COPY(inclusion));
    }
  survey.brackets = find_bracket_pairs(&survey);
  EACH (Unit *, unit, project->units) {
    unit->is_for_some_systems = is_for_some_systems(map_get(survey.inclusions, unit->path));
    if (unit->kind == UNIT_HEADER && unit->stated_role != STATED_PUBLIC)
      unit->part_reason =
          str(unit->stated_role ? "internal, by the configuration" : guess(&survey, unit));
  }
}
