#include "rules/common/includes.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/install.h"
#include "checker/source/graph.h"

/* The file that the operand names on the search path, or NULL. */
static Str find_header(const Project *project, Str operand) {
  return graph_find(str_n(operand + 1, strlen(operand) - 2),
                    toolchain_search_path(project->toolchain, NULL));
}

/* The innermost include root that holds the file, or NULL. */
static Str root_of(const Project *project, Str path) {
  Str found = project_checks(project, path) ? map_get(project->files, path) : path, best = NULL;
  EACH (Str, root, project->roots)
    if (path_below(found, root) && (!best || path_below(root, best)))
      best = root;
  return best;
}

static bool is_public_folder(Str folder) {
  return folder && convention_matches(CONVENTION_PUBLIC_FOLDER, path_name(folder));
}

/* This form is found whatever the search path is. */
static Str spell_relative(Str file, Str path) {
  Str up = str(""), folder = path_folder(file);
  for (; !path_below(path, folder); folder = path_folder(folder))
    up = str_f("%s../", up);
  return str_f("\"%s%s\"", up, path_below(path, folder));
}

/* As `model` names the headers of that root. NULL if it includes none of them. */
static Str spell_like(const Project *project, const Text *model, Str file, Str path) {
  const List *folders = toolchain_search_path(project->toolchain, NULL);
  EACH (const Directive *, include, model->directives) {
    Str target = graph_target(model, include, folders);
    if (!project_checks(project, target) || root_of(project, target) != root_of(project, path))
      continue;
    if (*include->tokens->text == '<')
      return str_f("<%s>", project_spell(project, path));
    if (text_find_in(path_folder(model->path), include->name) == target)
      return spell_relative(file, path);
    return str_f("\"%s\"", project_spell(project, path));
  }
  return NULL;
}

static bool leads_to(const Project *project, Str file, Str operand, Str path) {
  Str name = str_n(operand + 1, strlen(operand) - 2);
  Str beside = *operand == '"' ? text_find_in(path_folder(file), name) : NULL;
  return path == (beside ? beside : find_header(project, operand));
}

Str includes_spell(const Project *project, Str file, Str operand) {
  Str path = find_header(project, operand);
  if (!project_checks(project, path))
    return operand;
  Str spelled = spell_like(project, text_get(file), file, path);
  EACH (Str, other, map_keys(project->files))
    if (!spelled && path_folder(other) == path_folder(file))
      spelled = spell_like(project, text_get(other), file, path);
  /* Those who include <lib/a.h> find <lib/b.h> too. Any other root may be only hdrcheck's guess. */
  Str root = root_of(project, path);
  if (!spelled && is_public_folder(root) && root == root_of(project, file) &&
      root != path_folder(file))
    spelled = operand;
  return spelled && leads_to(project, file, spelled, path) ? spelled : spell_relative(file, path);
}

/* Whether all who can include the file can be taken to have the header too. */
static bool is_within_reach(const Project *project, Str file, Str header) {
  Str root = root_of(project, header);
  if (root == root_of(project, file) || is_public_folder(root))
    return true;
  const List *folders = toolchain_search_path(project->toolchain, NULL);
  EACH (Str, reached, project_sure_reach(project, file, folders))
    if (root && root_of(project, reached) == root)
      return true;
  return false;
}

/* What makes the header one that the file may not include, or NULL. */
static const char *find_objection(const Evidence *evidence, Str file, Str header) {
  const Project *project = evidence->project;
  if (!project_ships(project, header))
    return NULL;
  const Unit *unit = project_unit(project, header);
  if (project_excludes(project, header))
    return "is excluded";
  if (!unit || unit->stated_role == STATED_PART || subject_of(evidence, unit)->role == ROLE_PART)
    return "is no public header";
  if (!is_within_reach(project, file, header))
    return "is outside the file's include root";
  if (project->install && map_has(project->install->copies, file) &&
      !map_has(project->install->copies, header))
    return "is not installed";
  if (list_has(project_sure_reach(project, header, toolchain_search_path(project->toolchain, NULL)),
               file))
    return "includes this file itself";
  return NULL;
}

void lacks_add(List *lacks, Str operand, const Compilation *compilation, Place at) {
  Lack *same = NULL;
  EACH (Lack *, lack, lacks)
    if (lack->operand == operand)
      same = lack;
  if (!same) {
    Lack lack = {
        .operand = operand, .compilation = compilation, .first = at.line, .branches = list_new()};
    same = COPY(lack);
    list_add(lacks, same);
  }
  same->first = MIN(same->first, at.line);
  list_add_once(same->branches, text_branch_at(text_get(at.file), at.line));
}

/* Includes that go to one place are one edit, with one set of conditions and blank lines. */
static List *make_edits(Str file, const List *places, const List *operands) {
  List *edits = list_new();
  Map *seen = map_new();
  EACH (const IncludePlace *, place, places) {
    Str lines = str("");
    EACH (const IncludePlace *, other, places)
      if (other->line == place->line && other->before == place->before)
        lines = str_f("%s%s%s%s", lines, other->keyword, (Str)operands->pdata[other_index],
                      other->line_end);
    Fix fix = {.at = {.file = file, .line = place->line, .column = 1},
               .replacement = str_f("%s%s%s", place->before, lines, place->after)};
    if (map_add(seen, fix.replacement))
      list_add(edits, COPY(fix));
  }
  return edits;
}

void includes_propose(const Evidence *evidence, Finding *finding, const List *lacks) {
  const Project *project = evidence->project;
  Str file = finding->at.file;
  List *places = list_new(), *operands = list_new();
  EACH (const Lack *, lack, lacks) {
    Str header = find_header(project, lack->operand);
    const char *objection = find_objection(evidence, file, header);
    if (objection) {
      finding_refuse_fix(finding, str_f("%s has what is missing, but %s",
                                        project_show(project, header), objection));
      return;
    }
    Str operand = includes_spell(project, file, lack->operand);
    IncludePlace place = include_place_find(evidence, text_get(file), lack, header);
    if (place.obstacle) {
      finding_refuse_fix(finding, str_f("%s has no safe place: %s", operand, place.obstacle));
      return;
    }
    list_add(places, COPY(place));
    list_add(operands, operand);
  }
  finding->edits = make_edits(file, places, operands);
}

/* The fault stands at the first line that misses the name. The include must serve the others too.
 */
static void add_lacks(List *lacks, const Fault *fault) {
  lacks_add(lacks, fault->provider, fault->compilation, fault->at);
  EACH (const Error *, error, fault->compilation->errors)
    if (error->name == fault->name && error->diag->at.file == fault->at.file)
      lacks_add(lacks, fault->provider, fault->compilation, error->diag->at);
}

void includes_advise(const Evidence *evidence, Finding *finding) {
  List *lacks = list_new(), *operands = list_new(), *names = list_new();
  EACH (const Fault *, fault, finding->causes) {
    if (!fault->provider || fault->at.file != finding->at.file)
      continue;
    add_lacks(lacks, fault);
    list_add_once(names, str_f("'%s'", fault->name));
    list_add_once(operands, includes_spell(evidence->project, fault->at.file, fault->provider));
  }
  if (!lacks->len) {
    finding_refuse_fix(finding, str("no header was found whose #include would mend it"));
    return;
  }
  includes_propose(evidence, finding, lacks);
  Str rest = finding->fault->provider ? "" : str_f("; and %s", finding->help);
  finding->help =
      str_f("add #include %s to %s: %s %s%s", list_join(operands, ", "),
            project_spell(evidence->project, finding->at.file),
            operands->len > 1 ? "they declare" : "it declares", list_join(names, ", "), rest);
}
