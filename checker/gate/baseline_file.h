/* A baseline as it is stored: one JSON object a line, sorted. */
#ifndef HDRCHECK_GATE_BASELINE_FILE_H
#define HDRCHECK_GATE_BASELINE_FILE_H

#include "checker/base/base.h"
#include "checker/model/variant.h"

/* A Part of a finding, with paths that are the same in every checkout. */
typedef struct {
  Str file, name, after;
  Str line;         /* a digest of its line's text, by which a renamed file is known */
  List *conditions; /* variants */
} StoredPart;

typedef struct {
  long line;
  Str text; /* as it is stored; set by baseline_entry_pack */
  Str file, rule, message;
  List *hashes;   /* the fingerprint, then the finding's other marks */
  List *involves; /* other files that it takes */
  const List *defines;
  List *with;
  List *parts;  /* empty in an entry that release 0.1 wrote */
  List *lacked; /* names; NULL if the entry does not list them */
} BaselineEntry;

/* Both return the entries, or NULL with an error that names the file and the line. */
List *baseline_file_read(Str file, GError **error);
List *baseline_file_parse(const char *text, Str file, GError **error);
void baseline_entry_pack(BaselineEntry *entry);
bool baseline_file_write(Str file, const List *entries, GError **error);

#endif
