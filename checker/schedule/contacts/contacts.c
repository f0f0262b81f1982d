#include "checker/schedule/contacts/contacts.h"

#include "checker/project/toolchain/vendors.h"

static int compare_members(const void *left, const void *right) {
  const Compilation *a = left, *b = right;
  int order = COMPARE(list_length(a->trace->entries), list_length(b->trace->entries));
  return order ? order : COMPARE(a->unit->index, b->unit->index);
}

Bits *contacts_new_set(const Contacts *contacts) { return keep(bits_new(contacts->count), g_free); }

static bool is_standard_header(const Contacts *contacts, const Entry *entry) {
  Str name = str(path_name(entry->path)),
      in_sys = str_f("%s/%s", path_name(path_folder(entry->path)), name);
  return !project_ships(contacts->project, entry->path) &&
         (vendor_is_standard_header(project_spell(contacts->project, entry->path)) ||
          vendor_is_standard_header(in_sys));
}

static void add_member(Contacts *contacts, const Facts *trace, guint number) {
  EACH (const Reading *, reading, readings_of(trace)) {
    const Entry *entry = trace->entries->pdata[reading_index], *parent = facts_parent(trace, entry);
    if (!map_has(contacts->by_file, entry->path)) {
      map_set(contacts->by_file, entry->path, contacts_new_set(contacts));
      if (is_standard_header(contacts, entry))
        map_add(contacts->standard, entry->path);
    }
    if (!map_has(contacts->by_reading, reading)) {
      map_set(contacts->by_reading, reading, contacts_new_set(contacts));
      list_add(contacts->readings, reading);
    }
    if (parent && map_has(contacts->standard, parent->path) &&
        !project_ships(contacts->project, entry->path))
      map_add(contacts->standard, entry->path);
    bits_add(map_get(contacts->by_file, entry->path), number);
    bits_add(map_get(contacts->by_reading, reading), number);
  }
}

Contacts *contacts_new(const Project *project, const List *compilations) {
  Contacts contacts = {.project = project,
                       .members = list_sort(list_copy(compilations), compare_members),
                       .count = compilations->len,
                       .readings = list_new(),
                       .by_reading = map_new(),
                       .by_file = map_new(),
                       .standard = map_new(),
                       .numbers = map_new(),
                       .list = list_new()};
  map_set(contacts.by_file, NULL, contacts_new_set(&contacts));
  EACH (const Compilation *, member, contacts.members) {
    map_set(contacts.numbers, member, GUINT_TO_POINTER(member_index + 1));
    add_member(&contacts, member->trace, member_index);
  }
  return COPY(contacts);
}

const Bits *contacts_readers(const Contacts *contacts, Str path) {
  return map_get(contacts->by_file, map_has(contacts->by_file, path) ? path : NULL);
}

void contacts_add(Contacts *contacts, const Contact *contact) {
  if (!bits_count(contact->firsts, contacts->count) ||
      !bits_count(contact->seconds, contacts->count))
    return;
  Contact *kept = COPY(*contact);
  kept->key = kept->key ? kept->key : kept;
  kept->firsts = keep(bits_copy(contact->firsts, contacts->count), g_free);
  kept->seconds = keep(bits_copy(contact->seconds, contacts->count), g_free);
  list_add(contacts->list, kept);
}

long contacts_number(const Contacts *contacts, const Compilation *member) {
  return (long)GPOINTER_TO_SIZE(map_get(contacts->numbers, member)) - 1;
}

Bits *contacts_firsts_for(const Contacts *contacts, const Compilation *second) {
  Bits *firsts = contacts_new_set(contacts);
  long number = contacts_number(contacts, second);
  if (number >= 0)
    EACH (const Contact *, contact, contacts->list)
      if (bits_has(contact->seconds, number))
        bits_add_all(firsts, contact->firsts, contacts->count);
  return firsts;
}
