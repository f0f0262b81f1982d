#include "checker/run/runner.h"

#include "checker/clang/parse.h"
#include "checker/model/wire.h"
#include "checker/run/cache.h"
#include "checker/run/inputs.h"
#include "checker/run/pool.h"
#include "checker/run/shards.h"
#include "checker/source/text.h"

#include <sys/stat.h>
#include <unistd.h>

#define LEFT_TO_OTHERS "it is left to another shard"

typedef enum { PCH_NONE, PCH_COMING, PCH_READY, PCH_FAILED } PchState;

struct Task {
  Job job;
  Str name; /* the digest of the job alone */
  Task *base;
  const Facts *facts;
  Str digest; /* of the job and its inputs, those of its bases included; NULL if unknown */
  guint64 weight, chain; /* `chain` adds the heaviest line of tasks that wait for this one */
  guint serial;
  List *waiting;            /* for its facts, or for its precompiled header */
  guint users;              /* unfinished tasks that may yet load its precompiled header */
  bool is_offered, is_left; /* to other shards */
  guint depth;              /* the longest chain of this wave that ends with it */
  PchState pch;
  Str pch_path;
};

struct Runner {
  const Settings *settings;
  Pool *pool;
  Cache *cache;
  Inputs *inputs;
  Str build; /* a digest of this program and its libclang */
  Map *tasks, *probes, *search_paths;
  List *fresh, *with_pch;
  List *overlays; /* for every job; the cache knows them as the contents of their files */
  GSequence *ready;
  guint serial;
  RunnerCounts counts;
  RunnerProgress progress;
  guint wave_depth;
  Str identity; /* of the run, once it is known to be in shards */
  Map *recorded;
  /* In a shard: it has taken headers of other shards for clean, and has then met a fault. */
  bool has_guessed, has_stopped;
};

static Str identify_build(void) {
  g_autoptr(GMappedFile) program = g_mapped_file_new("/proc/self/exe", FALSE, NULL);
  struct stat library;
  if (!program || stat(parse_libclang_path(), &library) != 0)
    return NULL;
  return str_f("%s %s %jd",
               str_digest(g_mapped_file_get_contents(program), g_mapped_file_get_length(program),
                          CACHE_KEY_DIGITS),
               parse_libclang_version(), (intmax_t)library.st_size);
}

Runner *runner_new(const Settings *settings, RunnerProgress progress) {
  Runner *runner = NEW(Runner);
  *runner = (Runner){
      .settings = settings,
      .pool = pool_new(settings->jobs, settings->timeout_seconds, settings->max_memory_mb),
      .inputs = inputs_new(settings->home),
      .build = settings->cache_dir || settings->digest ? identify_build() : NULL,
      .tasks = map_new(),
      .probes = map_new(),
      .search_paths = map_new(),
      .fresh = list_new(),
      .with_pch = list_new(),
      .overlays = list_new(),
      .ready = keep(g_sequence_new(NULL), (GDestroyNotify)g_sequence_free),
      .counts.stage = "setting up",
      .progress = progress,
  };
  runner->cache = runner->build ? cache_open(settings->cache_dir) : NULL;
  return runner;
}

void runner_stop(Runner *runner) {
  pool_stop(runner->pool);
  if (runner->cache)
    cache_trim(runner->cache);
}

RunnerCounts runner_counts(const Runner *runner) { return runner->counts; }

void runner_replace_file(Runner *runner, Str path, Str text) {
  text_provide(text_scan(path, text));
  list_add_all(runner->overlays, list_of(path, text, NULL));
}

void runner_set_stage(Runner *runner, const char *stage) { runner->counts.stage = stage; }

const Facts *task_facts(const Task *task) { return task->facts; }

const Job *task_job(const Task *task) { return &task->job; }

Task *runner_add(Runner *runner, const Job *job, Task *base, guint64 weight) {
  g_autoptr(GString) packed = wire_pack_job(job, runner->settings->home);
  Str name = str_digest(packed->str, packed->len, CACHE_KEY_DIGITS);
  Str key = base ? str_f("%s %u", name, base->serial) : name;
  Task *task = map_get(runner->tasks, key);
  if (task)
    return task;
  task = NEW(Task);
  *task = (Task){.job = *job,
                 .name = name,
                 .base = base,
                 .weight = weight,
                 .chain = weight,
                 .serial = ++runner->serial};
  for (Task *each = task; each->base && !each->base->facts; each = each->base)
    each->base->chain = MAX(each->base->chain, each->base->weight + each->chain);
  if (base)
    base->users++;
  map_set(runner->tasks, key, task);
  list_add(runner->fresh, task);
  runner->counts.pending++;
  runner->counts.weight_pending += weight;
  return task;
}

