/* Users' bytes as plain text in a report. */
#ifndef HDRCHECK_BASE_ENCODE_H
#define HDRCHECK_BASE_ENCODE_H

#include "checker/base/base.h"

#include <jansson.h>

/* Valid UTF-8: other bytes become U+FFFD. */
Str encode_utf8(const char *text);
/* The same on one line, with control characters written as \n or \x1b. Tabs stay. */
Str encode_line(const char *text);
json_t *encode_text(const char *text);
json_t *encode_texts(const List *texts);
void encode_json(GString *out, const json_t *value, size_t flags);
/* Appends the value, indented and with a line end, and releases it. */
void encode_document(GString *out, json_t *value);

#endif
