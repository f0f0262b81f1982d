#include "checker/project/toolchain/toolchain.h"
#include "checker/project/tree/guards.h"
#include "checker/source/graph.h"
#include "rules/common/faults.h"

static bool includes_next(const Text *text) {
  EACH (const Directive *, directive, text->directives)
    if (str_in(directive->keyword, "include_next"))
      return true;
  return false;
}

/* Copies may differ in comments and line ends. */
static bool says_the_same(Text *a, Text *b) {
  if (a->code_count != b->code_count || a->directives->len != b->directives->len)
    return false;
  EACH (const Directive *, one, a->directives)
    if (!directives_equal(one, b->directives->pdata[one_index]))
      return false;
  for (guint i = 0; i < a->code_count; i++)
    if (text_code(a)[i].text != text_code(b)[i].text)
      return false;
  return true;
}

static bool branch_includes(const Project *project, const Text *text, const Directive *branch,
                            Str path) {
  const Unit *unit = project_unit(project, text->path);
  const List *folders = toolchain_search_path(project->toolchain, unit ? unit->flags : NULL);
  EACH (const Directive *, include, text->directives)
    if (include->line > branch->line && include->line < branch->end_line &&
        graph_target(text, include, folders) == path)
      return true;
  return false;
}

/* Whether some file includes `a` in one branch, and `b` in a later one of the same conditional. */
static bool falls_back(const Project *project, Str a, Str b) {
  EACH (Str, path, map_keys(project->files))
    EACH (const Directive *, later, text_get(path)->directives) {
      if (later->kind != DIRECTIVE_ELSE || !branch_includes(project, text_get(path), later, b))
        continue;
      for (const Directive *branch = later->earlier; branch; branch = branch->earlier)
        if (branch_includes(project, text_get(path), branch, a))
          return true;
    }
  return false;
}

static bool are_ports(const Evidence *evidence, const Unit *a, const Unit *b) {
  return a && b &&
         languages_are_ports(subject_of(evidence, a)->language, subject_of(evidence, b)->language);
}

static bool collides(const Evidence *evidence, Text *a, Text *b) {
  const Project *project = evidence->project;
  return !are_ports(evidence, project_unit(project, a->path), project_unit(project, b->path)) &&
         !includes_next(a) && !includes_next(b) && !says_the_same(a, b) &&
         !falls_back(project, a->path, b->path) && !falls_back(project, b->path, a->path) &&
         !units_kept_apart(project, project_unit(project, a->path), project_unit(project, b->path));
}

static Str propose_guard(const Project *project, Str path) {
  char *name = g_ascii_strup(project_spell(project, path), -1);
  return str_take(g_strcanon(name, G_CSET_A_2_Z G_CSET_DIGITS, '_'));
}

/* The file whose name the guard resembles least is the one that copied it. */
static Str likely_copier(const Project *project, const List *files, Str guard) {
  Str copier = NULL;
  guint most = 0;
  EACH (Str, path, files) {
    guint distance = str_distance(guard, propose_guard(project, path));
    if (project_checks(project, path) && distance >= most) {
      most = distance;
      copier = path;
    }
  }
  return copier;
}

static Place guard_place(Str path) {
  return directive_place(text_get(path), text_get(path)->wrapper);
}

static Finding *report(const Evidence *evidence, List *findings, const List *files) {
  const Project *project = evidence->project;
  Str guard = text_get(list_first(files))->guard, copier = likely_copier(project, files, guard);
  Str other = files->pdata[list_first(files) == copier];
  Finding *finding = finding_add(
      findings, guard_place(copier), guard,
      str_f("%s and %s share the include guard '%s', so whichever comes second is skipped",
            project_spell(project, copier), project_spell(project, other), guard));
  EACH (Str, path, files) {
    finding_relate(finding, guard_place(path), str_f("'%s' guards this header too", guard));
    if (project_checks(project, path)) {
      finding_mark(finding, guard_place(path), guard);
      finding_part(finding,
                   (Part){.at = guard_place(path),
                          .name = guard,
                          .message = str_f("%s has the guard too", project_spell(project, path)),
                          .entity = guard},
                   NULL);
      list_add(finding->affected, path);
    }
  }
  Str proposal = propose_guard(project, copier);
  finding->help = str_f("give %s a guard of its own, such as %s%s", project_spell(project, copier),
                        proposal, proposal == guard ? "_2" : "");
  list_add(finding->words, guard);
  list_add_all(finding->includes,
               list_of(project_spell(project, other), project_spell(project, copier), NULL));
  EACH (const Fault *, fault, faults_for(evidence, &rule_guard_collision))
    if (list_has(files, fault->at.file))
      fault_attach(evidence, finding, fault);
  return finding;
}

/* Whether the files are one of the project's and outside ones, all with one name. The first may
   then be another version of those, which is meant to keep them out. */
static bool may_be_a_copy(const Project *project, const List *files) {
  guint checked = 0;
  EACH (Str, path, files) {
    if (strcmp(path_name(path), path_name(list_first(files))) != 0)
      return false;
    checked += project_checks(project, path);
  }
  return checked == 1;
}

static bool made_one_vanish(const Evidence *evidence, const List *group) {
  EACH (const Fault *, fault, faults_for(evidence, &rule_guard_collision))
    if (list_has(group, fault->at.file))
      return true;
  return false;
}

static void check(const Evidence *evidence, List *findings) {
  const Project *project = evidence->project;
  EACH (const List *, group, guards_shared(evidence->project, evidence->outside)) {
    List *files = list_new();
    EACH (Str, a, group)
      EACH (Str, b, group)
        if (a_index < b_index && project_checks(project, a) && project_original(project, a) == a &&
            project_original(project, b) == b && collides(evidence, text_get(a), text_get(b))) {
          list_add_once(files, a);
          list_add_once(files, b);
        }
    if (made_one_vanish(evidence, group)) {
      report(evidence, findings, group);
    } else if (files->len) {
      Finding *finding = report(evidence, findings, files);
      finding->is_note = may_be_a_copy(project, files);
      if (finding->is_note)
        finding->help =
            str_f("it may be meant as another version of that header; if not, %s", finding->help);
    }
  }
}

const Rule rule_guard_collision = {
    {"guard-collision", SEVERITY_ERROR, "Two different headers share an include guard.",
     "A header that was started as a copy of another often keeps its guard. Each compiles\n"
     "alone. Together, the second is skipped without a word, and the user is told that a name\n"
     "is missing from a header that plainly declares it.\n"
     "\n"
     "Give each header a guard made from its path, or use `#pragma once`. Copies of one header\n"
     "are fine. So are wrappers that use `#include_next`, and files that an `#if`\n"
     "chooses between. For other alternatives, use `never-with` in the configuration.\n"
     "A header with the name and the guard of an outside one gives only a note.\n"},
    0,
    check};