void runner_offer(Task *task) { task->is_offered = true; }

bool runner_begin_shards(Runner *runner, Str inputs, GError **error) {
  const Settings *settings = runner->settings;
  if (!runner->cache)
    return fail(error, "shards need to read the files of hdrcheck and of libclang");
  Str all = str_f("%s %s %s", runner->build, settings->digest, inputs);
  runner->identity = str_digest(all, strlen(all), CACHE_KEY_DIGITS);
  if (settings->shard_file)
    cache_record(runner->cache, runner->recorded = map_new());
  return shards_read(settings, runner->identity, runner->cache, error);
}

bool runner_write_shard(Runner *runner, GError **error) {
  return shard_write(runner->settings, runner->identity, runner->recorded, error);
}

static Facts *facts_of(PoolResult result) {
  g_autoptr(GString) reply = result.reply;
  Facts *facts = reply ? wire_unpack_facts(reply->str, reply->len, NULL) : NULL;
  return facts ? facts
               : facts_failed(reply ? str("its worker's reply was damaged") : result.failure);
}

const Facts *runner_probe(Runner *runner, const List *flags) {
  if (!map_has(runner->probes, flags)) {
    g_assert(!pool_is_busy(runner->pool));
    /* Forced includes cost time here, and their errors are not the flags' fault. */
    List *bare = list_new();
    EACH (Str, flag, flags)
      if (!str_starts_with_any(flag, "-include -imacros"))
        list_add(bare, flag);
    /* So does a GPU runtime, which its guard keeps out. */
    list_add_all(
        bare,
        list_split("-D__CLANG_CUDA_RUNTIME_WRAPPER_H__ -D__CLANG_HIP_RUNTIME_WRAPPER_H__", " "));
    g_autoptr(GString) request =
        wire_pack_job(&(Job){.flags = bare, .wants = WANT_SEARCH_PATH}, NULL);
    pool_start(runner->pool, request, NULL);
    map_set(runner->probes, flags, facts_of(pool_wait(runner->pool)));
  }
  return map_get(runner->probes, flags);
}

static const List *search_path_of(Runner *runner, const List *flags) {
  if (!map_has(runner->search_paths, flags))
    map_set(runner->search_paths, flags, facts_search_path(runner_probe(runner, flags)));
  return map_get(runner->search_paths, flags);
}

/* NULL if the task cannot be cached. */
static Str cache_key(const Runner *runner, const Task *task) {
  if (!runner->cache || (task->base && !task->base->digest))
    return NULL;
  struct stat program = {0};
  if (task->job.command)
    stat(list_first(task->job.command), &program);
  Str text =
      str_f("%s %s %s %jd %jd", runner->build, task->name, task->base ? task->base->digest : "",
            (intmax_t)program.st_size, (intmax_t)program.st_mtime);
  return str_digest(text, strlen(text), CACHE_KEY_DIGITS);
}

static Str digest_inputs(Runner *runner, const Task *task, const Facts *facts) {
  const List *search_path = search_path_of(runner, task->job.flags);
  return search_path->len ? inputs_digest(runner->inputs, &task->job, facts, search_path) : NULL;
}

/* An entry is the digest of the inputs, a NUL, and the facts. */
static Facts *load(Runner *runner, Task *task) {
  Str key = cache_key(runner, task);
  g_autoptr(GString) entry = key ? cache_get(runner->cache, key) : NULL;
  size_t head = entry ? strlen(entry->str) + 1 : 0;
  if (!entry || head > entry->len)
    return NULL;
  Facts *facts = wire_unpack_facts(entry->str + head, entry->len - head, runner->settings->home);
  if (!facts || g_strcmp0(digest_inputs(runner, task, facts), entry->str) != 0)
    return NULL;
  task->digest = str_f("%s%s", key, entry->str);
  runner->counts.from_cache++;
  return facts;
}

static void store(Runner *runner, Task *task, const Facts *facts) {
  Str key = facts->failure ? NULL : cache_key(runner, task);
  Str digest = key ? digest_inputs(runner, task, facts) : NULL;
  if (!digest || !inputs_are_settled(runner->inputs, facts))
    return;
  g_autoptr(GString) entry = wire_pack_facts(facts, runner->settings->home);
  cache_put(runner->cache, key, g_string_prepend_len(entry, digest, (gssize)strlen(digest) + 1));
  task->digest = str_f("%s%s", key, digest);
}

