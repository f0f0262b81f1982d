#include "checker/base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

Str path_cwd(void) {
  Str cwd = path_real(".");
  return cwd ? cwd : str("/");
}

Str path_absolute(const char *path, const char *base) {
  Str joined = g_path_is_absolute(path) ? path : path_join(base, path);
  Str real = strstr(joined, "/..") ? path_real(joined) : NULL;
  return real ? real : str_take(g_canonicalize_filename(joined, "/"));
}

Str path_real(const char *path) {
  char real[PATH_MAX];
  if (path_below(path, BUILT_IN_FOLDER))
    return str(path);
  return realpath(path, real) ? str(real) : NULL;
}

Str path_join(const char *folder, const char *name) {
  return str_take(g_build_filename(folder, name, NULL));
}

Str path_folder(const char *path) { return str_take(g_path_get_dirname(path)); }

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

Str path_extension(const char *path) {
  const char *dot = strrchr(path_name(path), '.');
  return str_take(g_ascii_strdown(dot ? dot + 1 : "", -1));
}

const char *path_below(const char *path, const char *folder) {
  size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
    return NULL;
  return path + length + (path[length] == '/');
}

bool path_below_any(const char *path, const List *folders) {
  EACH (Str, folder, folders)
    if (path_below(path, folder))
      return true;
  return false;
}

Str path_relative(const char *path, const char *base) {
  const char *rest = path_below(path, base);
  if (!rest)
    return str(path);
  return str(*rest ? rest : ".");
}

bool path_is_file(const char *path) { return g_file_test(path, G_FILE_TEST_IS_REGULAR); }

bool path_is_folder(const char *path) { return g_file_test(path, G_FILE_TEST_IS_DIR); }

bool path_is_same_file(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

Str path_find_above(Str start, const char *name) {
  for (Str folder = start;; folder = path_folder(folder)) {
    if (g_file_test(path_join(folder, name), G_FILE_TEST_EXISTS))
      return folder;
    if (folder == path_folder(folder))
      return NULL;
  }
}

Glob *glob_new(const char *pattern, Str base) {
  Glob *glob = NEW(Glob);
  *glob = (Glob){.pattern = str(pattern), .base = base};
  return glob;
}

static char **split_parts(const char *path) {
  char **parts = g_strsplit(path, "/", -1), **out = parts;
  for (char **part = parts; *part; part++)
    if (**part && strcmp(*part, ".") != 0)
      *out++ = *part;
    else
      g_free(*part);
  *out = NULL;
  return parts;
}

static bool match_parts(char **pattern, char **path, bool any_depth) {
  char **retry_pattern = any_depth ? pattern : NULL, **retry_path = path;
  while (*pattern) {
    if (strcmp(*pattern, "**") == 0) {
      retry_pattern = ++pattern;
      retry_path = path;
    } else if (*path && (strcmp(*pattern, *path) == 0 || fnmatch(*pattern, *path, 0) == 0)) {
      pattern++;
      path++;
    } else if (retry_pattern && *retry_path) {
      pattern = retry_pattern;
      path = ++retry_path;
    } else {
      return false;
    }
  }
  return true;
}

bool glob_matches(const Glob *glob, const char *path) {
  bool rooted = str_starts_with_any(glob->pattern, "/ ../");
  const char *below = rooted ? path : path_below(path, glob->base);
  g_auto(GStrv) pattern =
      split_parts(rooted ? path_absolute(glob->pattern, glob->base) : glob->pattern);
  bool any_depth = !rooted && g_strv_length(pattern) == 1 && *glob->pattern != '.';
  if (!below && !g_str_has_prefix(glob->pattern, "*"))
    return false;
  g_auto(GStrv) parts = split_parts(below ? below : path);
  return *pattern && match_parts(pattern, parts, any_depth);
}

GString *file_read_text(const char *path, guint limit_mib, GError **error) {
  struct stat status;
  g_autofree char *data = NULL;
  size_t size = 0;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0)
    fail(error, "cannot be read: %s", g_strerror(errno));
  else if (!S_ISREG(status.st_mode))
    fail(error, "is not a regular file");
  else if (status.st_size > (off_t)limit_mib << 20)
    fail(error, "is larger than the limit of %u MiB", limit_mib);
  else if (g_file_get_contents(path, &data, &size, error) && strlen(data) != size)
    fail(error, "holds NUL bytes, so it is UTF-16 or binary; save it as UTF-8");
  else if (data)
    return g_string_new_len(data, (gssize)size);
  return NULL;
}

