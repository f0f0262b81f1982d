#include "checker/model/finding.h"

enum { FINGERPRINT_DIGITS = 20 };

void finding_mark(Finding *finding, Place at, Str identity, Str message) {
  EACH (const Mark *, mark, finding->marks)
    if (mark->identity == identity && mark->site.at.file == at.file)
      return;
  Mark mark = {{at, message, NULL, false}, identity, NULL};
  list_add(finding->marks, COPY(mark));
}

Finding *finding_add(List *findings, Place at, Str identity, Str message) {
  Finding *finding = NEW(Finding);
  *finding = (Finding){.message = message,
                       .at = at,
                       .related = list_new(),
                       .includes = list_new(),
                       .defines = list_new(),
                       .affected = list_new(),
                       .marks = list_new(),
                       .chains = list_new()};
  finding_mark(finding, at, identity, message);
  list_add(findings, finding);
  return finding;
}

void finding_relate(Finding *finding, Place at, Str message) {
  if (!at.file || place_compare(&at, &finding->at) == 0)
    return;
  EACH (const Site *, site, finding->related)
    if (place_compare(&at, &site->at) == 0)
      return;
  list_add(finding->related, site_new(at, message));
}

void finding_trigger(Finding *finding, const Project *project, const Scene *scene) {
  EACH (const Unit *, unit, scene->units) {
    EACH (Str, operand, unit->after)
      list_add_once(finding->includes, str_n(operand + 1, strlen(operand) - 2));
    list_add(finding->includes, project_spell(project, unit->path));
    finding->defines = defines_union(finding->defines, unit->required);
  }
  finding->defines = defines_union(finding->defines, scene->defines);
}

static int compare_findings(const void *left, const void *right) {
  const Finding *a = left, *b = right;
  int order = place_compare(&a->at, &b->at);
  if (!order)
    order = strcmp(a->rule, b->rule);
  return order ? order : strcmp(a->message, b->message);
}

List *findings_sort(List *findings) { return list_sort(findings, compare_findings); }

static void absorb(Finding *finding, const Finding *other) {
  finding_relate(finding, other->at, other->message);
  list_add_all(finding->marks, other->marks);
  EACH (Str, path, other->affected)
    list_add_once(finding->affected, path);
}

void findings_fold(List *findings, bool (*have_one_cause)(const Fault *, const Fault *)) {
  List *all = list_copy(findings_sort(findings));
  g_ptr_array_set_size(findings, 0);
  EACH (Finding *, finding, all) {
    Finding *first = NULL;
    EACH (Finding *, kept, findings)
      if (!first && defines_equal(kept->defines, finding->defines) &&
          have_one_cause(kept->fault, finding->fault))
        first = kept;
    if (first)
      absorb(first, finding);
    else
      list_add(findings, finding);
  }
}

/* Marks that would be equal are numbered from the top of the file. */
static void hash_marks(const Project *project, Finding *finding, Map *seen) {
  EACH (Mark *, mark, finding->marks) {
    Str text = str_f("%s\n%s\n%s", finding->rule, project_stable_path(project, mark->site.at.file),
                     mark->identity);
    List *equals = map_list(seen, text);
    list_add(equals, mark);
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, str_f("%s\n%u", text, equals->len), -1);
    mark->hash = str_n(digest, FINGERPRINT_DIGITS);
  }
  finding->fingerprint = ((Mark *)list_first(finding->marks))->hash;
}

List *findings_finish(const Project *project, const List *findings) {
  List *sorted = findings_sort(list_copy(findings)), *unique = list_new();
  Map *by_key = map_new(), *seen = map_new();
  EACH (Finding *, finding, sorted) {
    Place at = {project_original(project, finding->at.file), finding->at.line, finding->at.column};
    Str identity = ((Mark *)list_first(finding->marks))->identity;
    Str key = str_f("%s %s %s", finding->rule, place_key(&at), identity);
    Finding *first = map_get(by_key, key);
    if (!first) {
      map_set(by_key, key, finding);
      list_add(unique, finding);
      hash_marks(project, finding, seen);
      continue;
    }
    EACH (Str, path, finding->affected)
      list_add_once(first->affected, path);
  }
  EACH (Finding *, finding, unique)
    list_sort_text(finding->affected);
  return unique;
}

guint report_count(const Report *report, Severity severity) {
  guint count = 0;
  EACH (const Finding *, finding, report->findings)
    count += finding->severity == severity;
  return count;
}

guint report_count_units(const Report *report, UnitKind kind) {
  guint count = 0;
  EACH (const Unit *, unit, report->evidence->project->units)
    count += unit->kind == kind && !unit->out_of_scope;
  return count;
}

List *report_by_severity(const Report *report) {
  List *sorted = list_new();
  for (Severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
    EACH (const Finding *, finding, report->findings)
      if (finding->severity == severity)
        list_add(sorted, finding);
  return sorted;
}
