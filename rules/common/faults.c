#include "rules/common/faults.h"

#include "checker/source/text.h"

enum { RELATED_LIMIT = 10 };

List *faults_for(const Evidence *evidence, const Rule *rule) {
  List *faults = list_new();
  EACH (const Fault *, fault, evidence->faults)
    if (strcmp(fault_rule(fault), rule->info.id) == 0)
      list_add(faults, fault);
  return faults;
}

Str scene_header(const Evidence *evidence, const Scene *scene, guint index) {
  return project_spell(evidence->project, ((const Unit *)scene->units->pdata[index])->path);
}

Str scene_condition(const Scene *scene) {
  bool foreign = false;
  EACH (const Unit *, unit, scene->units)
    foreign |= unit->kind != UNIT_VENDOR && unit->language != scene->language;
  return str_f("%s%s", foreign ? str_f(" as %s", language_title(scene->language)) : "",
               list_length(scene->defines)
                   ? str_f(" with %s defined", list_join(scene->defines, " and "))
                   : "");
}

void fault_attach(const Evidence *evidence, Finding *finding, const Fault *fault) {
  EACH (const Unit *, unit, fault->affected)
    list_add_once(finding->affected, unit->path);
  if (finding->job)
    return;
  finding->fault = fault;
  finding->job = fault->scene.job;
  if (!finding->includes->len)
    finding_trigger(finding, evidence->project, &fault->scene);
  finding->is_guess = scene_guesses(evidence->project, &fault->scene) > 1;
  if (fault->diag->option)
    finding->reproduce_flag = str_f("-Werror=%s%s", fault->diag->option + strlen("-W"),
                                    fault->diag->in_system_header ? " -Wsystem-headers" : "");
}

static Finding *begin(const Evidence *evidence, List *findings, const Fault *fault, Str message) {
  Finding *finding = finding_add(findings, fault->at, NULL, message);
  g_ptr_array_set_size(finding->marks, 0);
  fault_attach(evidence, finding, fault);
  return finding;
}

Finding *fault_finding(const Evidence *evidence, List *findings, const Fault *fault, Str message) {
  Finding *finding = begin(evidence, findings, fault, message);
  const Site *first = list_first(fault->errors);
  finding_mark(finding, fault->at, fault->macro ? fault->macro : first->name, message);
  finding_relate(finding, fault->diag->at, fault->diag->text);
  EACH (const Site *, note, fault->notes)
    finding_relate(finding, note->at, note->message);
  /* Behind a fault that blocks a header, a new error would else pass with the old one. */
  EACH (const Site *, error, fault->errors)
    if (((fault->blocked->len || list_length(fault->scene.defines)) && !fault->macro &&
         !fault->outside_header_missing && error->at.file == fault->at.file) ||
        (!error->follows && !fault->macro && error->at.file != fault->at.file)) {
      finding_mark(finding, error->at, error->name, error->message);
      if (!error->follows && finding->related->len < RELATED_LIMIT)
        finding_relate(finding, error->at, error->message);
    }
  return finding;
}

static List *include_chain(const Facts *facts, Place end) {
  List *chain = list_of(site_new(end, NULL), NULL);
  for (const Entry *entry = facts_entry(facts, end.file); entry && facts_parent(facts, entry);
       entry = facts_parent(facts, entry))
    g_ptr_array_insert(chain, 0,
                       site_new((Place){facts_parent(facts, entry)->path, entry->line, 1}, NULL));
  return chain;
}

static int compare_sites(const void *left, const void *right) {
  return place_compare(&((const Site *)left)->at, &((const Site *)right)->at);
}

static List *clashing_names(const Fault *fault) {
  List *names = list_new();
  EACH (const Site *, error, fault->errors)
    if (!error->follows)
      list_add_once(names, error->name);
  return names;
}

static void mark_clash(const Evidence *evidence, Finding *finding, const Fault *fault) {
  const Project *project = evidence->project;
  List *own = list_new();
  EACH (const Site *, side, list_sort(list_copy(fault->sides), compare_sites))
    if (project_owns(project, side->at.file))
      list_add(own, side);
  Place first = own->len ? ((const Site *)list_first(own))->at : fault->at;
  EACH (Str, name, list_sort_text(clashing_names(fault)))
    finding_mark(finding, first, name, str_f("'%s' clashes too", name));
  EACH (const Site *, side, own)
    if (side_index)
      finding_mark(finding, side->at, str_f("against %s", project_stable_path(project, first.file)),
                   str_f("'%s' is defined here too", side->name));
}

