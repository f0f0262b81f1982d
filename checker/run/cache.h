/* Bytes on disk by key. Any trouble is a miss, and costs only speed. */
#ifndef HDRCHECK_RUN_CACHE_H
#define HDRCHECK_RUN_CACHE_H

#include "checker/base/base.h"

typedef struct Cache Cache;

/* Keys are lower-case hexadecimal digests. */
enum { CACHE_KEY_DIGITS = 40 };

/* Without a folder, it has only what shards add to it. */
Cache *cache_open(Str folder);
/* Adds a value that is not on disk. */
void cache_add_from_shard(Cache *cache, Str key, GBytes *value);
/* From now on, `values` gets each value that is found or put, as GBytes by key. */
void cache_record(Cache *cache, Map *values);
/* NULL for a miss. The caller frees the result. */
GString *cache_get(Cache *cache, Str key);
void cache_put(Cache *cache, Str key, const GString *value);
/* Removes the entries that were used longest ago, down to the size limit. */
void cache_trim(Cache *cache);

/* The value with what shows damage to it. The caller frees the result. */
GString *cache_seal(Str key, const GString *value);
/* The value inside a stored entry; NULL if the entry is damaged or is another key's. */
GString *cache_unseal(Str key, const char *entry, size_t size);

#endif
