#include "checker/run/overlay_worker.h"

#include "checker/clang/parse.h"
#include "checker/clang/wording.h"
#include "checker/model/wire.h"
#include "checker/run/pool.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* It names a file that holds a packed job with the overlays. */
#define VARIABLE "HDRCHECK_WORKER_OVERLAYS"

bool overlay_worker_prepare(const List *overlays, GError **error) {
  g_autoptr(GString) packed = wire_pack_job(&(Job){.overlays = overlays}, NULL);
  int file = memfd_create("overlays", MFD_CLOEXEC);
  FILE *out = file < 0 ? NULL : fdopen(dup(file), "w");
  bool is_written = out && fwrite(packed->str, packed->len, 1, out) == 1;
  if (!out || fclose(out) != 0 || !is_written)
    return fail(error, "cannot hand the edits to the workers: %s", g_strerror(errno));
  return g_setenv(VARIABLE, str_f("/proc/%d/fd/%d", getpid(), file), TRUE);
}

bool overlay_worker_is_wanted(void) { return g_getenv(VARIABLE); }

static GString *answer(const GString *request) {
  g_autofree char *packed = NULL, *log = NULL;
  size_t size = 0;
  g_file_get_contents(g_getenv(VARIABLE), &packed, &size, NULL);
  Job *job = wire_unpack_job(request->str, request->len), *shared = wire_unpack_job(packed, size);
  g_assert(job && shared);
  job->overlays = list_concat(shared->overlays, job->overlays);
  /* Clang tells its search path only on standard error. */
  int log_file = memfd_create("log", 0);
  dup2(log_file, STDERR_FILENO);
  close(log_file);
  Facts *facts = parse_job(job);
  if (job->wants & WANT_SEARCH_PATH && g_file_get_contents("/proc/self/fd/2", &log, NULL, NULL))
    wording_read_search_path(log, facts);
  GString *reply = wire_pack_facts(facts, NULL);
  keep_release();
  return reply;
}

int overlay_worker_main(void) {
  g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
  return pool_serve(answer);
}
