#include "checker/gate/suppressions.h"

#include "checker/project/tree/units.h"
#include "rules/rule.h"

#define MARKER "hdrcheck:"

struct Suppressions {
  const Project *project;
  Map *by_file;
};

static void add_named(List *found, const char *words, Suppression model) {
  const char *close = *words == '[' ? strchr(words, ']') : NULL;
  List *names = close ? list_split(str_n(words + 1, close - words - 1), ",") : NULL;
  EACH (Str, name, names) {
    model.rule = str_take(g_strstrip(g_strdup(name)));
    list_add(found, COPY(model));
  }
  if (!list_length(names))
    list_add(found, COPY(model));
}

static void read_comment(Text *text, const Token *comment, bool follows_code, List *found) {
  g_autofree char *body = g_strndup(text->bytes + comment->offset, comment->length);
  const char *words = body + strspn(body, "/*!< \t\r\n");
  if (!g_str_has_prefix(words, MARKER))
    return;
  words += strlen(MARKER) + strspn(words + strlen(MARKER), " \t");
  if (!g_str_has_prefix(words, "ignore"))
    return;
  long last = comment->line;
  for (const char *at = body; *at; at++)
    last += *at == '\n';
  const char *rest = text->bytes + comment->offset + comment->length;
  bool ends_line = strchr("\r\n", rest[strspn(rest, " \t")]);
  /* After code it is for that code alone, so that it cannot excuse the next line by accident. */
  Suppression model = {.at = text_place(text, comment),
                       .first = comment->line,
                       .last = last + (!follows_code && ends_line)};
  if (g_str_has_prefix(words, "ignore-file")) {
    model.first = 0;
    model.last = G_MAXLONG;
  }
  add_named(found, words + strlen(model.first ? "ignore" : "ignore-file"), model);
}

List *suppressions_scan(Text *text) {
  List *found = list_new();
  Lexer lexer = lexer_new(strstr(text->bytes, MARKER) ? text->bytes : "");
  guint code_line = 0;
  for (Token token; (token = lexer_next(&lexer)).kind;) {
    if (token.kind != TOKEN_COMMENT) {
      code_line = token.line;
      continue;
    }
    /* Comments for several rules may stand one above the other. */
    guint before = found->len;
    read_comment(text, &token, code_line == token.line, found);
    for (guint i = before; found->len > before && i-- > 0;) {
      Suppression *above = found->pdata[i];
      if (above->last != token.line || code_line >= above->first)
        break;
      above->last = ((Suppression *)list_last(found))->first
                        ? ((Suppression *)list_last(found))->last
                        : token.line + 1;
    }
  }
  return found;
}

Suppressions *suppressions_new(const Project *project) {
  Suppressions suppressions = {.project = project, .by_file = map_new()};
  return COPY(suppressions);
}

static const List *in_file(Suppressions *suppressions, Str path) {
  if (!map_has(suppressions->by_file, path))
    map_set(suppressions->by_file, path, suppressions_scan(text_get(path)));
  return map_get(suppressions->by_file, path);
}

/* A comment for one line answers for one other file, so that it accepts no new victim or culprit.
   `other_file` is the one that the part involves besides that of `at`, if any. */
static bool excuse_at(Suppressions *suppressions, Str rule, Place at, Str other_file) {
  if (!project_ships(suppressions->project, at.file))
    return false;
  bool excused = false;
  other_file = other_file == at.file ? NULL : other_file;
  EACH (Suppression *, each, in_file(suppressions, at.file)) {
    if (each->rule != rule || at.line < each->first || at.line > each->last)
      continue;
    each->used = true;
    if (each->first && !each->other_file)
      each->other_file = other_file;
    excused |= !each->first || !other_file || each->other_file == other_file;
  }
  return excused;
}

static bool is_at_a_part(const Finding *finding, Place at) {
  EACH (const Part *, part, finding->parts)
    if (part->at.file == at.file && part->at.line == at.line)
      return true;
  return false;
}

