#include "rules/common/hygiene.h"

static int compare_least(const void *project, const void *a, const void *b) {
  return compilation_compare(project, a, b);
}

const List *hygiene_compilations(const Evidence *evidence) {
  List *sound = list_new();
  EACH (const Compilation *, each, evidence->compilations)
    if (each->clean && !each->same_as && each->unit->kind == UNIT_HEADER &&
        !project_guesses(evidence->project, each->configuration->variant))
      list_add(sound, each);
  return list_sort_with(sound, compare_least, evidence->project);
}

bool hygiene_is_subject(const Evidence *evidence, const Compilation *compilation, Str file) {
  return project_checks(evidence->project, file) && list_has(compilation->focus, file);
}

bool hygiene_macro_leads_to(const Evidence *evidence, Str name, DefineTest *test) {
  return macros_lead_to(evidence->project->macros, name, test) ||
         macros_lead_to(evidence->outside, name, test);
}

Blemish *blemish_add(List *blemishes, const Compilation *compilation, Place at, Str name,
                     Str message, const char *help) {
  Blemish blemish = {
      .compilation = compilation, .at = at, .name = name, .message = message, .help = str(help)};
  list_add(blemishes, COPY(blemish));
  return list_last(blemishes);
}

static int compare_places(const void *a, const void *b) {
  return place_compare(&((const Blemish *)a)->at, &((const Blemish *)b)->at);
}

List *hygiene_by_file(const List *blemishes) {
  Map *by_file = map_new(), *seen = map_new();
  EACH (const Blemish *, each, blemishes)
    if (map_add(map_map(seen, each->at.file), each->name))
      list_add(map_list(by_file, each->at.file), each);
  List *groups = list_new();
  EACH (Str, file, map_keys(by_file))
    list_add(groups, list_sort(map_get(by_file, file), compare_places));
  return groups;
}

static Str describe(const Blemish *blemish) {
  return blemish->compilation
             ? str_f("%s%s", blemish->message,
                     variant_describe(blemish->compilation->configuration->variant))
             : blemish->message;
}

Finding *hygiene_report(const Evidence *evidence, List *findings, const List *blemishes) {
  const Blemish *first = list_first(blemishes);
  Finding *finding =
      finding_add(findings, first->at, first->name,
                  blemishes->len > 1 ? str_f("%s, and %u more", describe(first), blemishes->len - 1)
                                     : describe(first));
  List *advice = list_new();
  EACH (const Blemish *, each, blemishes) {
    finding_mark(finding, each->at, each->name);
    finding_part(finding,
                 (Part){.at = each->at,
                        .name = each->name,
                        .message = each->message,
                        .headline = describe(each)},
                 each->compilation ? each->compilation->job->variant : NULL);
    finding_relate(finding, each->at, describe(each));
    list_add_once(advice, each->help);
    list_add_once(finding->affected,
                  each->compilation ? each->compilation->unit->path : each->at.file);
  }
  finding->help = list_join(advice, "; ");
  if (first->compilation)
    finding_trigger(finding, evidence->project, first->compilation);
  else
    list_add(finding->includes, project_spell(evidence->project, first->at.file));
  return finding;
}

void hygiene_waive_all(const Evidence *evidence, List *findings, const List *blemishes,
                       const char *reason) {
  EACH (const List *, group, hygiene_by_file(blemishes))
    hygiene_report(evidence, findings, group)->waiver = str(reason);
}

void hygiene_report_all(const Evidence *evidence, List *findings, const List *blemishes) {
  EACH (const List *, group, hygiene_by_file(blemishes))
    hygiene_report(evidence, findings, group);
}
