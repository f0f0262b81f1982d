#include "checker/run/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *where G_GNUC_UNUSED) {
  remove(path);
  return 0;
}

/* Runs with all signals blocked, and waits for the main process to let go of the pipe. */
static G_GNUC_NORETURN void sweep_after(int pipe_end, const char *folder) {
  setsid();
  dup2(pipe_end, STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  for (char byte; read(STDIN_FILENO, &byte, 1) > 0;) {
  }
  /* A dying worker can still add a file. */
  for (int tries = 0; tries < 20 && access(folder, F_OK) == 0; tries++) {
    g_usleep(G_TIME_SPAN_MILLISECOND * 10 * tries);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
  }
  _exit(0);
}

static Str make_folder(Scratch *scratch) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return NULL;
  Str folder = str_take(g_dir_make_tmp("hdrcheck-XXXXXX", NULL));
  pid_t pid = folder ? fork() : -1;
  if (pid == 0)
    sweep_after(ends[0], folder);
  close(ends[0]);
  scratch->lifeline = ends[1];
  scratch->janitor = MAX(pid, 0);
  if (folder && !scratch->janitor)
    rmdir(folder);
  return scratch->janitor ? folder : NULL;
}

Str scratch_folder(Scratch *scratch) {
  if (scratch->is_tried)
    return scratch->folder;
  scratch->is_tried = true;
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  scratch->folder = make_folder(scratch);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return scratch->folder;
}

void scratch_remove(Scratch *scratch) {
  if (!scratch->janitor)
    return;
  close(scratch->lifeline);
  while (waitpid(scratch->janitor, NULL, 0) < 0 && errno == EINTR) {
  }
  scratch->janitor = 0;
}
