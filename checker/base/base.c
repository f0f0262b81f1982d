#include "checker/base/base.h"

#include <stdarg.h>

bool fail(GError **error, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_propagate_error(error, g_error_new_valist(HDRCHECK_ERROR, 0, format, args));
  va_end(args);
  return false;
}

/* Equal strings are equal pointers only if the process has one table of them. */
Str str(const char *text) {
  static GStringChunk *strings;
  if (!strings)
    strings = g_string_chunk_new(1 << 16);
  return text ? g_string_chunk_insert_const(strings, text) : NULL;
}

Str str_n(const char *text, size_t length) {
  char small[128];
  if (length >= sizeof small)
    return str_take(g_strndup(text, length));
  memcpy(small, text, length);
  small[length] = '\0';
  return str(small);
}

Str str_f(const char *format, ...) {
  va_list args;
  va_start(args, format);
  Str text = str_take(g_strdup_vprintf(format, args));
  va_end(args);
  return text;
}

Str str_take(char *text) {
  Str interned = str(text);
  g_free(text);
  return interned;
}

typedef bool (*WordTest)(const char *text, const char *word, size_t length);

static bool any_word(const char *text, const char *words, WordTest test) {
  while (text && *words) {
    size_t length = 0;
    while (words[length] && words[length] != ' ')
      length++;
    if (test(text, words, length))
      return true;
    words += length + (words[length] == ' ');
  }
  return false;
}

static bool starts_with(const char *text, const char *word, size_t length) {
  return *text == *word && strncmp(text, word, length) == 0;
}

static bool equals(const char *text, const char *word, size_t length) {
  return starts_with(text, word, length) && !text[length];
}

bool str_in(const char *word, const char *words) { return any_word(word, words, equals); }

bool str_starts_with_any(const char *text, const char *prefixes) {
  return any_word(text, prefixes, starts_with);
}

Str str_digest(const char *data, size_t size, guint digits) {
  g_autofree char *digest =
      g_compute_checksum_for_data(G_CHECKSUM_SHA512, (const guchar *)data, size);
  return str_n(digest, digits);
}

guint str_distance(const char *a, const char *b) {
  size_t rows = strlen(a) + 1, width = strlen(b) + 1;
  g_autofree guint *cells = g_new0(guint, 3 * width);
  for (size_t i = 0; i < rows; i++) {
    guint *row = cells + i % 3 * width;
    const guint *above = cells + (i + 2) % 3 * width, *two_above = cells + (i + 1) % 3 * width;
    for (size_t j = 0; j < width; j++) {
      if (!i || !j) {
        row[j] = i + j;
        continue;
      }
      row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = MIN(row[j], two_above[j - 2] + 1);
    }
  }
  return cells[(rows - 1) % 3 * width + width - 1];
}

