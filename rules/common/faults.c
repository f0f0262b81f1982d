#include "rules/common/faults.h"

#include "checker/ledger/errors.h"
#include "checker/ledger/faults.h"
#include "checker/project/toolchain/sdks.h"
#include "checker/source/outline.h"
#include "rules/common/discovered.h"
#include "rules/common/includes.h"

enum { RELATED_LIMIT = 10 };

bool fault_is_unavailable(const Project *project, const Fault *fault) {
  return project_guesses(project, fault->compilation->configuration->variant) &&
         (fault->kind == FAULT_ERROR_DIRECTIVE || fault->outside_header_missing ||
          fault->diag->detail == DETAIL_FOREIGN_KEYWORD ||
          /* An assertion that fails on another GPU does what #error would. */
          (fault->diag->detail == DETAIL_ASSERTION &&
           fault->compilation->configuration->variant->architecture));
}

/* Whether the report's list of unavailable settings says all that there is to say. */
static bool needs_no_finding(const Project *project, const Fault *fault) {
  return fault_is_unavailable(project, fault) &&
         (fault->kind == FAULT_ERROR_DIRECTIVE || !discovered_doubt(project, fault));
}

static int compare_define_counts(const void *a, const void *b) {
  return COMPARE(((const Fault *)a)->compilation->configuration->variant->count,
                 ((const Fault *)b)->compilation->configuration->variant->count);
}

List *faults_unavailable(const Evidence *evidence) {
  List *all = list_new(), *least = list_new();
  EACH (const Fault *, fault, evidence->faults)
    if (fault_is_unavailable(evidence->project, fault))
      list_add_all(all, fault->sightings);
  EACH (const Fault *, sighting, list_sort(all, compare_define_counts)) {
    bool is_known = false;
    EACH (const Fault *, known, least)
      is_known |= variant_includes(sighting->compilation->configuration->variant,
                                   known->compilation->configuration->variant);
    if (!is_known)
      list_add(least, sighting);
  }
  return least;
}

bool faults_rule_out(const Evidence *evidence, const Unit *unit, const Variant *variant) {
  EACH (const Compilation *, each, subject_of(evidence, unit)->compilations)
    if (each->blocker && each->blocker->kind == FAULT_ERROR_DIRECTIVE &&
        variant_includes(variant, each->configuration->variant) &&
        fault_is_unavailable(evidence->project, each->blocker))
      return true;
  return false;
}

static const char *rule_for(const Fault *fault) {
  bool is_of_platform = fault->compilation->units->len == 1 &&
                        variant_has_platform(fault->compilation->configuration->variant);
  if (is_of_platform && fault->kind == FAULT_REDEFINITION)
    return "target-breakage";
  switch (fault->kind) {
  case FAULT_REENTRY:
    return "missing-guard";
  case FAULT_VANISHED:
    return "guard-collision";
  case FAULT_REDEFINITION:
    return "redefinition";
  case FAULT_MACRO_REDEFINITION:
    return "macro-redefinition";
  case FAULT_DEVICE_CALL:
    return "device-call";
  default:
    if (fault->compilation->units->len > 1)
      return "include-conflict";
    if (is_of_platform)
      return "target-breakage";
    return fault->compilation->configuration->variant->count ? "feature-breakage"
                                                             : "not-self-contained";
  }
}

List *faults_for(const Evidence *evidence, const Rule *rule) {
  List *faults = list_new();
  EACH (const Fault *, fault, evidence->faults)
    if (str_in(rule->info.id, rule_for(fault)) && !needs_no_finding(evidence->project, fault))
      list_add(faults, fault);
  return faults;
}

Str compilation_header(const Evidence *evidence, const Compilation *compilation, guint index) {
  return project_spell(evidence->project, ((const Unit *)compilation->units->pdata[index])->path);
}

Str compilation_condition(const Evidence *evidence, const Compilation *compilation) {
  bool foreign = false;
  EACH (const Unit *, unit, compilation->units)
    foreign |= unit->kind != UNIT_VENDOR &&
               subject_of(evidence, unit)->language != compilation->configuration->language;
  const Variant *target = variant_difference(subject_target(evidence, compilation->unit),
                                             compilation->configuration->variant);
  return str_f("%s%s%s", variant_describe(target),
               foreign && !compilation->configuration->variant->standard
                   ? str_f(" as %s", language_title(compilation->configuration->language))
                   : "",
               variant_describe(compilation->configuration->variant));
}

bool compilation_is_doubtful(const Evidence *evidence, const Compilation *compilation) {
  const Variant *variant = compilation->configuration->variant;
  return project_guesses(evidence->project, variant) > 1 ||
         project_guesses_platform(evidence->project, variant);
}

