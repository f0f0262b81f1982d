/* The format is a run of values. A number is a zigzag varint. A string is a number: 0 for NULL,
   1 for a new string, whose NUL-ended text follows, or 2 + the index of an earlier one. */
#include "checker/model/wire.h"

#include <stddef.h>

#define HOME_MARK "\x01"

/* A record's fields in order: `s` a Str, `n` a long, `m` a list of members. */
#define PLACE "snn"
#define MEMBER "ssnnnn"
#define RECORDS(list, type, fields) {offsetof(Facts, list), sizeof(type), fields}
static const struct {
  size_t offset, size;
  const char *fields;
} record_lists[] = {
    RECORDS(entries, Entry, "ssnns"),
    RECORDS(diags, Diag, "nnnss" PLACE "nnss"),
    RECORDS(names, Name, "nss" PLACE "nnnn"),
    RECORDS(uses, NameUse, "sss" PLACE "nn"),
    RECORDS(references, Reference, PLACE "snn"),
    RECORDS(definitions, Definition, "ns" PLACE PLACE "n"),
    RECORDS(symbols, Symbol, "ss" PLACE PLACE "nnnn"),
    RECORDS(layouts, Layout, "s" PLACE "nnsnnm"),
    RECORDS(launches, Launch, "nssssssnnnn" PLACE PLACE "ssn" PLACE PLACE "snss" PLACE "sn"),
    RECORDS(device_calls, DeviceCall, "s" PLACE PLACE PLACE),
    RECORDS(search_path, Folder, "s"),
};

typedef union {
  Str text;
  long number;
  List *list;
} Field;
G_STATIC_ASSERT(sizeof(Str) == sizeof(long));

typedef struct {
  GString *out;
  GHashTable *seen;
  Str home;
} Packer;

typedef struct {
  const char *at, *end;
  GPtrArray *seen;
  Str home;
  bool damaged;
} Unpacker;

void wire_append_text(GString *out, const char *text, Str home) {
  size_t length = home && home[1] ? strlen(home) : 0;
  for (const char *found; length && (found = strstr(text, home)); text = found + length) {
    bool whole = found[length] == '/' || !found[length];
    g_string_append_len(out, text, found - text);
    g_string_append(out, whole ? HOME_MARK : home);
  }
  g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

static void pack_number(Packer *packer, long number) {
  gulong bits = number < 0 ? ~((gulong)number << 1) : (gulong)number << 1;
  for (; bits >= 0x80; bits >>= 7)
    g_string_append_c(packer->out, (char)(bits | 0x80));
  g_string_append_c(packer->out, (char)bits);
}

static void pack_text(Packer *packer, Str text) {
  guint known = GPOINTER_TO_UINT(map_get(packer->seen, text));
  pack_number(packer, text ? MAX(known, 1) : 0);
  if (!text || known)
    return;
  map_set(packer->seen, text, GUINT_TO_POINTER(g_hash_table_size(packer->seen) + 2));
  wire_append_text(packer->out, text, packer->home);
}

static void pack_texts(Packer *packer, const List *texts) {
  pack_number(packer, list_length(texts));
  EACH (Str, text, texts)
    pack_text(packer, text);
}

static long unpack_number(Unpacker *in) {
  gulong bits = 0;
  for (guint shift = 0; in->at < in->end && shift < 8 * sizeof bits; shift += 7) {
    guchar byte = *in->at++;
    bits |= (gulong)(byte & 0x7F) << shift;
    if (byte < 0x80)
      return (long)(bits & 1 ? ~(bits >> 1) : bits >> 1);
  }
  in->damaged = true;
  return 0;
}

/* Every item takes a byte at least, which bounds what damaged input can make us allocate. */
static long unpack_count(Unpacker *in) {
  long count = unpack_number(in);
  in->damaged |= count < 0 || count > in->end - in->at;
  return in->damaged ? 0 : count;
}

static Str at_home(const char *text, Str home) {
  if (!home || !strstr(text, HOME_MARK))
    return str(text);
  g_autoptr(GString) moved = g_string_new(text);
  g_string_replace(moved, HOME_MARK, home, 0);
  return str(moved->str);
}

static Str unpack_text(Unpacker *in) {
  long code = unpack_number(in);
  if (code >= 2 && code - 2 < in->seen->len)
    return in->seen->pdata[code - 2];
  const char *end = code == 1 ? memchr(in->at, '\0', in->end - in->at) : NULL;
  if (!end) {
    in->damaged |= code != 0;
    return NULL;
  }
  list_add(in->seen, at_home(in->at, in->home));
  in->at = end + 1;
  return list_last(in->seen);
}

static List *unpack_texts(Unpacker *in) {
  List *texts = list_new();
  for (long left = unpack_count(in); left > 0; left--)
    list_add(texts, unpack_text(in));
  return texts;
}

GString *wire_pack_job(const Job *job, Str home) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  Packer packer = {.out = g_string_new(NULL), .seen = seen, .home = home};
  pack_number(&packer, job->language);
  pack_number(&packer, job->wants);
  const List *lists[] = {job->flags,    variant_spellings(job->variant),
                         job->includes, job->own,
                         job->focus,    job->queried,
                         job->words,    job->once,
                         job->overlays, job->command};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    pack_texts(&packer, lists[i]);
  pack_text(&packer, job->source);
  pack_text(&packer, job->load_from);
  pack_text(&packer, job->save_to);
  return packer.out;
}

