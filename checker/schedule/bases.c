#include "checker/schedule/bases.h"

#include "checker/project/vendors.h"
#include "checker/source/graph.h"

/* A base that shows an error without the pragma is not used. */
static bool only_silences(const Directive *pragma) {
  return pragma->count > 2 && token_is(pragma->tokens + 1, "diagnostic") &&
         str_in(pragma->tokens[2].text, "push ignored");
}

static bool changes_nothing(const Directive *directive) {
  if (directive->kind == DIRECTIVE_PRAGMA)
    return str_in(directive->name, "once") || directive_mentions(directive, str("system_header")) ||
           only_silences(directive);
  return directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELSE ||
         directive->kind == DIRECTIVE_ENDIF || str_in(directive->keyword, "warning");
}

static bool is_standard(const Directive *include) {
  return list_has(vendor_standard_headers(), include->name);
}

/* A macro that no text of the project's names, and no outside header tests or could take for its
 * own. */
static bool ignores_macro(const Project *project, Replay *replay, Str path, Str macro) {
  if (project_owns(project, path))
    return !text_mentions(text_get(path), macro);
  return strchr(macro, '_') && !g_ascii_islower(*macro) && !replay_tests(replay, path, macro);
}

/* The unit's declarations must be read in its own parse, and what it defines ahead of the include
   must mean nothing to it. */
static bool leaves_alone(const Project *project, Replay *replay, Str base, const Unit *unit,
                         const List *defined) {
  EACH (Str, path, replay_closure(replay, base)) {
    if (path == unit->path || (unit->kind == UNIT_HEADER && list_has(unit->focus, path) &&
                               text_is_guarded(text_get(path))))
      return false;
    EACH (Str, macro, defined)
      if (macro == text_get(unit->path)->guard ? replay_tests(replay, path, macro)
                                               : !ignores_macro(project, replay, path, macro))
        return false;
  }
  return true;
}

/* A kernel name written as <class K> is judged against all that is declared later. */
static bool declares_kernel_names(Str path) {
  Text *text = text_get(path);
  if (!str_contains_any(text->bytes, "single_task parallel_for nd_launch"))
    return false;
  for (const Token *token = text_code(text);
       token->kind && token[1].kind && token[2].kind && token[3].kind; token++)
    if (!token_is(token, "template") && str_in(token[1].text, "< (") &&
        str_in(token[2].text, "class struct"))
      return true;
  EACH (const Directive *, define, text->directives)
    if (define->kind == DIRECTIVE_DEFINE && directive_mentions(define, str("class")) &&
        !directive_mentions(define, str("template")))
      return true;
  return false;
}

static bool reaches_kernel_names(const Unit *unit) {
  static Map *known;
  map_once(&known);
  EACH (Str, path, unit->own_files) {
    if (!map_has(known, path))
      map_set(known, path, declares_kernel_names(path) ? path : NULL);
    if (map_get(known, path))
      return true;
  }
  return false;
}

static Unit *as_base(const Project *project, Replay *replay, Str path, const Unit *unit,
                     const List *defined) {
  Unit *base = project_unit(project, path);
  bool fits = base && base->kind == UNIT_HEADER && base->operand && !base->is_private &&
              base->flags == unit->flags && !list_length(base->required) &&
              !list_length(base->after) && text_is_guarded(text_get(path)) &&
              !reaches_kernel_names(base);
  return fits && replay_weight(replay, path) >= BASE_LEAST_WEIGHT &&
                 leaves_alone(project, replay, path, unit, defined)
             ? base
             : NULL;
}

static bool keeps_meaning(Replay *replay, const List *leading, guint index) {
  g_autoptr(GPtrArray) written = g_ptr_array_new(), moved = g_ptr_array_new();
  list_add(moved, leading->pdata[index]);
  for (guint i = 0; i <= index; i++) {
    if (replay_is_opaque(replay, leading->pdata[i]))
      return false;
    list_add(written, leading->pdata[i]);
    if (i < index)
      list_add(moved, leading->pdata[i]);
  }
  return replay_signature(replay, written) == replay_signature(replay, moved);
}

static void find_heaviest(const Project *project, Replay *replay, const Unit *unit, guint movable,
                          Bases *bases) {
  enum { ATTEMPTS = 3 };
  guint64 ceiling = G_MAXUINT64;
  for (guint attempt = 0; attempt < ATTEMPTS && !bases->heaviest; attempt++) {
    guint best = 0;
    guint64 most = replay_weight(replay, list_first(bases->leading));
    for (guint i = 1; i < movable; i++) {
      guint64 weight = replay_weight(replay, bases->leading->pdata[i]);
      if (weight > most && weight < ceiling && project_checks(project, bases->leading->pdata[i])) {
        best = i;
        most = weight;
      }
    }
    if (!best)
      return;
    ceiling = most;
    Unit *base = as_base(project, replay, bases->leading->pdata[best], unit, bases->defined);
    if (base && keeps_meaning(replay, bases->leading, best))
      bases->heaviest = base;
  }
}

Bases *bases_find(const Project *project, Replay *replay, const List *search_path,
                  const Unit *unit) {
  Bases *bases = NEW(Bases);
  *bases = (Bases){list_new(), list_new(), list_new(), list_new(), NULL, NULL};
  const Text *text = text_get(unit->path);
  guint movable = 0;
  EACH (const Directive *, directive, text->directives) {
    bool defines = directive->kind == DIRECTIVE_DEFINE && directive->name && !bases->leading->len &&
                   (directive->name == text->guard || !directive_condition(text, directive));
    if (defines)
      list_add(bases->defined, directive->name);
    if (!directive->code_before && (defines || changes_nothing(directive)))
      continue;
    Str target = includes_resolve(text, directive, search_path);
    if (directive->code_before || !target || directive_condition(text, directive) ||
        !str_in(directive->keyword, "include"))
      break;
    const Unit *included = project_unit(project, target);
    bool outside = !project_owns(project, target);
    /* Only what is known to parse alone may be overtaken. */
    if (movable == bases->leading->len &&
        (outside ? is_standard(directive)
                 : included && included->kind == UNIT_HEADER && !included->is_private))
      movable++;
    if (outside && bases->outside->len == bases->leading->len && *directive->tokens->text == '<' &&
        (is_standard(directive) || text_is_guarded(text_get(target))) &&
        leaves_alone(project, replay, target, unit, bases->defined))
      list_add(bases->outside, str_f("<%s>", directive->name));
    list_add(bases->leading, target);
    list_add(bases->names, directive->name);
  }
  if (!bases->leading->len)
    return bases;
  bases->first = as_base(project, replay, list_first(bases->leading), unit, bases->defined);
  if (unit->kind == UNIT_HEADER)
    find_heaviest(project, replay, unit, movable, bases);
  return bases;
}
