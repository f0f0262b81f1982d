/* Typed reading of a YAML document. The first fault is kept, with its line and column. */
#ifndef HDRCHECK_CLI_YAML_H
#define HDRCHECK_CLI_YAML_H

#include "checker/base/base.h"

#include <yaml.h>

typedef yaml_node_t Node;

typedef struct {
  Str shown; /* the file's name in messages */
  yaml_document_t document;
  GError *error;
} Reader;

/* Returns the root, or NULL for an empty document or a fault. Call reader_close either way. */
Node *reader_open(Reader *reader, const char *text, Str shown);
/* Returns false, and hands over the fault, if there was one. */
bool reader_close(Reader *reader, GError **error);
void reader_fail(Reader *reader, const Node *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Each of these takes NULL for a key that is absent, and then returns NULL or `otherwise`.
   `what` names the value in messages. */

/* Keys to nodes. A key that is repeated, or not among the space-separated `keys`, is a fault. */
Map *read_mapping(Reader *reader, const Node *node, const char *what, const char *keys);
/* The nodes of a sequence. A lone scalar counts as a sequence of one. */
List *read_sequence(Reader *reader, const Node *node, const char *what);
Str read_text(Reader *reader, const Node *node, const char *what);
List *read_texts(Reader *reader, const Node *node, const char *what);
/* One of the space-separated `choices`. */
Str read_choice(Reader *reader, const Node *node, const char *what, const char *choices);
bool read_truth(Reader *reader, const Node *node, const char *what, bool otherwise);
guint read_number(Reader *reader, const Node *node, const char *what, guint otherwise);
const Node *mapping_get(const Map *mapping, const char *key);

#endif
