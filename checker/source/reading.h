/* A file as the preprocessor read it: its text, less the lines that libclang says it skipped. */
#ifndef HDRCHECK_SOURCE_READING_H
#define HDRCHECK_SOURCE_READING_H

#include "checker/source/text.h"

typedef enum {
  WORD_TESTED = 1 << 0,      /* in a condition */
  WORD_IN_CODE = 1 << 1,     /* in code, or in the body of a macro */
  WORD_UNQUALIFIED = 1 << 2, /* there, and not after ::, . or -> */
} WordUse;

/* A directive, or a word of the code between two directives. */
typedef struct {
  Str word; /* NULL for a directive */
  const Directive *directive;
  guint line;
} ReadItem;

/* Equal readings are equal pointers. */
typedef struct {
  Text *text;
  GArray *skipped;  /* guint: first and last lines in turn */
  List *directives; /* those that were obeyed or evaluated */
  bool is_guarded;  /* including the file again reads nothing */
  /* Made on first use. */
  GArray *items;
  Map *words;
} Reading;

/* `entry` is one of a trace. */
Reading *reading_get(const Entry *entry);
bool reading_has_line(const Reading *reading, long line);
/* ReadItem, in order. A word stands once between two includes or changes of macros. */
const GArray *reading_items(Reading *reading);
/* A set of WordUse; 0 if the word does not occur. */
unsigned reading_uses(Reading *reading, Str word);
typedef struct {
  Text *text;
  const Directive *directive;
} ReadDirective;

/* The #define, #undef and #pragma lines that the trace obeyed in the files that `counts`, in order.
 */
List *readings_effects(const Facts *trace, bool (*counts)(const void *data, Str path),
                       const void *data);
/* The #include that led to the entry; NULL if it is computed, or is not in a file. */
const Directive *reading_include_of(const Facts *trace, const Entry *entry);
/* The readings of the trace's entries, in their order. */
const List *readings_of(const Facts *trace);

#endif