Finding *clash_finding(const Evidence *evidence, List *findings, const Fault *fault,
                       const char *noun, const char *verb) {
  const Project *project = evidence->project;
  List *names = clashing_names(fault);
  Str others = names->len > 1
                   ? str_f(" and %s are", str_count(names->len - 1, str_f("other %s", noun)))
                   : " is";
  Place near = project_owns(project, fault->diag->at.file) ||
                       place_compare(&fault->other, &fault->diag->at) == 0
                   ? fault->at
                   : fault->diag->at;
  Str where =
      !fault->other.file || fault->other.file == near.file
          ? str_f("twice in %s", project_spell(project, near.file ? near.file : fault->at.file))
          : str_f("in %s and in %s", project_spell(project, near.file),
                  project_spell(project, fault->other.file));
  Finding *finding = begin(evidence, findings, fault,
                           str_f("'%s'%s %s %s%s", (Str)list_first(names), others, verb, where,
                                 scene_condition(&fault->scene)));
  mark_clash(evidence, finding, fault);
  finding_relate(finding, fault->other, str("the other definition is here"));
  finding_relate(finding, fault->diag->at, fault->diag->text);
  EACH (const Site *, note, fault->notes)
    finding_relate(finding, note->at, note->message);
  EACH (const Site *, side, list_sort(list_copy(fault->sides), compare_sites))
    if (side->at.file != fault->at.file && side->at.file != fault->other.file &&
        finding->related->len < RELATED_LIMIT)
      finding_relate(finding, side->at, str_f("'%s' is defined here too", side->name));
  EACH (const Site *, error, fault->errors)
    if (!error->follows && error->name != list_first(names) &&
        finding->related->len < RELATED_LIMIT)
      finding_relate(finding, error->at, error->message);
  if (fault->other.file) {
    list_add(finding->chains, include_chain(fault->scene.facts, near));
    list_add(finding->chains, include_chain(fault->scene.facts, fault->other));
  }
  return finding;
}

Str fault_cure(const Evidence *evidence, const Fault *fault) {
  if (!fault->cure)
    return str("");
  Str header = scene_header(evidence, &fault->scene, fault->scene.units->len - 1);
  if (fault->scene.units->len > 1)
    return str_f("with %s defined, the headers compile together; ", fault->cure);
  if (list_length(fault->scene.defines))
    return str_f("with %s defined too, %s compiles; if that is meant, list it under the feature's "
                 "'needs' in .hdrcheck.yaml; else ",
                 fault->cure, header);
  return str_f("with %s defined, %s compiles; if users must define it, stop with an #error that "
               "names it and list it under the header's 'requires' in .hdrcheck.yaml; else ",
               fault->cure, header);
}

Str fault_advice(const Evidence *evidence, const Fault *fault) {
  const Project *project = evidence->project;
  if (fault->macro)
    return str_f("give the macro '%s' a name with the project's prefix, or leave it as it was at "
                 "the end of %s",
                 fault->macro, project_spell(project, fault->at.file));
  if (fault->provider) {
    Str path = *fault->provider == '"'
                   ? path_real(str_n(fault->provider + 1, strlen(fault->provider) - 2))
                   : NULL;
    return str_f("add #include %s to %s: it declares '%s'",
                 path ? str_f("\"%s\"", project_spell(project, path)) : fault->provider,
                 project_spell(project, fault->at.file), fault->name);
  }
  if (fault->outside_header_missing)
    return str_f("if '%s' is installed, pass its folder (hdrcheck PATH -- -I FOLDER, or -p BUILD); "
                 "if the header is for another platform, exclude it",
                 fault->name);
  if (fault->kind == FAULT_MISSING_INCLUDE)
    return str_f("correct the name '%s'; if the build generates that file, pass its folder "
                 "(hdrcheck PATH -- -I FOLDER, or -p BUILD)",
                 fault->name);
  EACH (Str, word,
        fault->kind == FAULT_OTHER ? text_line_words(text_get(fault->at.file), fault->at.line)
                                   : NULL)
    if (str_in(word, "linux unix"))
      return str_f("compilers define the macro '%s' unless the standard is strict: rename it, or "
                   "pass -- -std=c11 -std=c++17",
                   word);
  const Unit *first = list_first(fault->scene.units),
             *owner = project_unit(project, fault->at.file);
  if (fault->kind == FAULT_MISSING_NAME && owner && owner != first &&
      list_has(owner->own_files, first->path))
    return str_f("%s and %s include each other, so one is read before the other is complete; break "
                 "the cycle with a forward declaration",
                 project_spell(project, first->path), project_spell(project, owner->path));
  if (fault->kind == FAULT_MISSING_NAME && fault->name && !str_in(fault->name, "void") &&
      fault->scene.units->len == 1)
    return str_f("include the header that declares '%s', or name it under 'after' in "
                 ".hdrcheck.yaml if users must include it first",
                 fault->name);
  return NULL;
}
