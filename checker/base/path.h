/* File names and whole-file input and output. */
#ifndef HDRCHECK_BASE_PATH_H
#define HDRCHECK_BASE_PATH_H

#include "checker/base/base.h"

/* Files below this exist only as text that the program provides. */
#define BUILT_IN_FOLDER "/hdrcheck-built-in"

/* The working directory, without symlinks. */
Str path_cwd(void);
/* `path` made absolute against `base`, with `..` resolved as the file system would. */
Str path_absolute(const char *path, const char *base);
/* Without symlinks; NULL, with errno set, if there is no such file. */
Str path_real(const char *path);
Str path_join(const char *folder, const char *name);
Str path_folder(const char *path);
const char *path_name(const char *path);
/* In lower case and without the dot; empty if there is none. */
Str path_extension(const char *path);
/* The part of `path` below `folder`: empty for the folder itself, NULL for a path elsewhere. */
const char *path_below(const char *path, const char *folder);
bool path_below_any(const char *path, const List *folders);
/* Relative to `base` if it is below it, else unchanged. */
Str path_relative(const char *path, const char *base);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* Whether both names lead to one file, as hard links do. */
bool path_is_same_file(const char *a, const char *b);
/* The nearest folder at or above `start` that holds `name`, or NULL. */
Str path_find_above(Str start, const char *name);

/* A pattern with the folder that it is relative to. */
typedef struct {
  Str pattern, base;
} Glob;

Glob *glob_new(const char *pattern, Str base);
/* `*` stays within a folder and `**` crosses folders. A pattern without a slash matches at any
   depth, and a pattern that matches a folder matches all below it. */
bool glob_matches(const Glob *glob, const char *path);

/* Reads a regular file of at most `limit_mib` MiB that holds no NUL byte. On failure the message
   gives the cause alone, for the caller to put after the file's name. */
GString *file_read_text(const char *path, guint limit_mib, GError **error);
/* The length of the UTF-8 byte-order mark that `text` starts with, or 0. */
size_t text_mark_length(const char *text);
/* Replaces the file, or a symlink's target, and keeps its owner, mode and hard links. After a kill
   or a full disk, the old text or the new one is still there whole. */
bool file_write(const char *path, const char *data, size_t size, GError **error);

#endif