static bool shows_fault(const Facts *facts) {
  EACH (const Diag *, diag, facts->diags)
    if (diag->level == DIAG_ERROR ||
        (diag->kind == FAULT_MACRO_REDEFINITION && !diag->in_system_header))
      return true;
  return facts->failure != NULL;
}

static int compare_urgency(const void *left, const void *right, void *data G_GNUC_UNUSED) {
  const Task *a = left, *b = right;
  return a->chain != b->chain ? COMPARE(b->chain, a->chain) : COMPARE(a->serial, b->serial);
}

static void wait_for(Task *base, Task *task) {
  if (!base->waiting)
    base->waiting = list_new();
  list_add(base->waiting, task);
}

static void advance(Runner *runner, Task *task);

static void wake_waiting(Runner *runner, Task *task) {
  EACH (Task *, waiting, g_steal_pointer(&task->waiting))
    advance(runner, waiting);
}

static void leave_base(Task *task) {
  task->base->users--;
  task->base = NULL;
  task->digest = NULL;
}

static void settle(Runner *runner, Task *task, Facts *facts) {
  if (task->base && shows_fault(facts)) {
    leave_base(task);
    advance(runner, task);
    return;
  }
  if (task->base) {
    facts->base = task->base->facts;
    task->base->users--;
  }
  task->facts = facts;
  runner->counts.pending--;
  runner->counts.weight_pending -= task->weight;
  wake_waiting(runner, task);
}

/* Queues a parse once the precompiled header that it starts from is there. A task whose facts are
   known is parsed again only to make its own. */
static void enqueue(Runner *runner, Task *task) {
  Task *base = task->base;
  if (base && base->pch == PCH_FAILED && task->facts) {
    task->pch = PCH_FAILED;
    wake_waiting(runner, task);
  } else if (base && base->pch == PCH_FAILED) {
    leave_base(task);
    advance(runner, task);
  } else if (base && base->pch != PCH_READY) {
    wait_for(base, task);
    if (base->pch == PCH_NONE) {
      base->pch = PCH_COMING;
      enqueue(runner, base);
    }
  } else {
    g_sequence_insert_sorted(runner->ready, task, compare_urgency, NULL);
  }
}

/* Clang copies the skipped ranges of all earlier links into each precompiled header, so their
   number doubles along a chain. Starting afresh is soon cheaper. And libclang 19 crashes when it
   loads six links, which 22 does not. */
static bool makes_chain_too_long(const Task *task) {
  enum { LINK_LIMIT = 8, OLD_LINK_LIMIT = 5, FIRST_SOUND_VERSION = 22 };
  guint links = 0;
  for (const Task *link = task->base; link; link = link->base)
    links++;
  if (!task->users || links < OLD_LINK_LIMIT)
    return false;
  return g_ascii_strtoll(parse_libclang_version(), NULL, 10) < FIRST_SOUND_VERSION ||
         (links >= LINK_LIMIT && task->job.wants & WANT_DEFINITIONS);
}

static void advance(Runner *runner, Task *task) {
  if (task->base && !task->base->facts) {
    wait_for(task->base, task);
    return;
  }
  if (task->base && !task->facts &&
      (shows_fault(task->base->facts) || task->base->facts->judges_later_code ||
       makes_chain_too_long(task)))
    leave_base(task);
  Facts *facts = task->facts ? NULL : load(runner, task);
  if (facts)
    settle(runner, task, facts);
  else
    enqueue(runner, task);
}

static void start(Runner *runner, Task *task) {
  Job job = task->job;
  job.overlays = list_concat(runner->overlays, job.overlays);
  job.load_from = task->base ? task->base->pch_path : NULL;
  bool is_a_base = (task->users || task->pch == PCH_COMING) && task->pch != PCH_FAILED;
  Str folder = is_a_base ? pool_scratch_folder(runner->pool) : NULL;
  if (folder) {
    job.save_to = task->pch_path = str_f("%s/%u.pch", folder, ++runner->serial);
    list_add(runner->with_pch, task);
  }
  g_autoptr(GString) request = wire_pack_job(&job, NULL);
  pool_start(runner->pool, request, task);
}