Str str_nearest(const char *word, const List *candidates) {
  Str best = NULL;
  guint least = G_MAXUINT;
  EACH (Str, candidate, candidates) {
    guint distance = str_distance(word, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

Str str_count(guint count, const char *noun) {
  return str_f("%u %s%s", count, noun, count == 1 ? "" : "s");
}

typedef struct {
  void *object;
  GDestroyNotify destroy;
} Kept;

/* This is the process's allocator, so there is one, as there is one heap. */
static GArray *kept;

void *keep(void *object, GDestroyNotify destroy) {
  if (!kept)
    kept = g_array_new(FALSE, FALSE, sizeof(Kept));
  Kept entry = {.object = object, .destroy = destroy};
  g_array_append_val(kept, entry);
  return object;
}

void keep_release(void) {
  for (guint i = 0; kept && i < kept->len; i++)
    g_array_index(kept, Kept, i).destroy(g_array_index(kept, Kept, i).object);
  g_clear_pointer(&kept, g_array_unref);
}

List *list_new(void) { return keep(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref); }

List *list_of(const void *first, ...) {
  List *list = list_new();
  va_list args;
  va_start(args, first);
  for (const void *item = first; item; item = va_arg(args, const void *))
    list_add(list, item);
  va_end(args);
  return list;
}

List *list_copy(const List *list) { return list_concat(list, NULL); }

List *list_concat(const List *a, const List *b) {
  List *list = list_new();
  list_add_all(list, a);
  list_add_all(list, b);
  return list;
}

List *list_split(const char *text, const char *separator) {
  List *list = list_new();
  g_auto(GStrv) parts = g_strsplit(text, separator, -1);
  for (char **part = parts; *part; part++)
    if (**part)
      list_add(list, str(*part));
  return list;
}

guint list_length(const List *list) { return list ? list->len : 0; }

void *list_first(const List *list) { return list && list->len ? list->pdata[0] : NULL; }

void *list_last(const List *list) { return list && list->len ? list->pdata[list->len - 1] : NULL; }

void list_add(List *list, const void *item) { g_ptr_array_add(list, (void *)item); }

void list_add_all(List *list, const List *items) {
  if (items)
    g_ptr_array_extend(list, (List *)items, NULL, NULL);
}

bool list_add_once(List *list, const void *item) {
  if (list_has(list, item))
    return false;
  list_add(list, item);
  return true;
}

bool list_has(const List *list, const void *item) {
  return list && g_ptr_array_find((List *)list, item, NULL);
}

bool list_has_all(const List *list, const List *items) {
  EACH (const void *, item, items)
    if (!list_has(list, item))
      return false;
  return true;
}

bool list_has_any(const List *list, const List *items) {
  EACH (const void *, item, items)
    if (list_has(list, item))
      return true;
  return false;
}

/* Equal lists are equal pointers only if the process has one table of them. */
const List *list_intern(const List *list) {
  static Map *known;
  Str key = list_join(list, "\x1f");
  if (!map_has(map_once(&known), key))
    map_set(known, key, list_copy(list));
  return map_get(known, key);
}

typedef struct {
  GCompareFunc plain;
  CompareWith with_context;
  const void *context;
} Order;

static int compare_items(const void *left, const void *right, void *data) {
  const Order *order = data;
  const void *a = *(void *const *)left, *b = *(void *const *)right;
  return order->plain ? order->plain(a, b) : order->with_context(order->context, a, b);
}

List *list_sort(List *list, GCompareFunc compare) {
  g_ptr_array_sort_with_data(list, compare_items, &(Order){.plain = compare});
  return list;
}

List *list_sort_with(List *list, CompareWith compare, const void *context) {
  g_ptr_array_sort_with_data(list, compare_items,
                             &(Order){.with_context = compare, .context = context});
  return list;
}

static int compare_text(const void *a, const void *b) { return strcmp(a, b); }

List *list_sort_text(List *list) { return list_sort(list, compare_text); }

Str list_join(const List *list, const char *separator) {
  g_autoptr(GString) text = g_string_new(NULL);
  EACH (Str, item, list) {
    if (item_index)
      g_string_append(text, separator);
    g_string_append(text, item);
  }
  return str(text->str);
}

Str list_enumerate(const List *list) {
  List *firsts = list_copy(list);
  Str last = firsts->len > 1 ? g_ptr_array_steal_index(firsts, firsts->len - 1) : NULL;
  return last ? str_f("%s and %s", list_join(firsts, ", "), last) : list_join(firsts, "");
}

Map *map_new(void) {
  return keep(g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

static void clear_slot(void *slot) { *(Map **)slot = NULL; }

Map *map_once(Map **slot) {
  if (!*slot)
    *(Map **)keep((void *)slot, clear_slot) = map_new();
  return *slot;
}

void *map_get(const Map *map, const void *key) {
  return map ? g_hash_table_lookup((Map *)map, key) : NULL;
}

void map_set(Map *map, const void *key, const void *value) {
  g_hash_table_insert(map, (void *)key, (void *)value);
}

bool map_add(Map *map, const void *key) { return g_hash_table_add(map, (void *)key); }

bool map_has(const Map *map, const void *key) {
  return map && g_hash_table_contains((Map *)map, key);
}

List *map_list(Map *map, const void *key) {
  List *list = map_get(map, key);
  if (!list) {
    list = list_new();
    map_set(map, key, list);
  }
  return list;
}

Map *map_map(Map *map, const void *key) {
  if (!map_has(map, key))
    map_set(map, key, map_new());
  return map_get(map, key);
}

List *map_keys(const Map *map) {
  List *keys = list_new();
  GHashTableIter iter;
  void *key = NULL;
  if (map)
    g_hash_table_iter_init(&iter, (Map *)map);
  while (map && g_hash_table_iter_next(&iter, &key, NULL))
    list_add(keys, key);
  return list_sort_text(keys);
}