/* The other places at which a comment can accept the part. One that the finding only points to,
   such as a note's, stands for the part at the finding's own. */
static List *other_places(const Finding *finding, const Part *part) {
  List *places = list_of(&part->also, NULL);
  EACH (const Part *, side, finding->parts)
    if (part->entity && side->entity == part->entity && side != part)
      list_add(places, &side->at);
  if (finding->parts->len > 1 && place_compare(&part->at, &finding->at) != 0)
    return places;
  list_add(places, &finding->at);
  EACH (const Site *, site, finding->related)
    if (!is_at_a_part(finding, site->at))
      list_add(places, &site->at);
  return places;
}

List *suppressions_leave(Suppressions *suppressions, const Finding *finding) {
  List *open = list_new();
  EACH (const Part *, part, finding->parts) {
    bool excused = excuse_at(suppressions, finding->rule, part->at, part->after);
    EACH (const Place *, place, other_places(finding, part)) {
      Str other_file = place->file == part->at.file ? part->after : part->at.file;
      excused |= excuse_at(suppressions, finding->rule, *place, excused ? NULL : other_file);
    }
    if (!excused)
      list_add(open, part);
  }
  return open;
}

/* The other side of a clash may be in a file that this run left out. */
static bool sees_all_sides(const Evidence *evidence, Str path) {
  const Project *project = evidence->project;
  EACH (Str, root, project->roots)
    if (path_below(path, path_real(root)) &&
        !path_below_any(path_real(root), project->checked_paths) &&
        !project->settings->paths_are_configured)
      return false;
  return !evidence->touched_files && !units_suggest_sets(project)->len;
}

static bool has_sources(const Project *project) {
  EACH (const Unit *, unit, project->units)
    if (unit->kind == UNIT_SOURCE)
      return true;
  return false;
}

static bool would_have_known(const Evidence *evidence, const Suppression *each, bool is_complete) {
  const Project *project = evidence->project;
  const Rule *rule = rule_find(each->rule);
  Text *text = text_get(each->at.file);
  List *guessed = list_new();
  bool may_need_macros = !each->first || text_branch_at(text, each->last);
  EACH (const Feature *, feature, evidence->features)
    if (may_need_macros && text_mentions(text, feature->name))
      list_add_all(guessed, feature->choices);
  if (!rule_is_on(rule, project->settings) || rule == &rule_unused_suppression ||
      (rule->needs && !ledger_covers(evidence->ledger, each->at.file, variant_get(guessed))))
    return false;
  if (rule->needs & NEED_FEATURES && !project->settings->discover && may_need_macros)
    return false;
  if (rule->needs & NEED_LAUNCHES && !has_sources(project) && text_mentions(text, str("template")))
    return false;
  bool spans_files = rule->needs & (NEED_PAIRS | NEED_LAUNCHES) || rule == &rule_guard_collision;
  return !spans_files || (is_complete && sees_all_sides(evidence, each->at.file));
}

static Str complaint(const Evidence *evidence, const Suppression *each, bool is_complete) {
  if (!each->rule)
    return str("this comment names no rule, so it suppresses nothing");
  if (!rule_find(each->rule))
    return str_f("this comment names the unknown rule '%s'; did you mean '%s'?", each->rule,
                 str_nearest(each->rule, rule_ids()));
  return !each->used && would_have_known(evidence, each, is_complete)
             ? str_f("this comment suppresses %s, but there is no such finding here", each->rule)
             : NULL;
}

List *suppressions_stale(Suppressions *suppressions, const Evidence *evidence, bool is_complete) {
  const Project *project = evidence->project;
  List *stale = list_new();
  EACH (Str, path, map_keys(project->files)) {
    if (project_original(project, path) != path || !evidence_in_scope(evidence, path))
      continue;
    EACH (const Suppression *, each, in_file(suppressions, path)) {
      Site site = {.at = each->at,
                   .message = complaint(evidence, each, is_complete),
                   .name = each->rule ? each->rule : ""};
      if (site.message)
        list_add(stale, COPY(site));
    }
  }
  return stale;
}