/* Those under which its header has the same error, or on which the fault was seen. */
static List *platforms_broken(const Evidence *evidence, const Fault *fault) {
  List *broken = list_new(), *shown = list_new();
  EACH (const Fault *, sighting, fault->sightings)
    list_add(shown, sighting->compilation);
  EACH (const Compilation *, each, subject_of(evidence, fault->compilation->unit)->compilations)
    if (errors_have(each->errors, &(Error){.diag = fault->diag, .other = fault->other}))
      list_add(shown, each);
  /* A fault of the default is one of every guessed standard too, which is not worth saying. */
  EACH (const Compilation *, each, shown)
    if (!project_guesses_platform(evidence->project, each->configuration->variant) ||
        project_guesses_platform(evidence->project, fault->compilation->configuration->variant))
      list_add_once(broken, variant_platform(each->configuration->variant));
  return broken;
}

/* Whatever brings in one side of a clash has it too. */
static void add_includers_of_sides(const Evidence *evidence, Finding *finding, const Fault *fault) {
  const Configuration *configuration = fault->compilation->configuration;
  EACH (const Unit *, unit, evidence->project->units) {
    const Compilation *alone =
        alone_nearest(evidence, unit, configuration->language, configuration->variant);
    if (!alone || unit->kind != UNIT_HEADER)
      continue;
    bool has_this = facts_entry(alone->trace, fault->at.file),
         has_other = facts_entry(alone->trace, fault->other.file);
    if (has_this != has_other &&
        project_ships(evidence->project, has_this ? fault->at.file : fault->other.file))
      list_add_once(finding->affected, unit->path);
  }
}

void fault_attach(const Evidence *evidence, Finding *finding, const Fault *fault) {
  EACH (const Unit *, unit, list_concat(fault->affected, fault->compilation->units))
    if (unit->kind != UNIT_VENDOR)
      list_add_once(finding->affected, unit->path);
  if (fault_is_clash(fault) && fault->compilation->units->len > 1)
    add_includers_of_sides(evidence, finding, fault);
  list_add(finding->causes, fault);
  EACH (const Site *, error, fault->errors)
    list_add_once(finding->words, fault->macro ? fault->macro : error->name);
  if (finding->job)
    return;
  finding->fault = fault;
  finding->job = fault->compilation->job;
  if (!finding->includes->len)
    finding_trigger(finding, evidence->project, fault->compilation);
  finding->is_guess = compilation_is_doubtful(evidence, fault->compilation);
  finding->platforms = platforms_broken(evidence, fault);
  if (fault->diag->option && !fault->compilation->job->command)
    finding->reproduce_flag = str_f("-Werror=%s%s", fault->diag->option + strlen("-W"),
                                    fault->diag->in_system_header ? " -Wsystem-headers" : "");
}

/* The file whose coming first, or whose way of including the error's file, brings the error about.
 */
static Str culprit_of(const Evidence *evidence, const Fault *sighting, Str file) {
  const Compilation *shown = sighting->compilation;
  if (sighting->macro || sighting->other.file)
    return sighting->macro ? sighting->at.file : sighting->other.file;
  if (shown->units->len > 1)
    return ((const Unit *)list_first(shown->units))->path;
  const Compilation *alone =
      alone_nearest(evidence, project_unit(evidence->project, file), shown->configuration->language,
                    shown->configuration->variant);
  return file != shown->unit->path && alone && alone->clean ? shown->unit->path : NULL;
}

/* An error that may follow from another counts too: a new one would else pass with the old. */
static void add_error_parts(const Evidence *evidence, Finding *finding, const Fault *sighting) {
  EACH (const Site *, error, sighting->errors) {
    Part part = {.at = error->at, .name = error->name, .message = error->message};
    if (sighting->macro && !error->follows) {
      bool breaks_own = project_owns(evidence->project, error->other.file);
      part = (Part){.at = breaks_own ? error->other : sighting->at,
                    .name = sighting->macro,
                    .also = sighting->at};
      part.message = str_f("it breaks %s too", project_spell(evidence->project, error->other.file));
    } else if (error->follows && (sighting->macro || sighting->outside_header_missing)) {
      continue;
    }
    part.after = culprit_of(evidence, sighting, part.at.file);
    if (part.after == part.at.file)
      part.after = NULL;
    if (!part.also.file && !error->follows)
      part.also = sighting->other;
    finding_part(finding, part, sighting->compilation->job->variant);
  }
}