Job *wire_unpack_job(const char *data, size_t size) {
  g_autoptr(GPtrArray) seen = g_ptr_array_new();
  Unpacker in = {.at = data, .end = data + size, .seen = seen};
  Job *job = NEW(Job);
  job->language = (Language)unpack_number(&in);
  job->wants = unpack_number(&in);
  const List *spellings = NULL;
  const List **lists[] = {&job->flags,    &spellings,    &job->includes, &job->own,
                          &job->focus,    &job->queried, &job->words,    &job->once,
                          &job->overlays, &job->command};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    *lists[i] = unpack_texts(&in);
  job->variant = variant_from_spellings(spellings);
  job->source = unpack_text(&in);
  job->load_from = unpack_text(&in);
  job->save_to = unpack_text(&in);
  return in.damaged ? NULL : job;
}

static void pack_records(Packer *packer, const List *records, const char *fields) {
  pack_number(packer, list_length(records));
  EACH (const Field *, record, records)
    for (size_t f = 0; fields[f]; f++)
      if (fields[f] == 's')
        pack_text(packer, record[f].text);
      else if (fields[f] == 'm')
        pack_records(packer, record[f].list, MEMBER);
      else
        pack_number(packer, record[f].number);
}

GString *wire_pack_facts(const Facts *facts, Str home) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  Packer packer = {.out = g_string_new(NULL), .seen = seen, .home = home};
  pack_text(&packer, facts->failure);
  pack_number(&packer, facts->has_main);
  pack_number(&packer, facts->saved);
  pack_number(&packer, facts->judges_later_code);
  for (size_t i = 0; i < G_N_ELEMENTS(record_lists); i++) {
    g_assert(strlen(record_lists[i].fields) * sizeof(Field) == record_lists[i].size);
    pack_records(&packer, G_STRUCT_MEMBER(List *, facts, record_lists[i].offset),
                 record_lists[i].fields);
  }
  return packer.out;
}

static List *unpack_records(Unpacker *in, const char *fields) {
  size_t count = unpack_count(in), width = strlen(fields);
  if (!count)
    return NULL;
  List *records = keep(g_ptr_array_sized_new(count), (GDestroyNotify)g_ptr_array_unref);
  Field *record = keep(g_new0(Field, count * width), g_free);
  for (; count && !in->damaged; count--, record += width) {
    for (size_t f = 0; f < width; f++)
      if (fields[f] == 's')
        record[f].text = unpack_text(in);
      else if (fields[f] == 'm')
        record[f].list = unpack_records(in, MEMBER);
      else
        record[f].number = unpack_number(in);
    list_add(records, record);
  }
  return records;
}

static bool entries_form_a_tree(const Facts *facts) {
  EACH (const Entry *, entry, facts->entries)
    if (!entry->path || entry->parent >= (long)entry_index)
      return false;
  return true;
}

static int compare_layouts(const void *a, const void *b) {
  return g_strcmp0(((const Layout *)a)->name, ((const Layout *)b)->name);
}

Facts *wire_unpack_facts(const char *data, size_t size, Str home) {
  g_autoptr(GPtrArray) seen = g_ptr_array_new();
  Unpacker in = {.at = data, .end = data + size, .seen = seen, .home = home};
  Facts *facts = NEW(Facts);
  facts->failure = unpack_text(&in);

  facts->has_main = unpack_number(&in);
  facts->saved = unpack_number(&in);
  facts->judges_later_code = unpack_number(&in);
  for (size_t i = 0; i < G_N_ELEMENTS(record_lists); i++)
    G_STRUCT_MEMBER(List *, facts, record_lists[i].offset) =
        unpack_records(&in, record_lists[i].fields);
  if (in.damaged || in.at != in.end || !entries_form_a_tree(facts))
    return NULL;
  if (facts->layouts)
    list_sort(facts->layouts, compare_layouts);
  return facts;
}
