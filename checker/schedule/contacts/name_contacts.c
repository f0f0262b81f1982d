#include "checker/schedule/contacts/name_contacts.h"

#include "checker/source/outline.h"

/* A Name or a NameUse, with the members that have it. */
typedef struct {
  const void *fact;
  const Reading *reading;
  long line;
  const Variant *variant; /* under which it has this form */
  Bits *members;          /* made on first use */
} Held;

typedef struct {
  Contacts *contacts;
  List *names;
  Map *declarations; /* lists of Held, by name */
  List *directives, *uses;
  Map *by_reading; /* lists of Name */
  Map *under;      /* by defines: the members that have them all */
  Map *used_outside;
  Map *readings; /* by file */
} Index;

static const Name *name_of(const Held *held) { return held->fact; }

static Str file_of(const Held *held) { return held->reading->text->path; }

static const Bits *members_of(Index *index, Held *held) {
  const Contacts *contacts = index->contacts;
  if (!held->variant->count)
    return map_get(contacts->by_reading, held->reading);
  if (!map_has(index->under, held->variant)) {
    Bits *under = contacts_new_set(contacts);
    EACH (const Compilation *, member, contacts->members)
      if (variant_includes(member->configuration->variant, held->variant))
        bits_add(under, member_index);
    map_set(index->under, held->variant, under);
  }
  if (!held->members) {
    held->members = keep(bits_copy(map_get(index->under, held->variant), contacts->count), g_free);
    bits_keep_common(held->members, map_get(contacts->by_reading, held->reading), contacts->count);
  }
  return held->members;
}

static bool are_alike(const Name *a, const Name *b) {
  return a->kind == b->kind && a->scope == b->scope && a->arguments == b->arguments &&
         a->form == b->form && a->is_definition == b->is_definition;
}

/* `seen` holds what the reading is known to declare, by name. */
static void add_name(Index *index, Map *seen, Held held) {
  const Name *name = held.fact;
  EACH (const Held *, known, map_get(seen, name->name))
    if (are_alike(known->fact, name) &&
        (name_of(known)->at.line == name->at.line || name->kind == NAME_NAMESPACE) &&
        variant_includes(held.variant, known->variant))
      return;
  Held *kept = COPY(held);
  list_add(map_list(seen, name->name), kept);
  list_add(map_list(index->by_reading, held.reading), name);
  if (name->kind != NAME_USING_DIRECTIVE && !map_has(index->declarations, name->name))
    list_add(index->names, name->name);
  list_add(name->kind == NAME_USING_DIRECTIVE ? index->directives
                                              : map_list(index->declarations, name->name),
           kept);
}

static void add_use(Index *index, Map *seen, Held held) {
  const NameUse *use = held.fact;
  EACH (const Held *, known, map_get(seen, use->name)) {
    const NameUse *other = known->fact;
    if (other->from == use->from && other->found == use->found && other->arity == use->arity &&
        other->follows_arguments == use->follows_arguments &&
        variant_includes(held.variant, known->variant))
      return;
  }
  list_add(index->uses, COPY(held));
  list_add(map_list(seen, use->name), list_last(index->uses));
}

/* The facts of a file are in one part of a shared parse, so file by file their order is the same.
 */
static void add_member(Index *index, Map *seen_names, Map *seen_uses, const Compilation *member) {
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL), uses = g_hash_table_new(NULL, NULL);
  EACH (Str, path, member->focus) {
    map_list(names, path);
    map_list(uses, path);
  }
  EACH_FACT (Name, name, member->facts, names)
    if (map_has(names, name->at.file))
      list_add(map_get(names, name->at.file), name);
  EACH_FACT (NameUse, use, member->facts, uses)
    if (map_has(uses, use->at.file))
      list_add(map_get(uses, use->at.file), use);
  const Variant *variant = member->configuration->variant;
  EACH (const Reading *, reading, readings_of(member->trace)) {
    EACH (const Name *, name, map_get(names, reading->text->path))
      if (reading_has_line(reading, name->at.line))
        add_name(
            index, map_map(seen_names, reading),
            (Held){.fact = name, .reading = reading, .line = name->at.line, .variant = variant});
    EACH (const NameUse *, use, map_get(uses, reading->text->path))
      if (reading_has_line(reading, use->at.line))
        add_use(index, map_map(seen_uses, reading),
                (Held){.fact = use, .reading = reading, .line = use->at.line, .variant = variant});
  }
}

