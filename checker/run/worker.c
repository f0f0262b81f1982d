#include "checker/run/worker.h"

#include "checker/clang/parse.h"
#include "checker/clang/wording.h"
#include "checker/model/wire.h"
#include "checker/run/external.h"
#include "checker/run/pool.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LOG_LIMIT = 1 << 18, MMAP_THRESHOLD = 32 << 20, HEAP_STEP = 16 << 20 };

static void read_log(Facts *facts) {
  g_autofree char *text = g_malloc0(LOG_LIMIT);
  if (pread(STDERR_FILENO, text, LOG_LIMIT - 1, 0) > 0)
    wording_read_search_path(text, facts);
}

static GString *answer(void *known, const GString *request) {
  Job *job = wire_unpack_job(request->str, request->len);
  g_assert(job);
  bool log_is_fresh = ftruncate(STDERR_FILENO, 0) == 0 && lseek(STDERR_FILENO, 0, SEEK_SET) == 0;
  Facts *facts = job->command->len ? external_run(job) : parse_job(known, job);
  if (job->wants & WANT_SEARCH_PATH && log_is_fresh)
    read_log(facts);
  GString *reply = wire_pack_facts(facts, NULL);
  keep_release();
  return reply;
}

int worker_main(void) {
  /* Clang tells its search path only on standard error. */
  dup2(memfd_create("log", 0), STDERR_FILENO);
  /* Keeping the heap from one parse to the next saves faulting it in again. */
  g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
  mallopt(M_TRIM_THRESHOLD, G_MAXINT);
  mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD);
  mallopt(M_TOP_PAD, HEAP_STEP);
  g_autoptr(GHashTable) real_paths = g_hash_table_new(NULL, NULL),
                        pragma_macros = g_hash_table_new(NULL, NULL);
  return pool_serve(answer,
                    &(KnownFiles){.real_paths = real_paths, .pragma_macros = pragma_macros});
}
