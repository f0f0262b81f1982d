/* A shard file holds the cache entries of one part of a run. A merge is a whole run that finds them
 * in its cache, so what a shard lacks or has wrong costs only time. */
#ifndef HDRCHECK_RUN_SHARDS_H
#define HDRCHECK_RUN_SHARDS_H

#include "checker/model/settings.h"
#include "checker/run/cache.h"

/* Adds the entries of the settings' `merged` to the cache. Fails unless those are all the shards
 * of a run with that `identity`, each once. */
bool shards_read(const Settings *settings, Str identity, Cache *cache, GError **error);
/* `values` holds GBytes by key. */
bool shard_write(const Settings *settings, Str identity, const Map *values, GError **error);

#endif
