#include "checker/run/pool.h"

#include "checker/run/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL = 3, WATCH_INTERVAL_MS = 50, CHUNK_BYTES = 1 << 16 };

typedef struct {
  volatile pid_t pid; /* 0 if there is no process */
  int socket;
  bool busy;
  void *tag;
  gint64 deadline;
  GString *received;
  Str failure;
} Worker;

struct Pool {
  guint size, timeout_seconds, max_memory_mb;
  Worker *workers;
  Scratch scratch;
  gint64 next_watch;
  volatile sig_atomic_t interruption;
};

/* The signal handler has no other way to reach the workers. */
static Pool *the_pool;

/* Safe in a signal handler. Returns the wait status. */
static int end_worker(Worker *worker) {
  int status = 0;
  if (!worker->pid)
    return status;
  kill(-worker->pid, SIGKILL);
  while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR) {
  }
  worker->pid = 0;
  close(worker->socket);
  return status;
}

void pool_stop(Pool *pool) {
  for (guint i = 0; i < pool->size; i++)
    end_worker(&pool->workers[i]);
  scratch_remove(&pool->scratch);
}

Str pool_scratch_folder(Pool *pool) { return scratch_folder(&pool->scratch); }

int pool_interruption(void) { return the_pool->interruption; }

static void on_signal(int number) {
  if (number != SIGHUP && !the_pool->interruption) {
    the_pool->interruption = number;
    return;
  }
  pool_stop(the_pool); // NOLINT(bugprone-signal-handler): it makes system calls only.
  signal(number, SIG_DFL);
  raise(number);
}

static guint count_busy(const Pool *pool) {
  guint busy = 0;
  for (guint i = 0; i < pool->size; i++)
    busy += pool->workers[i].busy;
  return busy;
}

bool pool_has_room(const Pool *pool) { return count_busy(pool) < pool->size; }

bool pool_is_busy(const Pool *pool) { return count_busy(pool) > 0; }

static int spawn(Worker *worker) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return errno;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], CHANNEL);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  char *arguments[] = {"hdrcheck", POOL_WORKER_ARGUMENT, NULL};
  /* A group of its own holds the programs that it starts. */
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t pid = 0;
  int code = posix_spawn(&pid, "/proc/self/exe", &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  worker->socket = ends[0];
  if (code)
    close(ends[0]);
  else
    worker->pid = pid;
  return code;
}

Pool *pool_new(guint size, guint timeout_seconds, guint max_memory_mb) {
  the_pool = NEW(Pool);
  *the_pool = (Pool){.size = size,
                     .timeout_seconds = timeout_seconds,
                     .max_memory_mb = max_memory_mb,
                     .workers = keep(g_new0(Worker, size), g_free)};
  /* The workers inherit this. Huge pages for their heaps take a tenth off each parse. */
  g_setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", FALSE);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigfillset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    sigaction(SIGHUP, &action, NULL);
  /* It loads libclang while we read the files. A failure shows at the first request. */
  spawn(the_pool->workers);
  return the_pool;
}

static bool send_all(int socket, const void *data, size_t size) {
  for (size_t sent = 0; sent < size;) {
    ssize_t count = send(socket, (const char *)data + sent, size - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR)
      return false;
    sent += MAX(count, 0);
  }
  return true;
}

static bool send_message(int socket, const GString *message) {
  return send_all(socket, &message->len, sizeof message->len) &&
         send_all(socket, message->str, message->len);
}

/* Reads what has come. False once the other side is gone. */
static bool receive(int socket, GString *received) {
  char chunk[CHUNK_BYTES];
  ssize_t count = read(socket, chunk, sizeof chunk);
  if (count > 0)
    g_string_append_len(received, chunk, count);
  return count > 0 || (count < 0 && errno == EINTR);
}

/* If the message is whole, removes its length from the front. */
static bool unwrap(GString *received) {
  size_t length = 0;
  if (received->len < sizeof length)
    return false;
  memcpy(&length, received->str, sizeof length);
  return received->len - sizeof length == length && g_string_erase(received, 0, sizeof length);
}

void pool_start(Pool *pool, const GString *request, void *tag) {
  Worker *worker = pool->workers;
  while (worker->busy)
    worker++;
  /* A worker that died while idle must not cost the next request. */
  if (worker->pid && (pool->interruption || !send_message(worker->socket, request)))
    end_worker(worker);
  worker->failure = NULL;
  if (!worker->pid && !pool->interruption) {
    int code = spawn(worker);
    if (code)
      worker->failure = str_f("no worker could be started: %s", g_strerror(code));
    else
      send_message(worker->socket, request);
  }
  worker->busy = true;
  worker->tag = tag;
  worker->deadline = g_get_monotonic_time() + (gint64)pool->timeout_seconds * G_USEC_PER_SEC;
  worker->received = g_string_new(NULL);
}

