#include "checker/run/cache.h"

#include "checker/base/path.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_LIMIT_MB = 1024, SUBFOLDERS = 16, SEAL_DIGITS = 32, DAY = 24 * 60 * 60 };

struct Cache {
  Str folder;
  guint64 limit;
  List *written; /* subfolders */
  Map *from_shards, *recorded;
};

Cache *cache_open(Str folder) {
  const char *limit = g_getenv("HDRCHECK_CACHE_MB");
  guint64 megabytes = DEFAULT_LIMIT_MB;
  if (limit)
    g_ascii_string_to_unsigned(limit, 10, 0, G_MAXUINT32, &megabytes, NULL);
  Cache cache = {
      .folder = folder, .limit = megabytes << 20, .written = list_new(), .from_shards = map_new()};
  return COPY(cache);
}

static char *entry_path(const Cache *cache, Str key) {
  return g_strdup_printf("%s/%c/%s", cache->folder, *key, key);
}

/* Against damage, not against an attacker, who could as well write a whole entry. */
static char *seal(Str key, const char *value, size_t size) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
  g_checksum_update(checksum, (const guchar *)key, -1);
  g_checksum_update(checksum, (const guchar *)value, (gssize)size);
  return g_strdup(g_checksum_get_string(checksum));
}

GString *cache_unseal(Str key, const char *entry, size_t size) {
  if (size < SEAL_DIGITS)
    return NULL;
  g_autofree char *expected = seal(key, entry + SEAL_DIGITS, size - SEAL_DIGITS);
  if (memcmp(entry, expected, SEAL_DIGITS) != 0)
    return NULL;
  return g_string_new_len(entry + SEAL_DIGITS, (gssize)(size - SEAL_DIGITS));
}

GString *cache_seal(Str key, const GString *value) {
  g_autofree char *digest = seal(key, value->str, value->len);
  return g_string_append_len(g_string_new(digest), value->str, (gssize)value->len);
}

void cache_add_from_shard(Cache *cache, Str key, GBytes *value) {
  map_set(cache->from_shards, key, value);
}

void cache_record(Cache *cache, Map *values) { cache->recorded = values; }

static void record(Cache *cache, Str key, const GString *value) {
  if (cache->recorded && value)
    map_set(cache->recorded, key,
            keep(g_bytes_new(value->str, value->len), (GDestroyNotify)g_bytes_unref));
}

static GString *read_entry(const Cache *cache, Str key) {
  g_autofree char *path = entry_path(cache, key), *entry = NULL;
  struct stat status;
  size_t size = 0;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
      (guint64)status.st_size > cache->limit || !g_file_get_contents(path, &entry, &size, NULL))
    return NULL;
  if (time(NULL) - status.st_mtime > DAY)
    utimensat(AT_FDCWD, path, NULL, 0);
  return cache_unseal(key, entry, size);
}

GString *cache_get(Cache *cache, Str key) {
  GBytes *from_shards = map_get(cache->from_shards, key);
  GString *value = NULL;
  if (from_shards)
    value = g_string_new_len(g_bytes_get_data(from_shards, NULL),
                             (gssize)g_bytes_get_size(from_shards));
  else if (cache->folder)
    value = read_entry(cache, key);
  record(cache, key, value);
  return value;
}

void cache_put(Cache *cache, Str key, const GString *value) {
  record(cache, key, value);
  if (!cache->folder)
    return;
  g_autofree char *path = entry_path(cache, key);
  if (list_add_once(cache->written, path_folder(path)))
    g_mkdir_with_parents(path_folder(path), 0777);
  g_autoptr(GString) entry = cache_seal(key, value);
  /* A new name is written without waiting for the disk; the seal catches what a crash tears. */
  unlink(path);
  file_write(path, entry->str, entry->len, NULL);
}

typedef struct {
  Str path;
  struct stat status;
} Stored;

static int compare_newest_first(const void *left, const void *right) {
  const struct timespec *a = &((const Stored *)left)->status.st_mtim,
                        *b = &((const Stored *)right)->status.st_mtim;
  return a->tv_sec != b->tv_sec ? COMPARE(b->tv_sec, a->tv_sec) : COMPARE(b->tv_nsec, a->tv_nsec);
}

/* The folder may be the user's own choice, so only files named like our entries are touched. */
static void trim_subfolder(Str subfolder, guint64 limit) {
  g_autoptr(GDir) listing = g_dir_open(subfolder, 0, NULL);
  List *entries = list_new();
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    Stored stored = {.path = path_join(subfolder, name)};
    if (strspn(name, "0123456789abcdef") == CACHE_KEY_DIGITS &&
        stat(stored.path, &stored.status) == 0)
      list_add(entries, COPY(stored));
  }
  guint64 total = 0;
  EACH (const Stored *, stored, list_sort(entries, compare_newest_first))
    if ((total += MAX(stored->status.st_size, stored->status.st_blocks * 512)) > limit)
      unlink(stored->path);
}

void cache_trim(Cache *cache) {
  EACH (Str, subfolder, cache->written)
    trim_subfolder(subfolder, cache->limit / SUBFOLDERS);
}