Finding *fault_finding(const Evidence *evidence, List *findings, const Fault *fault, Str message) {
  Finding *finding = finding_add(findings, fault->at, NULL, message);
  fault_attach(evidence, finding, fault);
  const Site *first = list_first(fault->errors);
  finding_mark(finding, fault->at, fault->macro ? fault->macro : first->name);
  finding_relate(finding, fault->diag->at, fault->diag->text);
  EACH (const Site *, note, fault->notes)
    finding_relate(finding, note->at, note->message);
  bool hides_others = (fault->blocks || fault->compilation->configuration->variant->count) &&
                      !fault->outside_header_missing;
  EACH (const Site *, error, fault->errors)
    if (!fault->macro && (error->at.file == fault->at.file ? hides_others : !error->follows)) {
      finding_mark(finding, error->at, error->name);
      if (!error->follows && finding->related->len < RELATED_LIMIT)
        finding_relate(finding, error->at, error->message);
    }
  EACH (const Fault *, sighting, fault->sightings) {
    add_error_parts(evidence, finding, sighting);
    EACH (const Site *, error, sighting->errors)
      if (fault->macro && !error->follows && error->other.file != fault->diag->at.file &&
          finding->related->len < RELATED_LIMIT)
        finding_relate(finding, error->other, error->message);
  }
  return finding;
}

Finding *breakage_finding(const Evidence *evidence, List *findings, const Fault *fault) {
  const Compilation *compilation = fault->compilation;
  Finding *finding =
      fault_finding(evidence, findings, fault,
                    str_f("%s does not compile%s: %s", compilation_header(evidence, compilation, 0),
                          compilation_condition(evidence, compilation), fault->text));
  finding->is_guess = project_guesses(evidence->project, compilation->configuration->variant) > 0;
  return finding;
}

/* All that one setting leaves for its user to supply is one thing to look into. */
static bool have_one_setting(const Fault *a, const Fault *b) {
  return a->compilation->configuration->variant == b->compilation->configuration->variant;
}

static void make_note(Finding *finding, Str doubt) {
  Str macro =
      ((const Choice *)list_last(finding->fault->compilation->configuration->variant->choices))
          ->name;
  finding->is_note = true;
  finding->help = str_f("%s. If it should compile as it is, declare %s under 'features' in "
                        ".hdrcheck.yaml; if not, give it 'vary: false' there",
                        doubt, macro);
}

void breakages_fold(const Evidence *evidence, List *findings,
                    bool (*have_one_cause)(const Fault *, const Fault *)) {
  List *notes = list_new();
  EACH (Finding *, finding, list_copy(findings)) {
    Str doubt = discovered_doubt(evidence->project, finding->fault);
    if (doubt) {
      make_note(finding, doubt);
      g_ptr_array_remove(findings, finding);
      list_add(notes, finding);
    }
  }
  findings_fold(findings, have_one_cause);
  EACH (Finding *, finding, findings)
    includes_advise(evidence, finding);
  findings_fold(notes, have_one_setting);
  list_add_all(findings, notes);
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

/* Overloads have one name, so an entity is known by the lines that clash with each other. */
static void add_sides(const Project *project, Finding *finding, const Fault *sighting,
                      const Site *error, Map *entities) {
  const Place sides[] = {error->at, error->other};
  Str keys[2];
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
    keys[i] = str_f("%s %s:%ld", error->name, sides[i].file ? sides[i].file : "", sides[i].line);
  Str entity = map_get(entities, keys[0]);
  if (!entity)
    entity = map_has(entities, keys[1]) ? map_get(entities, keys[1]) : keys[0];
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
    map_set(entities, keys[i], entity);
    if (!project_owns(project, sides[i].file))
      continue;
    Str name = sighting->kind == FAULT_REDEFINITION
                   ? scope_join(outline_scope_at(sides[i]), error->name)
                   : error->name;
    finding_part(finding,
                 (Part){.at = sides[i],
                        .name = name,
                        .message = str_f("'%s' clashes too", name),
                        .also = sides[!i],
                        .entity = entity},
                 sighting->compilation->job->variant);
  }
}

static void mark_clash(const Evidence *evidence, Finding *finding, const Fault *fault) {
  const Project *project = evidence->project;
  List *own = list_new();
  EACH (const Site *, side, list_sort(list_copy(fault->sides), compare_sites))
    if (project_owns(project, side->at.file))
      list_add(own, side);
  Place first = own->len ? ((const Site *)list_first(own))->at : fault->at;
  EACH (Str, name, list_sort_text(clashing_names(fault)))
    finding_mark(finding, first, name);
  EACH (const Site *, side, own)
    if (side_index)
      finding_mark(finding, side->at,
                   str_f("against %s", project_stable_path(project, first.file)));
  Map *entities = map_new();
  EACH (const Fault *, sighting, fault->sightings)
    EACH (const Site *, error, sighting->errors)
      if (!error->follows)
        add_sides(project, finding, sighting, error, entities);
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
  Finding *finding = finding_add(findings, fault->at, NULL,
                                 str_f("'%s'%s %s %s%s", (Str)list_first(names), others, verb,
                                       where, compilation_condition(evidence, fault->compilation)));
  fault_attach(evidence, finding, fault);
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
    list_add(finding->chains, include_chain(fault->compilation->facts, near));
    list_add(finding->chains, include_chain(fault->compilation->facts, fault->other));
  }
  return finding;
}