size_t text_mark_length(const char *text) { return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; }

static bool fail_to_write(const char *path, GError **error) {
  const char *cause = g_strerror(errno);
  return fail(error, "cannot write %s: %s", path_relative(path, path_cwd()), cause);
}

/* A device or a pipe cannot be replaced, only written to. */
static bool write_through(const char *path, const char *data, size_t size, GError **error) {
  FILE *file = fopen(path, "a");
  bool written = file && fwrite(data, 1, size, file) == size;
  if ((file && fclose(file) != 0) || !written)
    return fail_to_write(path, error);
  return true;
}

/* Returns once the bytes are on the disk; or false, with errno set. */
static bool fill(int file, const char *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = pwrite(file, data + done, size - done, (off_t)done);
    if (count < 0)
      return false;
    done += count;
  }
  return ftruncate(file, (off_t)size) == 0 && fsync(file) == 0;
}

/* Gives the open file the owner, the mode and the extended attributes of `path`, which hold its
   access list. Returns whether it has got them all. */
static bool take_on(int file, const char *path, const struct stat *status) {
  g_autofree char *names = g_malloc(XATTR_LIST_MAX), *value = g_malloc(XATTR_SIZE_MAX);
  bool has_all = fchown(file, status->st_uid, status->st_gid) == 0;
  /* The folder may have handed an access list down to the new file. */
  fremovexattr(file, "system.posix_acl_access");
  ssize_t length = listxattr(path, names, XATTR_LIST_MAX);
  for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
    ssize_t size = getxattr(path, names + at, value, XATTR_SIZE_MAX);
    has_all &= size >= 0 && fsetxattr(file, names + at, value, size, 0) == 0;
  }
  return fchmod(file, status->st_mode & 07777) == 0 && has_all;
}

/* Opens the file and sets aside the room for `size` bytes, so that a full disk shows before any
   byte is overwritten. Returns -1, with errno set, on failure. */
static int open_with_room(const char *path, size_t size) {
  int file = open(path, O_WRONLY | O_CLOEXEC);
  if (file < 0 || !size || fallocate(file, FALLOC_FL_KEEP_SIZE, 0, (off_t)size) == 0 ||
      errno == EOPNOTSUPP)
    return file;
  close(file);
  return -1;
}

/* `spare` holds the same data, and goes only once the file is whole again. */
static bool overwrite(const char *path, const char *spare, const char *data, size_t size,
                      GError **error) {
  int file = open_with_room(path, size);
  if (file < 0) {
    fail_to_write(path, error);
    unlink(spare);
    return false;
  }
  bool is_whole = fill(file, data, size);
  if (is_whole)
    unlink(spare);
  else
    fail(error, "cannot write %s: %s; its new text is in %s", path, g_strerror(errno), spare);
  close(file);
  return is_whole;
}

/* A new file takes the old one's place if nobody could tell them apart. It cannot if the old one
   has a second name, or an owner that we may not give to a file. */
static bool replace(Str path, const struct stat *status, const char *data, size_t size,
                    GError **error) {
  g_autofree char *spare = g_build_filename(path_folder(path), ".hdrcheck-XXXXXX", NULL);
  int file = g_mkstemp(spare);
  if (file < 0)
    return fail_to_write(path, error);
  bool is_filled = fill(file, data, size);
  bool is_alike = is_filled && status->st_nlink == 1 && take_on(file, path, status);
  close(file);
  if (is_filled && !is_alike)
    return overwrite(path, spare, data, size, error);
  if (is_filled && rename(spare, path) == 0)
    return true;
  fail_to_write(path, error);
  unlink(spare);
  return false;
}

static bool create(const char *path, const char *data, size_t size, GError **error) {
  g_autoptr(GError) cause = NULL;
  if (g_file_set_contents(path, data, (gssize)size, &cause))
    return true;
  const char *reason = strrchr(cause->message, ':');
  return fail(error, "cannot write %s%s", path, reason ? reason : "");
}

bool file_write(const char *path, const char *data, size_t size, GError **error) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if ((exists && !S_ISREG(status.st_mode)) || str_in(path, "/dev/stdout /dev/stderr"))
    return write_through(path, data, size, error);
  Str real = exists ? path_real(path) : NULL;
  /* A signal between creating the temporary file and renaming it would leave it behind. */
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  bool written = real ? replace(real, &status, data, size, error) : create(path, data, size, error);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return written;
}
