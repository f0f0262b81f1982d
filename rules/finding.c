#include "rules/finding.h"

enum { FINGERPRINT_DIGITS = 20 };

void finding_mark(Finding *finding, Place at, Str identity) {
  EACH (const Mark *, mark, finding->marks)
    if (mark->identity == identity && mark->at.file == at.file)
      return;
  Mark mark = {.at = at, .identity = identity};
  list_add(finding->marks, COPY(mark));
}

static void add_condition(Part *part, const Variant *variant) {
  List *least = list_new();
  EACH (const Variant *, known, part->conditions) {
    if (variant_includes(variant, known))
      return;
    if (!variant_includes(known, variant))
      list_add(least, known);
  }
  list_add(least, variant_union(variant, NULL));
  part->conditions = least;
}

void finding_part(Finding *finding, Part part, const Variant *variant) {
  Part *same = NULL;
  EACH (Part *, known, finding->parts)
    if (known->name == part.name && known->at.file == part.at.file && known->after == part.after &&
        (!part.entity || known->at.line == part.at.line))
      same = known;
  if (!same)
    list_add(finding->parts, same = COPY(part));
  add_condition(same, variant);
}

Finding *finding_add(List *findings, Place at, Str identity, Str message) {
  Finding *finding = NEW(Finding);
  *finding = (Finding){.message = message,
                       .at = at,
                       .related = list_new(),
                       .includes = list_new(),
                       .variant = &default_variant,
                       .affected = list_new(),
                       .marks = list_new(),
                       .parts = list_new(),
                       .causes = list_new(),
                       .words = list_new(),
                       .chains = list_new(),
                       .edits = list_new()};
  if (identity)
    finding_mark(finding, at, str(identity));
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

void finding_refuse_fix(Finding *finding, Str reason) {
  finding->no_fix = reason;
  finding->fix = NULL;
  finding->edits = list_new();
}

void finding_trigger(Finding *finding, const Project *project, const Compilation *compilation) {
  finding->variant = variant_union(finding->variant, compilation->configuration->variant);
  EACH (const Unit *, unit, compilation->units) {
    EACH (Str, operand, unit->after)
      list_add_once(finding->includes, str_n(operand + 1, strlen(operand) - 2));
    list_add(finding->includes, project_spell(project, unit->path));
    finding->variant = unit_variant(unit, finding->variant);
  }
}

static int compare_findings(const void *left, const void *right) {
  const Finding *a = left, *b = right;
  int order = place_compare(&a->at, &b->at);
  if (!order)
    order = g_strcmp0(a->rule, b->rule);
  return order ? order : strcmp(a->message, b->message);
}

List *findings_sort(List *findings) { return list_sort(findings, compare_findings); }

static void absorb(Finding *finding, const Finding *other) {
  EACH (const Part *, part, other->parts)
    EACH (const Variant *, variant, part->conditions)
      finding_part(finding, *part, variant);
  EACH (Str, path, other->affected)
    list_add_once(finding->affected, path);
  if (finding->platforms)
    EACH (const Variant *, platform, other->platforms)
      list_add_once(finding->platforms, platform);
  list_add_all(finding->causes, other->causes);
  list_add_all(finding->words, other->words);
}

void findings_fold(List *findings, bool (*have_one_cause)(const Fault *, const Fault *)) {
  List *all = list_copy(findings_sort(findings));
  g_ptr_array_set_size(findings, 0);
  EACH (Finding *, finding, all) {
    Finding *first = NULL;
    EACH (Finding *, kept, findings)
      if (!first && kept->variant == finding->variant && kept->waiver == finding->waiver &&
          have_one_cause(kept->fault, finding->fault))
        first = kept;
    if (!first) {
      list_add(findings, finding);
      continue;
    }
    const List *units = finding->fault->compilation->units;
    bool is_same_header = units->len == 1 && list_first(units) == first->fault->compilation->unit;
    finding_relate(first, finding->at, is_same_header ? finding->fault->text : finding->message);
    list_add_all(first->marks, finding->marks);
    absorb(first, finding);
  }
}

Str mark_hash(Str rule, Str stable_path, Str identity, guint ordinal) {
  g_autofree char *digest = g_compute_checksum_for_string(
      G_CHECKSUM_SHA256, str_f("%s\n%s\n%s\n%u", rule, stable_path, identity, ordinal), -1);
  return str_n(digest, FINGERPRINT_DIGITS);
}

/* Marks that would be equal are numbered from the top of the file. */
static void hash_marks(const Project *project, Finding *finding, Map *seen) {
  EACH (Mark *, mark, finding->marks) {
    Str path = project_stable_path(project, mark->at.file);
    List *equals = map_list(seen, mark_hash(finding->rule, path, mark->identity, 0));
    list_add(equals, mark);
    mark->hash = mark_hash(finding->rule, path, mark->identity, mark->ordinal = equals->len);
  }
  finding->fingerprint = ((Mark *)list_first(finding->marks))->hash;
}

/* A copy of a file stands for its original. */
static void complete_parts(const Project *project, Finding *finding) {
  if (!finding->parts->len)
    EACH (const Mark *, mark, finding->marks)
      finding_part(finding,
                   (Part){.at = mark->at, .name = mark->identity, .message = finding->message},
                   finding->variant);
  EACH (Part *, part, finding->parts)
    if (!part->entity)
      part->at.file = project_original(project, part->at.file);
}

List *findings_finish(const Project *project, const List *findings) {
  List *sorted = findings_sort(list_copy(findings)), *unique = list_new();
  Map *by_key = map_new(), *seen = map_new();
  EACH (Finding *, finding, sorted) {
    complete_parts(project, finding);
    Place at = {project_original(project, finding->at.file), finding->at.line, finding->at.column};
    Str key = str_f("%s %s %s", finding->rule, place_key(&at),
                    ((Mark *)list_first(finding->marks))->identity);
    Finding *first = map_get(by_key, key);
    if (!first) {
      map_set(by_key, key, finding);
      list_add(unique, finding);
    } else if (first->severity >= finding->severity) {
      absorb(first, finding);
    } else {
      absorb(finding, first);
      *first = *finding;
    }
  }
  EACH (Finding *, finding, unique) {
    hash_marks(project, finding, seen);
    list_sort_text(finding->affected);
  }
  return unique;
}