/* Members that have both files anyway show what becomes of it by themselves. */
static void add_contact(Index *index, const Bits *firsts, const Held *effect, const Bits *seconds,
                        Str victim, Str topic, Str name) {
  Contacts *contacts = index->contacts;
  g_autofree Bits *without_victim =
      bits_without(firsts, contacts_readers(contacts, victim), contacts->count);
  g_autofree Bits *without_effect = bits_copy(seconds, contacts->count);
  EACH (const Reading *, reading, map_get(index->readings, file_of(effect)))
    if (reading_has_line(reading, effect->line))
      bits_remove_all(without_effect, map_get(contacts->by_reading, reading), contacts->count);
  if (!bits_count(without_victim, contacts->count) || !bits_count(without_effect, contacts->count))
    return;
  Contact contact = {.firsts = without_victim,
                     .seconds = without_effect,
                     .files = {file_of(effect), victim},
                     .name = name,
                     .second_is_outside = !project_ships(contacts->project, victim),
                     .key = str_f("%s %s %s", file_of(effect), victim, topic)};
  contacts_add(contacts, &contact);
}

static bool is_overloadable(const Name *name) {
  return name->kind == NAME_FUNCTION || name->kind == NAME_FUNCTION_TEMPLATE;
}

/* Whether two declarations in one scope may be more than the compiler takes. */
static bool may_clash(const Name *a, const Name *b) {
  bool differ = a->form != b->form || (a->is_definition && b->is_definition);
  if (a->kind == NAME_SPECIALIZATION || b->kind == NAME_SPECIALIZATION)
    return a->kind == b->kind && a->arguments == b->arguments && differ;
  if ((is_overloadable(a) || is_overloadable(b)) && a->kind >= NAME_C_FUNCTION &&
      a->kind <= NAME_FUNCTION_TEMPLATE && b->kind >= NAME_C_FUNCTION &&
      b->kind <= NAME_FUNCTION_TEMPLATE)
    return a->arguments == b->arguments && (differ || a->kind != b->kind);
  bool names_a_type = (a->kind == NAME_TYPE || a->kind == NAME_ALIAS) &&
                      (b->kind == NAME_TYPE || b->kind == NAME_ALIAS);
  return a->kind == b->kind || names_a_type ? a->kind != NAME_NAMESPACE && differ : true;
}

static Str describe(const Name *name) {
  return str_f("%s %ld %ld", name->name, name->at.line, name->form);
}

static void add_clash(Index *index, Held *first, Held *second) {
  add_contact(index, members_of(index, first), first, members_of(index, second), file_of(second),
              str_f("%s %s", describe(first->fact), describe(second->fact)), name_of(first)->name);
}

static void find_clashes_between(Index *index, const List *in_one_file, const List *in_another) {
  EACH (Held *, a, in_one_file)
    if (name_of(a)->kind != NAME_NAMESPACE)
      EACH (Held *, b, in_another)
        if (name_of(a)->scope == name_of(b)->scope && may_clash(a->fact, b->fact)) {
          add_clash(index, a, b);
          if (name_of(b)->kind == NAME_NAMESPACE)
            add_clash(index, b, a);
        }
}

static void find_clashes(Index *index, const List *all) {
  g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
  if (all->len > 1)
    EACH (Held *, held, all)
      list_add(map_list(by_file, file_of(held)), held);
  const List *files = g_hash_table_size(by_file) > 1 ? map_keys(by_file) : NULL;
  EACH (Str, a, files)
    EACH (Str, b, files)
      if (a != b)
        find_clashes_between(index, map_get(by_file, a), map_get(by_file, b));
}

static bool is_within(Str inner, Str outer) {
  return inner == outer || scope_encloses(outer, inner);
}

/* Whether the search would come to that scope before, or when, it finds what it finds alone. */
static bool passes(const NameUse *use, Str scope) {
  return is_within(use->from, scope) &&
         !(is_within(use->from, use->found) && scope_encloses(scope, use->found));
}

/* A directive's names count as those of the innermost namespace that holds both it and them. */
static bool applies(const Name *directive, const NameUse *use) {
  Str common = directive->scope;
  while (!is_within(directive->name, common))
    common = scope_parent(common);
  return is_within(use->from, directive->scope) && directive->name != use->found &&
         passes(use, common);
}

/* The first header may bring the directive, the name that it makes visible, or both. */
static void find_nominations(Index *index, Held *new, const NameUse *use, const Bits *users,
                             Str topic) {
  guint count = index->contacts->count;
  EACH (Held *, directive, index->directives) {
    if (name_of(directive)->name != name_of(new)->scope || !applies(directive->fact, use))
      continue;
    Held *parts[] = {directive, new};
    g_autofree Bits *both = bits_copy(members_of(index, directive), count);
    bits_keep_common(both, members_of(index, new), count);
    add_contact(index, both, directive, users, use->at.file, topic, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
      g_autofree Bits *with_other = bits_copy(users, count);
      bits_keep_common(with_other, members_of(index, parts[!i]), count);
      add_contact(index, members_of(index, parts[i]), parts[i], with_other, use->at.file,
                  str_f("%s %s", topic, file_of(parts[!i])), NULL);
    }
  }
}

