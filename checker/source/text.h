/* A file as written: every branch of every conditional, which no single parse shows. */
#ifndef HDRCHECK_SOURCE_TEXT_H
#define HDRCHECK_SOURCE_TEXT_H

#include "checker/model/facts.h"
#include "checker/source/lexer.h"

typedef enum {
  DIRECTIVE_IF,   /* #if, #ifdef, #ifndef */
  DIRECTIVE_ELSE, /* #else and the #elif family */
  DIRECTIVE_ENDIF,
  DIRECTIVE_DEFINE,
  DIRECTIVE_UNDEF,
  DIRECTIVE_INCLUDE,
  DIRECTIVE_ERROR,
  DIRECTIVE_PRAGMA,
  DIRECTIVE_OTHER,
} DirectiveKind;

typedef struct Directive {
  DirectiveKind kind;
  Str keyword;
  /* The macro defined or undefined, the header without its brackets, or a pragma's first word. */
  Str name;
  Token *tokens; /* all after the keyword */
  guint count;
  guint body; /* for a definition: the first token after the name and parameters */
  guint line, offset;
  guint end_line;                  /* for a branch: the line of the directive that ends it */
  guint code_before;               /* tokens outside directives, from the top of the file */
  const struct Directive *branch;  /* the innermost branch that holds it */
  const struct Directive *earlier; /* for #else and #endif: the branch before it */
} Directive;

typedef struct {
  Str path;
  const char *bytes; /* empty if the file cannot be read */
  size_t size;
  Str problem; /* why it cannot be read */
  List *directives;
  guint code_count;
  const Directive *wrapper; /* the #ifndef that holds the whole file */
  Str guard;                /* the macro that the wrapper tests and the file defines */
  bool pragma_once;
  /* What has been worked out from the bytes so far. */
  Token *code;
  GArray *line_starts;
  Map *words;
  const struct Outline *outline;
  Map *readings; /* by the lines that were skipped */
  Map *targets;  /* of its includes, by search path and directive */
  unsigned signs;
  bool has_signs;
} Text;

/* The texts, and the results of looking for files, are in one table for the whole process. It
   stands for the file system: every part of a run must see the same bytes, even if a file is saved
   meanwhile, and nearly every part has only a path to ask with. */

/* Reads each file once. Never NULL: see `problem`. */
Text *text_get(Str path);
/* The real path of `name` in that folder, or NULL. */
Str text_find_in(Str folder, Str name);
Text *text_scan(Str path, const char *bytes);
/* From now on, text_get gives this text for its path. */
void text_provide(Text *text);
bool text_is_guarded(const Text *text);
/* The tokens outside directives and comments, ended by a TOKEN_END whose text is empty. */
const Token *text_code(Text *text);
/* Whether the identifier stands anywhere outside comments and literals. */
bool text_mentions(Text *text, Str word);
const Map *text_words(Text *text);
/* Without its line end; empty past the end of the file. */
Str text_line(Text *text, long line);
/* The place's line without the blanks around it. Baselines hold digests of this. */
Str text_trimmed_line(Place at);
/* The identifiers on a line. */
List *text_line_words(Text *text, long line);
Place text_place(Text *text, const Token *token);
/* The first token of the code at or after the place. */
const Token *text_token_at(Text *text, Place at);
guint text_offset(Text *text, const Place *place);
/* Whether one of the space-separated tokens stands in the code from one place up to the other. */
bool text_has_between(Place from, Place to, const char *tokens);
/* The innermost branch at a line, other than the guard; or NULL. */
const Directive *text_branch_at(const Text *text, long line);
const Directive *text_find_define(const Text *text, Str name);

/* The innermost branch around the directive, other than the guard; or NULL. */
const Directive *directive_condition(const Text *text, const Directive *directive);
Place directive_place(Text *text, const Directive *directive);
bool directive_is_test(const Directive *directive);
bool directive_mentions(const Directive *directive, Str word);
bool directive_has_parameter(const Directive *define, Str word);
/* Whether the two have the same keyword and tokens. */
bool directives_equal(const Directive *a, const Directive *b);
/* The branches that must be taken or passed to reach this one: first those before it in its
   conditional, then those around it. NULL after the last. */
const Directive *directive_next_condition(const Text *text, const Directive *branch);
/* The macro of `#ifndef X` or `#if !defined(X)`; else NULL. */
Str directive_absent_macro(const Directive *directive);
/* The tokens of a condition that name macros. Arguments of __has_include and its kin do not. */
List *directive_tested(const Directive *directive);
bool token_is(const Token *token, const char *text);

#endif
