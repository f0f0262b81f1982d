/* Strings, lists and maps that live as long as the run (in a worker: as long as one parse). */
#ifndef HDRCHECK_BASE_BASE_H
#define HDRCHECK_BASE_BASE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* An interned string: never freed, and equal strings are equal pointers. */
typedef const char *Str;
typedef GPtrArray List;
/* Keyed by pointer, which for a Str means by value. */
typedef GHashTable Map;

/* Bad input or a bad environment: the message goes to the user and the exit status is 2. */
#define HDRCHECK_ERROR g_quark_from_static_string("hdrcheck")
/* Sets `error` and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

Str str(const char *text);
Str str_n(const char *text, size_t length);
Str str_f(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Interns `text` and frees it. */
Str str_take(char *text);
/* Whether `word` is one of the space-separated `words`. */
bool str_in(const char *word, const char *words);
bool str_starts_with_any(const char *text, const char *prefixes);
/* So many hexadecimal digits of a digest of the bytes. */
Str str_digest(const char *data, size_t size, guint digits);
/* Edits needed to turn one into the other; swapping two neighbours counts as one. */
guint str_distance(const char *a, const char *b);
Str str_nearest(const char *word, const List *candidates);
/* "1 header", "2 headers". */
Str str_count(guint count, const char *noun);

void *keep(void *object, GDestroyNotify destroy);
/* Frees all that was kept. Only a worker calls this, between parses. */
void keep_release(void);
#define NEW(type) ((type *)keep(g_new0(type, 1), g_free))
#define COPY(value) keep(g_memdup2(&(value), sizeof(value)), g_free)

/* Functions that read a list take NULL as the empty list. */
List *list_new(void);
List *list_of(const void *first, ...) G_GNUC_NULL_TERMINATED;
List *list_copy(const List *list);
List *list_concat(const List *a, const List *b);
List *list_split(const char *text, const char *separator);
guint list_length(const List *list);
void *list_first(const List *list);
void *list_last(const List *list);
void list_add(List *list, const void *item);
void list_add_all(List *list, const List *items);
/* Returns whether the item was new. */
bool list_add_once(List *list, const void *item);
bool list_has(const List *list, const void *item);
bool list_has_all(const List *list, const List *items);
bool list_has_any(const List *list, const List *items);
/* One list for all equal lists of Str, so that pointers compare. */
const List *list_intern(const List *list);
/* A stable sort; `compare` gets the items themselves. Returns `list`. */
List *list_sort(List *list, GCompareFunc compare);
typedef int (*CompareWith)(const void *context, const void *a, const void *b);
List *list_sort_with(List *list, CompareWith compare, const void *context);
List *list_sort_text(List *list);
Str list_join(const List *list, const char *separator);
/* "a, b and c". */
Str list_enumerate(const List *list);

Map *map_new(void);
/* The map in a static variable, made on first use. */
Map *map_once(Map **slot);
void *map_get(const Map *map, const void *key);
void map_set(Map *map, const void *key, const void *value);
/* For a map used as a set. Returns whether the key was new. */
bool map_add(Map *map, const void *key);
bool map_has(const Map *map, const void *key);
/* The list under `key`, made on first use. */
List *map_list(Map *map, const void *key);
/* The same for a map. */
Map *map_map(Map *map, const void *key);
/* The Str keys, sorted. */
List *map_keys(const Map *map);

/* Loops over a list, which may grow meanwhile. `item##_index` is the position. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` form a declaration.
#define EACH(type, item, list)                                                                     \
  for (const List *item##_list = (list); item##_list; item##_list = NULL)                          \
    for (guint item##_index = 0, item##_next = 1; item##_next && item##_index < item##_list->len;  \
         item##_index++)                                                                           \
      for (type item = (item##_next = 0, item##_list->pdata[item##_index]); !item##_next;          \
           item##_next = 1)
// NOLINTEND(bugprone-macro-parentheses)

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