static void complete(Runner *runner, PoolResult result) {
  Task *task = result.tag;
  Facts *facts = facts_of(result);
  if (task->job.wants & WANT_TRACE)
    runner->counts.traces += !pool_interruption();
  else
    runner->counts.parses += !pool_interruption();
  task->depth = 1 + (task->base ? task->base->depth : task->depth);
  runner->wave_depth = MAX(runner->wave_depth, task->depth);
  if (facts->saved)
    task->pch = PCH_READY;
  else if (task->facts)
    task->pch = PCH_FAILED;
  if (task->facts) {
    wake_waiting(runner, task);
    return;
  }
  /* Clang aborts when the disk is too full for a precompiled header. */
  if (task->pch_path && task->pch != PCH_FAILED && result.crashed) {
    task->pch = PCH_FAILED;
    enqueue(runner, task);
    return;
  }
  if (task->base && shows_fault(facts) && task->pch != PCH_FAILED)
    task->pch = PCH_NONE;
  store(runner, task, facts);
  settle(runner, task, facts);
}

/* Those made under a macro are many and are not needed again. */
static void drop_precompiled(Runner *runner) {
  EACH (Task *, task, runner->with_pch)
    if (!variant_is_default(task->job.variant) && task->pch_path) {
      unlink(g_steal_pointer(&task->pch_path));
      task->pch = PCH_NONE;
    }
  g_ptr_array_set_size(runner->with_pch, 0);
}

static void run_wave(Runner *runner, const List *tasks) {
  if (runner->cache)
    EACH (Task *, task, tasks)
      search_path_of(runner, task->job.flags);
  EACH (Task *, task, tasks)
    advance(runner, task);
  runner->counts.asked = runner->counts.pending;
  runner->counts.weight_asked = runner->counts.weight_pending;
  runner->counts.asked_at = g_get_monotonic_time();
  for (;;) {
    while (pool_has_room(runner->pool) && !g_sequence_is_empty(runner->ready)) {
      GSequenceIter *first = g_sequence_get_begin_iter(runner->ready);
      start(runner, g_sequence_get(first));
      g_sequence_remove(first);
    }
    if (!pool_is_busy(runner->pool))
      break;
    runner->progress(&runner->counts);
    complete(runner, pool_wait(runner->pool));
  }
  EACH (Task *, task, tasks)
    for (Task *link = task; link; link = link->base)
      link->depth = 0;
  runner->counts.longest_chain += runner->wave_depth;
  runner->wave_depth = 0;
}

/* Tasks under the same macros build on each other, so they stay together. */
static bool is_of_this_shard(const Runner *runner, const Task *task) {
  Str key = !variant_is_default(task->job.variant)
                ? list_join(variant_spellings(task->job.variant), " ")
                : task->name;
  return g_ascii_strtoull(str_digest(key, strlen(key), 8), NULL, 16) % runner->settings->shards +
             1 ==
         runner->settings->shard;
}

/* A guess that the others' tasks are clean would be wrong where one's own are not, and all later
 * jobs would then differ from those of the merge. A fault that shows only after such a guess may be
 * one of those tasks, so the merge is to go on from there. */
static void run_share(Runner *runner, const List *tasks) {
  if (runner->has_stopped) {
    EACH (Task *, task, tasks) {
      if (task->base)
        leave_base(task);
      settle(runner, task, facts_failed(str(LEFT_TO_OTHERS)));
    }
    return;
  }
  List *own = list_new(), *left = list_new();
  EACH (Task *, task, tasks)
    task->is_left = (task->is_offered || !variant_is_default(task->job.variant)) &&
                    !is_of_this_shard(runner, task);
  EACH (Task *, task, tasks)
    for (Task *link = task->is_left ? NULL : task->base; link; link = link->base)
      link->is_left &= link->facts != NULL;
  EACH (Task *, task, tasks) {
    if (!task->is_left && task->base && task->base->is_left)
      leave_base(task);
    list_add(task->is_left ? left : own, task);
  }
  run_wave(runner, own);
  bool has_fault = false;
  EACH (const Task *, task, own)
    has_fault |=
        task->is_offered && variant_is_default(task->job.variant) && shows_fault(task->facts);
  own = list_new();
  runner->has_stopped = has_fault && runner->has_guessed;
  EACH (Task *, task, left) {
    task->is_left = !has_fault || runner->has_stopped || !variant_is_default(task->job.variant);
    runner->has_guessed |= task->is_left && variant_is_default(task->job.variant) &&
                           list_length(task->job.includes) == 1;
    if (task->base && (task->is_left || task->base->is_left))
      leave_base(task);
    if (task->is_left)
      settle(runner, task,
             !variant_is_default(task->job.variant) ? facts_failed(str(LEFT_TO_OTHERS))
                                                    : NEW(Facts));
    else
      list_add(own, task);
  }
  run_wave(runner, own);
}

void runner_finish(Runner *runner) {
  const List *tasks = runner->fresh;
  runner->fresh = list_new();
  (runner->recorded ? run_share : run_wave)(runner, tasks);
  drop_precompiled(runner);
}
