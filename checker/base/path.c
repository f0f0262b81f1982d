#include "checker/base/path.h"

#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

Str path_cwd(void) {
  static Str cwd;
  if (!cwd)
    cwd = path_real(".");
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
  *glob = (Glob){str(pattern), base};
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

/* A device or a pipe cannot be replaced, only written to. */
static bool write_through(const char *path, const char *data, size_t size, GError **error) {
  FILE *file = fopen(path, "a");
  bool written = file && fwrite(data, 1, size, file) == size;
  if ((file && fclose(file) != 0) || !written)
    return fail(error, "cannot write %s: %s", path, g_strerror(errno));
  return true;
}

bool file_write(const char *path, const char *data, size_t size, GError **error) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if ((exists && !S_ISREG(status.st_mode)) || str_in(path, "/dev/stdout /dev/stderr"))
    return write_through(path, data, size, error);
  Str target = exists ? path_real(path) : path;
  /* A signal between creating the temporary file and renaming it would leave it behind. */
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  g_autoptr(GError) cause = NULL;
  /* The new file has its mode before it has its name. */
  mode_t mask = umask(0);
  bool written =
      g_file_set_contents_full(target, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                               (int)(exists ? status.st_mode & 07777 : 0666 & ~mask), &cause);
  umask(mask);
  sigprocmask(SIG_SETMASK, &before, NULL);
  if (written)
    return true;
  const char *reason = strrchr(cause->message, ':');
  return fail(error, "cannot write %s%s", path, reason ? reason : "");
}