/* What the process and its children have allocated, which leaves out the libraries that they have
 * mapped. */
static guint64 private_mb(pid_t pid) {
  g_autofree char *path = g_strdup_printf("/proc/%d/statm", pid), *text = NULL;
  char *at = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL))
    return 0;
  g_ascii_strtoull(text, &at, 10);
  guint64 resident = g_ascii_strtoull(at, &at, 10), shared = g_ascii_strtoull(at, &at, 10);
  guint64 total = (resident - MIN(shared, resident)) * sysconf(_SC_PAGESIZE) >> 20;
  g_autofree char *list = g_strdup_printf("/proc/%d/task/%d/children", pid, pid), *children = NULL;
  for (at = g_file_get_contents(list, &children, NULL, NULL) ? children : NULL;
       at && g_ascii_isdigit(*at); at++)
    total += private_mb((pid_t)g_ascii_strtoll(at, &at, 10));
  return total;
}

static void enforce_limits(Pool *pool) {
  gint64 now = g_get_monotonic_time();
  if (now < pool->next_watch)
    return;
  pool->next_watch = now + WATCH_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
  for (Worker *worker = pool->workers; worker < pool->workers + pool->size; worker++)
    if (worker->busy && now > worker->deadline)
      worker->failure =
          str_f("the parse passed the time limit of %u s (--timeout)", pool->timeout_seconds);
    else if (worker->busy && worker->pid && private_mb(worker->pid) > pool->max_memory_mb)
      worker->failure =
          str_f("the parse passed the memory limit of %u MB (--max-memory)", pool->max_memory_mb);
}

static PoolResult finish(const Pool *pool, Worker *worker, bool answered) {
  PoolResult result = {
      .tag = worker->tag, .reply = g_steal_pointer(&worker->received), .failure = worker->failure};
  worker->busy = false;
  if (answered) {
    /* What one parse left on the heap must not count against the next. */
    if (2 * private_mb(worker->pid) > pool->max_memory_mb)
      end_worker(worker);
    return result;
  }
  int status = end_worker(worker);
  g_string_free(g_steal_pointer(&result.reply), TRUE);
  if (pool->interruption)
    result.failure = str(POOL_INTERRUPTED);
  if (result.failure)
    return result;
  result.crashed =
      !WIFSIGNALED(status) || (WTERMSIG(status) != SIGKILL && WTERMSIG(status) != SIGTERM);
  if (!WIFSIGNALED(status))
    result.failure = str_f("the parse crashed (exit status %d)", WEXITSTATUS(status));
  else if (!result.crashed)
    result.failure = str("its worker was killed");
  else
    result.failure = str_f("the parse crashed (%s)", g_strsignal(WTERMSIG(status)));
  return result;
}

PoolResult pool_wait(Pool *pool) {
  g_autofree struct pollfd *polls = g_new0(struct pollfd, pool->size);
  for (;;) {
    for (guint i = 0; i < pool->size; i++) {
      Worker *worker = &pool->workers[i];
      if (worker->busy && (worker->failure || pool->interruption))
        return finish(pool, worker, false);
      polls[i] = (struct pollfd){worker->busy ? worker->socket : -1, POLLIN, 0};
    }
    poll(polls, pool->size, WATCH_INTERVAL_MS);
    for (guint i = 0; i < pool->size; i++) {
      Worker *worker = &pool->workers[i];
      if (polls[i].revents && !receive(worker->socket, worker->received))
        return finish(pool, worker, false);
      if (polls[i].revents && unwrap(worker->received))
        return finish(pool, worker, true);
    }
    enforce_limits(pool);
  }
}

int pool_serve(GString *(*answer)(void *state, const GString *request), void *state) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "hdrcheck-worker");
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  /* The main process may have gone before the first line took effect. */
  struct pollfd channel = {CHANNEL, POLLRDHUP, 0};
  if (poll(&channel, 1, 0) != 0)
    return 0;
  g_autoptr(GString) request = g_string_new(NULL);
  while (receive(CHANNEL, request)) {
    if (!unwrap(request))
      continue;
    g_autoptr(GString) reply = answer(state, request);
    if (!send_message(CHANNEL, reply))
      break;
    g_string_truncate(request, 0);
  }
  return 0;
}
