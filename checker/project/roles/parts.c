#include "checker/project/roles/parts.h"

#include "checker/project/roles/inclusions.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/source/graph.h"

typedef struct {
  const Project *project;
  const List *folders;
  const Map *inclusions;
} Survey;

/* It has no code, and takes back macros or pragmas while it defines none. */
static bool only_undoes(const Text *text) {
  bool undoes = false;
  EACH (const Directive *, directive, text->directives) {
    if (directive->kind == DIRECTIVE_DEFINE && directive->name != text->guard)
      return false;
    undoes |= directive->kind == DIRECTIVE_UNDEF ||
              (directive->kind == DIRECTIVE_PRAGMA &&
               (directive_mentions(directive, str("pop")) || str_in(directive->name, "pop_macro")));
  }
  return undoes && !text->code_count;
}

/* It opens a brace that it does not close, or the reverse, whichever way its conditionals fall. */
static bool is_unbalanced(Text *text) {
  guint opened = 0, closed = 0;
  for (const Token *token = text_code(text); token->kind; token++) {
    opened += token_is(token, "{");
    closed += token_is(token, "}");
  }
  return !opened != !closed;
}

static bool closes(Text *text) {
  return only_undoes(text) || (is_unbalanced(text) && token_is(text_code(text), "}"));
}

/* The shipped files that the includer includes later on, with code in between. */
static List *included_after(const Survey *survey, const Inclusion *opening) {
  List *paths = list_new();
  EACH (const Directive *, directive, opening->text->directives) {
    Str target = graph_target(opening->text, directive, survey->folders);
    if (directive->code_before > opening->directive->code_before &&
        project_ships(survey->project, target))
      list_add(paths, target);
  }
  return paths;
}

static bool is_closed_later(const Survey *survey, const Inclusion *opening) {
  EACH (Str, path, included_after(survey, opening))
    if (closes(text_get(path)))
      return true;
  return false;
}

static bool is_opening_bracket(const Survey *survey, Text *text, const List *inclusions) {
  if (!is_unbalanced(text) && (text_is_guarded(text) || text->code_count))
    return false;
  EACH (const Inclusion *, each, inclusions)
    if (!is_closed_later(survey, each))
      return false;
  return true;
}

/* The last unguarded file among those. */
static Str closer_after(const Survey *survey, const Inclusion *opening) {
  Str closer = NULL;
  EACH (Str, path, included_after(survey, opening))
    if (!text_is_guarded(text_get(path)))
      closer = path;
  return closer;
}

/* Two unguarded files that several headers put around their code, and none has singly. */
static Map *find_bracket_pairs(const Survey *survey) {
  Map *brackets = map_new();
  EACH (Str, path, map_keys(survey->inclusions)) {
    const List *inclusions = map_get(survey->inclusions, path);
    if (inclusions->len < 2 || text_is_guarded(text_get(path)))
      continue;
    Str closer = closer_after(survey, list_first(inclusions));
    bool is_pair = closer && closer != path &&
                   list_length(map_get(survey->inclusions, closer)) == inclusions->len;
    EACH (const Inclusion *, each, inclusions)
      is_pair = is_pair && closer_after(survey, each) == closer;
    if (is_pair) {
      map_add(brackets, path);
      map_add(brackets, closer);
    }
  }
  return brackets;
}

static bool is_sometimes_inline(const MacroIndex *macros, Str name) {
  bool with = false, without = false;
  EACH (const MacroSite *, site, macros_get(macros, name)->changes) {
    if (directive_mentions(site->directive, str("inline")))
      with = true;
    else if (site->directive->kind == DIRECTIVE_DEFINE)
      without = true;
  }
  return with && without;
}

/* A library that can also be compiled apart includes its bodies last, and only where they are
 * inline. */
static bool holds_bodies(const Survey *survey, const Unit *unit, const List *inclusions) {
  bool completes_includer = false;
  EACH (const Inclusion *, each, inclusions) {
    if (!directive_condition(each->text, each->directive) ||
        each->directive->code_before != each->text->code_count)
      return false;
    completes_includer |= each->text->code_count && list_has(unit->own_files, each->text->path);
  }
  if (!completes_includer)
    return false;
  for (const Token *token = text_code(text_get(unit->path)); token->kind; token++)
    if (token->kind == TOKEN_WORD && is_sometimes_inline(survey->project->macros, token->text))
      return true;
  return false;
}

Map *parts_by_shape(const Project *project, const Map *all_inclusions) {
  Survey survey = {.project = project,
                   .folders = toolchain_search_path(project->toolchain, NULL),
                   .inclusions = all_inclusions};
  const Map *brackets = find_bracket_pairs(&survey);
  Map *reasons = map_new();
  EACH (const Unit *, unit, project->units) {
    const List *inclusions = map_get(all_inclusions, unit->path);
    Text *text = text_get(unit->path);
    if (!inclusions)
      continue;
    if (map_has(brackets, unit->path) || closes(text) ||
        is_opening_bracket(&survey, text, inclusions))
      map_set(reasons, unit, str("they only open or close a stretch of another header"));
    else if (holds_bodies(&survey, unit, inclusions))
      map_set(reasons, unit, str("bodies for a header-only build"));
  }
  return reasons;
}