/* A whole-set parse shows an overload that makes a call ambiguous, or a specialization that comes
   too late, unless a third header brings a better overload or announces the specialization. */
static bool has_third_party(Index *index, const Held *new, const Bits *users) {
  const Name *name = new->fact;
  EACH (Held *, other, map_get(index->declarations, name->name)) {
    const Name *third = other->fact;
    bool is_alike = name->kind == NAME_SPECIALIZATION
                        ? third->kind == name->kind && third->arguments == name->arguments &&
                              !third->is_definition
                        : is_overloadable(third) && third->arity == name->arity &&
                              third->arguments != name->arguments;
    if (is_alike && third->scope == name->scope && file_of(other) != file_of(new) &&
        bits_count_common(users, members_of(index, other), index->contacts->count) <
            bits_count(users, index->contacts->count))
      return true;
  }
  return false;
}

static void find_in_use(Index *index, Held *held) {
  const NameUse *use = held->fact;
  const List *all = map_get(index->declarations, use->name);
  const Bits *users = all ? members_of(index, held) : NULL;
  EACH (Held *, new, all) {
    const Name *name = new->fact;
    bool is_same_scope = name->scope == use->found;
    if (name->kind == NAME_SPECIALIZATION) {
      if (is_same_scope && has_third_party(index, new, users))
        add_contact(index, users, held, members_of(index, new), file_of(new), describe(name), NULL);
      continue;
    }
    if (use->follows_arguments && is_overloadable(name))
      continue;
    bool meets = is_same_scope ? name->kind == NAME_FUNCTION && name->arity == use->arity &&
                                     has_third_party(index, new, users)
                               : passes(use, name->scope);
    Str topic = meets || (!is_same_scope && index->directives->len)
                    ? str_f("%s %s %s", name->scope, name->name, use->from)
                    : NULL;
    if (meets)
      add_contact(index, members_of(index, new), new, users, use->at.file, topic, NULL);
    if (!is_same_scope)
      find_nominations(index, new, use, users, topic);
  }
  /* The names in std are not known, so any that an outside file mentions may be one. */
  if (map_has(index->used_outside, use->name))
    EACH (Held *, directive, index->directives)
      if (str_in(name_of(directive)->name, "std") && applies(directive->fact, use))
        add_contact(index, members_of(index, directive), directive, users, use->at.file, use->name,
                    NULL);
}

/* Nor are an outside file's own uses known. Each word may be looked up from std. */
static void find_in_outside(Index *index, Reading *reading) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  const Bits *users = map_get(index->contacts->by_reading, reading);
  const GArray *items = reading_items(reading);
  NameUse use = {
      .from = str("std"), .found = str(""), .at = {reading->text->path, 0, 0}, .arity = -1};
  for (guint i = 0; i < items->len; i++) {
    use.name = g_array_index(items, ReadItem, i).word;
    if (map_has(index->declarations, use.name) && map_add(seen, use.name))
      EACH (Held *, new, map_get(index->declarations, use.name)) {
        map_add(index->used_outside, use.name);
        if (name_of(new)->kind == NAME_SPECIALIZATION || name_of(new)->kind == NAME_NAMESPACE ||
            (name_of(new)->scope == use.from && is_overloadable(new->fact)))
          continue;
        if (passes(&use, name_of(new)->scope))
          add_contact(index, members_of(index, new), new, users, use.at.file, use.name, NULL);
        else if (reading_uses(reading, use.name) & WORD_UNQUALIFIED)
          find_nominations(index, new, &use, users, use.name);
      }
  }
}

static int compare_defines(const void *a, const void *b) {
  return COMPARE(((const Compilation *)a)->configuration->variant->count,
                 ((const Compilation *)b)->configuration->variant->count);
}

void name_contacts_find(Contacts *contacts) {
  Index index = {.contacts = contacts,
                 .names = list_new(),
                 .declarations = map_new(),
                 .directives = list_new(),
                 .uses = list_new(),
                 .by_reading = map_new(),
                 .under = map_new(),
                 .used_outside = map_new(),
                 .readings = map_new()};
  EACH (const Reading *, reading, contacts->readings)
    list_add(map_list(index.readings, reading->text->path), reading);
  Map *seen_names = map_new(), *seen_uses = map_new();
  EACH (const Compilation *, member, list_sort(list_copy(contacts->members), compare_defines))
    add_member(&index, seen_names, seen_uses, member);
  EACH (Str, name, index.names)
    find_clashes(&index, map_get(index.declarations, name));
  EACH (Reading *, reading, contacts->readings)
    if (!project_ships(contacts->project, reading->text->path))
      find_in_outside(&index, reading);
  EACH (Held *, use, index.uses)
    find_in_use(&index, use);
  contacts->names = index.by_reading;
}
