/* Edited files, held in memory until they are written or shown as a patch. */
#ifndef HDRCHECK_GATE_DRAFT_H
#define HDRCHECK_GATE_DRAFT_H

#include "checker/base/base.h"

/* Replaces `length` bytes at `offset`. They lie on one line. */
typedef struct {
  Str path;
  Str text; /* all of the file before the edit */
  guint offset, length;
  Str replacement;
} Edit;

typedef struct {
  Map *lines; /* by path: each line of the file on the disk, with what it has become */
} Draft;

Draft *draft_new(void);
/* The edits are made together, so all offsets are those of the text before. Of two that overlap,
   the later is left out. */
void draft_edit(Draft *draft, const List *edits);
/* The files that differ from those on the disk, sorted. */
List *draft_paths(const Draft *draft);
Str draft_text(const Draft *draft, Str path);
/* In turn: each of those files, and its text. */
List *draft_overlays(const Draft *draft);
/* Appends a unified diff. */
void draft_diff(const Draft *draft, GString *out);
/* Fails if one of the files is read-only, or has changed since it was read. */
bool draft_can_write(const Draft *draft, GError **error);
bool draft_write(const Draft *draft, Str path, GError **error);

#endif
