#include "checker/run/shards.h"

#include "checker/base/path.h"

/* The file is sealed like a cache entry. Inside, a line "I/N IDENTITY" is followed by each entry as
 * a line "KEY SIZE" and its bytes. */
#define SEAL_KEY "hdrcheck shard"

bool shard_write(const Settings *settings, Str identity, const Map *values, GError **error) {
  g_autoptr(GString) content =
      g_string_new(str_f("%u/%u %s\n", settings->shard, settings->shards, identity));
  EACH (Str, key, map_keys(values)) {
    gsize size = 0;
    const char *data = g_bytes_get_data(map_get(values, key), &size);
    g_string_append_printf(content, "%s %zu\n", key, size);
    g_string_append_len(content, data, (gssize)size);
  }
  g_autoptr(GString) sealed = cache_seal(str(SEAL_KEY), content);
  return file_write(settings->shard_file, sealed->str, sealed->len, error);
}

/* The words of the line at `*at`, which moves past it. */
static List *read_line(const char **at, const char *end) {
  const char *start = *at, *stop = memchr(start, '\n', end - start);
  *at = stop ? stop + 1 : end;
  return list_split(str_n(start, (stop ? stop : end) - start), " ");
}

/* Returns the words of its first line; NULL if it is damaged. */
static const List *add_entries(const GString *content, Cache *cache) {
  const char *at = content->str, *end = at + content->len;
  const List *head = read_line(&at, end);
  while (at < end) {
    const List *words = read_line(&at, end);
    guint64 size = 0;
    if (words->len != 2 ||
        !g_ascii_string_to_unsigned(list_last(words), 10, 0, end - at, &size, NULL))
      return NULL;
    cache_add_from_shard(cache, list_first(words),
                         keep(g_bytes_new(at, size), (GDestroyNotify)g_bytes_unref));
    at += size;
  }
  return head->len == 2 && strchr(list_first(head), '/') ? head : NULL;
}

/* Returns its "I/N". */
static Str read_shard(Str path, Str identity, Cache *cache, GError **error) {
  Str shown = path_relative(path, path_cwd());
  g_autofree char *sealed = NULL;
  gsize size = 0;
  if (!path_is_file(path) || !g_file_get_contents(path, &sealed, &size, NULL)) {
    fail(error, "the shard %s is not a file that can be read", shown);
    return NULL;
  }
  g_autoptr(GString) content = cache_unseal(str(SEAL_KEY), sealed, size);
  const List *head = content ? add_entries(content, cache) : NULL;
  if (!head)
    fail(error, "%s is damaged, or is no shard", shown);
  else if (list_last(head) != identity)
    fail(error,
         "the shard %s is from other files, other options or another hdrcheck; give each shard and "
         "the merge the same",
         shown);
  else
    return list_first(head);
  return NULL;
}

bool shards_read(const Settings *settings, Str identity, Cache *cache, GError **error) {
  Map *seen = map_new();
  Str count = NULL;
  EACH (Str, path, settings->merged) {
    Str part = read_shard(path, identity, cache, error);
    if (!part)
      return false;
    count = count ? count : str(strchr(part, '/') + 1);
    if (count != str(strchr(part, '/') + 1))
      return fail(error, "the shard %s is %s, and the first is one of %s",
                  path_relative(path, path_cwd()), part, count);
    if (!map_add(seen, part))
      return fail(error, "the shard %s is a second %s", path_relative(path, path_cwd()), part);
  }
  for (guint64 i = 1; count && i <= g_ascii_strtoull(count, NULL, 10); i++)
    if (!map_has(seen, str_f("%" G_GUINT64_FORMAT "/%s", i, count)))
      return fail(error, "shard %" G_GUINT64_FORMAT "/%s is missing; give a --merge for each", i,
                  count);
  return true;
}