Str fault_remedy(const Evidence *evidence, const Fault *fault) {
  if (!fault->remedy)
    return str("");
  Str header = compilation_header(evidence, fault->compilation, fault->compilation->units->len - 1);
  if (fault->compilation->units->len > 1)
    return str_f("with %s defined, the headers compile together; ", fault->remedy->spelling);
  if (!variant_is_default(fault->compilation->configuration->variant))
    return str_f("with %s defined too, %s compiles; if that is meant, list it under the feature's "
                 "'needs' in .hdrcheck.yaml; else ",
                 fault->remedy->spelling, header);
  return str_f("with %s defined, %s compiles; if users must define it, stop with an #error that "
               "names it and list it under the header's 'requires' in .hdrcheck.yaml; else ",
               fault->remedy->spelling, header);
}

Str library_features_advice(Str macro) {
  return str_f("'%s' works only before the first system header, so leave it to the sources or to "
               "the build's flags",
               macro);
}

Str fault_advice(const Evidence *evidence, const Fault *fault) {
  const Project *project = evidence->project;
  if (fault->macro && macro_selects_library_features(fault->macro))
    return library_features_advice(fault->macro);
  if (fault->macro)
    return str_f("give the macro '%s' a name with the project's prefix, or leave it as it was at "
                 "the end of %s",
                 fault->macro, project_spell(project, fault->at.file));
  if (fault->provider)
    return str_f("add #include %s to %s: it declares '%s'",
                 includes_spell(project, fault->at.file, fault->provider),
                 project_spell(project, fault->at.file), fault->name);
  const MacroSite *definer = fault->kind == FAULT_MISSING_NAME && fault->compilation->units->len > 1
                                 ? macros_definition(project->macros, fault->name)
                                 : NULL;
  if (definer)
    return str_f("make %s include %s: it defines '%s'", project_spell(project, fault->at.file),
                 project_spell(project, definer->text->path), fault->name);
  Str namesake = fault->kind == FAULT_MISSING_INCLUDE && fault->name && fault->at.file
                     ? path_join(path_folder(fault->at.file), path_name(fault->name))
                     : NULL;
  if (namesake != fault->at.file && project_checks(project, namesake) &&
      sdk_of(fault->name) == SDK_NONE)
    return str_f("if '%s' means the file beside this one, write #include \"%s\"; else pass its "
                 "folder (hdrcheck PATH -- -I FOLDER, or -p BUILD)",
                 fault->name, path_name(namesake));
  if (fault->outside_header_missing)
    return str_f("if '%s' is installed, pass its folder (hdrcheck PATH -- -I FOLDER, or -p BUILD); "
                 "if the header is for another platform, exclude it",
                 fault->name);
  if (fault->kind == FAULT_MISSING_INCLUDE)
    return str_f("correct the name '%s'; if the build generates that file, pass its folder "
                 "(hdrcheck PATH -- -I FOLDER, or -p BUILD)",
                 fault->name);
  if (fault->kind == FAULT_OTHER)
    EACH (Str, word, text_line_words(text_get(fault->at.file), fault->at.line))
      if (str_in(word, "linux unix"))
        return str_f("compilers define the macro '%s' unless the standard is strict: rename it, or "
                     "pass -- -std=c11 -std=c++17",
                     word);
  const Unit *first = list_first(fault->compilation->units),
             *owner = project_unit(project, fault->at.file);
  if (fault->kind == FAULT_MISSING_NAME && owner && owner != first &&
      list_has(owner->own_files, first->path))
    return str_f("%s and %s include each other, so one is read before the other is complete; break "
                 "the cycle with a forward declaration",
                 project_spell(project, first->path), project_spell(project, owner->path));
  if (fault->kind == FAULT_MISSING_NAME && fault->name && !str_in(fault->name, "void") &&
      fault->compilation->units->len == 1)
    return str_f("include the header that declares '%s', or name it under 'after' in "
                 ".hdrcheck.yaml if users must include it first",
                 fault->name);
  return NULL;
}
